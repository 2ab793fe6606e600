import { Alert, Button, Group, PasswordInput, SimpleGrid, Text } from "@mantine/core";

import { useChangePassword } from "../api/accounts";
import { useSession } from "../api/session";
import { invalidFields, submitting } from "../components/forms";
import { Section } from "./Section";

export function PasswordChange() {
  const email = useSession().data?.user?.email;
  const change = useChangePassword();
  const invalid = invalidFields(change.error);
  const submit = submitting<{ current: string; password: string }>((passwords, form) =>
    change.mutate(passwords, { onSuccess: () => form.reset() }),
  );
  return (
    <Section title="Password" intro={`You sign in as ${email}. A new password signs you out everywhere else.`}>
      {change.error && !invalid.current && !invalid.password && <Alert color="red">{change.error.message}</Alert>}
      <form onSubmit={submit}>
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <PasswordInput
            label="Current password"
            name="current"
            autoComplete="current-password"
            error={invalid.current}
            required
            withAsterisk={false}
          />
          <PasswordInput
            label="New password"
            name="password"
            autoComplete="new-password"
            placeholder="At least 8 characters"
            error={invalid.password}
            required
            withAsterisk={false}
          />
        </SimpleGrid>
        <Group mt="md">
          <Button type="submit" variant="default" loading={change.isPending}>
            Change password
          </Button>
          <Text component="output" size="sm" c="brand">
            {change.isSuccess && "Your password has been changed."}
          </Text>
        </Group>
      </form>
    </Section>
  );
}
