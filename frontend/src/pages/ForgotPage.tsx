import { Code, Text } from "@mantine/core";

import { AuthLayout } from "../accounts/AuthLayout";
import { TextLink } from "../accounts/links";
import { MailLinkForm } from "../accounts/MailLinkForm";

export function ForgotPage({ sendsEmail }: { sendsEmail: boolean }) {
  const intro = sendsEmail
    ? "We will email you a link to choose a new one."
    : "Ask an admin for a reset link. They make one under People, in their account menu.";
  return (
    <AuthLayout title="Forgot your password?" intro={intro}>
      {sendsEmail ? (
        <MailLinkForm
          path="/api/password/forgot/"
          sent={(email) => `If ${email} has an account, a link is on its way.`}
        />
      ) : (
        <Text size="sm" c="dimmed">
          If you are the only admin, run <Code>floorsmith changepassword EMAIL</Code> on the server.
        </Text>
      )}
      <TextLink to="/">Back to sign-in</TextLink>
    </AuthLayout>
  );
}
