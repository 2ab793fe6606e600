import { Alert } from "@mantine/core";
import { useHash } from "@mantine/hooks";
import { IconTerminal2 } from "@tabler/icons-react";

import { useSetUp } from "../api/session";
import { AuthLayout } from "../components/AuthLayout";
import { CredentialsForm } from "../components/CredentialsForm";

export function SetupPage() {
  const [hash] = useHash({ getInitialValueInEffect: false });
  const token = hash.slice(1);
  const setUp = useSetUp(token);
  return (
    <AuthLayout title="Create your account" intro="The first account is the admin, and can add others later.">
      {token ? (
        <CredentialsForm mutation={setUp} submitLabel="Create account" isNewAccount />
      ) : (
        <Alert icon={<IconTerminal2 />} title="Open your set-up link">
          Floorsmith printed a link in the terminal where it was started. Only that link can create the first account.
        </Alert>
      )}
    </AuthLayout>
  );
}
