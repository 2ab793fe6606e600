import { Group } from "@mantine/core";

import { AuthLayout } from "../accounts/AuthLayout";
import { CredentialsForm } from "../accounts/CredentialsForm";
import { TextLink } from "../accounts/links";
import { useSignIn } from "../api/session";

export function SignInPage({ isSignUpOpen }: { isSignUpOpen: boolean }) {
  const signIn = useSignIn();
  return (
    <AuthLayout title="Sign in" intro="Welcome back. Your plans are where you left them.">
      <CredentialsForm mutation={signIn} submitLabel="Sign in" />
      <Group justify="space-between">
        <TextLink to="/forgot">Forgot your password?</TextLink>
        {isSignUpOpen && <TextLink to="/join">Create an account</TextLink>}
      </Group>
    </AuthLayout>
  );
}
