import { Redirect } from "wouter";

import { AuthLayout } from "../accounts/AuthLayout";
import { CredentialsForm } from "../accounts/CredentialsForm";
import { TextLink, useSecret } from "../accounts/links";
import { useEnterBy } from "../api/session";

export function ResetPage() {
  const { token, email } = useSecret();
  const reset = useEnterBy("/api/password/reset/", token);
  if (!token) return <Redirect to="/forgot" replace />;
  return (
    <AuthLayout title="Choose a new password" intro="This signs you out everywhere else, and revokes your API tokens.">
      <CredentialsForm mutation={reset} submitLabel="Save password" email={email} isNewPassword />
      <TextLink to="/">Back to sign-in</TextLink>
    </AuthLayout>
  );
}
