import { Text } from "@mantine/core";

import { useSignIn } from "../api/session";
import { AuthLayout } from "../components/AuthLayout";
import { CredentialsForm } from "../components/CredentialsForm";

export function SignInPage() {
  const signIn = useSignIn();
  return (
    <AuthLayout title="Sign in" intro="Welcome back. Your plans are where you left them.">
      <CredentialsForm mutation={signIn} submitLabel="Sign in" />
      <Text size="sm" c="dimmed">
        No account, or lost your password? Ask the person who runs Floorsmith for you.
      </Text>
    </AuthLayout>
  );
}
