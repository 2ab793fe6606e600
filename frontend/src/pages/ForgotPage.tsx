import { Alert, Button, Code, Text, TextInput } from "@mantine/core";
import { IconMail } from "@tabler/icons-react";

import { AuthLayout } from "../accounts/AuthLayout";
import { TextLink } from "../accounts/links";
import { useForgotPassword } from "../api/accounts";
import { submitting } from "../components/forms";

export function ForgotPage({ sendsEmail }: { sendsEmail: boolean }) {
  const intro = sendsEmail
    ? "We will email you a link to choose a new one."
    : "Ask an admin for a reset link. They make one under People, in their account menu.";
  return (
    <AuthLayout title="Forgot your password?" intro={intro}>
      {sendsEmail ? (
        <Request />
      ) : (
        <Text size="sm" c="dimmed">
          If you are the only admin, run <Code>floorsmith changepassword EMAIL</Code> on the server.
        </Text>
      )}
      <TextLink to="/">Back to sign-in</TextLink>
    </AuthLayout>
  );
}

function Request() {
  const forgot = useForgotPassword();
  if (forgot.isSuccess) {
    return (
      <Alert icon={<IconMail />} title="Check your inbox">
        If {forgot.variables} has an account, a link is on its way. It works once, within a day.
      </Alert>
    );
  }
  return (
    <form onSubmit={submitting<{ email: string }>(({ email }) => forgot.mutate(email))}>
      <TextInput
        label="Email"
        name="email"
        type="email"
        autoComplete="username"
        error={forgot.error?.message}
        size="md"
        required
        withAsterisk={false}
      />
      <Button type="submit" size="md" mt="lg" fullWidth loading={forgot.isPending}>
        Send the link
      </Button>
    </form>
  );
}
