import { AuthLayout } from "../accounts/AuthLayout";
import { CredentialsForm } from "../accounts/CredentialsForm";
import { TextLink, useSecret } from "../accounts/links";
import { MailLinkForm } from "../accounts/MailLinkForm";
import { useEnterBy } from "../api/session";

export function JoinPage({ isOpen, sendsEmail }: { isOpen: boolean; sendsEmail: boolean }) {
  const { token, email } = useSecret();
  const join = useEnterBy("/api/join/", token);
  const welcome = token ? "Choose a password to begin." : "Your first plan is a minute away.";
  const canJoin = isOpen || token;
  return (
    <AuthLayout
      title="Create your account"
      intro={canJoin ? welcome : "Sign-up is closed. Ask an admin for an invitation."}
    >
      {canJoin &&
        (sendsEmail && !token ? (
          <MailLinkForm path="/api/join/link/" sent={(address) => `A link is on its way to ${address}.`} />
        ) : (
          <CredentialsForm mutation={join} submitLabel="Create account" email={email} isNewPassword />
        ))}
      <TextLink to="/">I have an account</TextLink>
    </AuthLayout>
  );
}
