import { Alert } from "@mantine/core";
import { useHash } from "@mantine/hooks";
import { IconTerminal2 } from "@tabler/icons-react";

import { useEnterBy } from "../api/session";
import { AuthLayout } from "../accounts/AuthLayout";
import { CredentialsForm } from "../accounts/CredentialsForm";

export function SetupPage() {
  const [hash] = useHash({ getInitialValueInEffect: false });
  const token = hash.slice(1);
  const setUp = useEnterBy("/api/setup/", token);
  return (
    <AuthLayout title="Create your account" intro="The first account is the admin, and can invite others later.">
      {token ? (
        <CredentialsForm mutation={setUp} submitLabel="Create account" isNewPassword />
      ) : (
        <Alert icon={<IconTerminal2 />} title="Open your set-up link">
          Floorsmith printed a link in the terminal where it was started. Only that link can create the first account.
        </Alert>
      )}
    </AuthLayout>
  );
}
