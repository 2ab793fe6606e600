import { Button, Group, PasswordInput, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";

import { useLeave } from "../api/accounts";
import { Dialog } from "../components/Dialog";
import { submitting } from "../components/forms";
import { Section } from "./Section";

export function Leave() {
  const [isAsking, asking] = useDisclosure();
  return (
    <Section title="Delete your account" intro="To keep a project, first save its archive from its menu.">
      <Button variant="default" c="red.9" w="fit-content" onClick={asking.open}>
        Delete my account
      </Button>
      {isAsking && <Farewell close={asking.close} />}
    </Section>
  );
}

function Farewell({ close }: { close: () => void }) {
  const leave = useLeave();
  return (
    <Dialog title="Delete your account?" onClose={close}>
      <form onSubmit={submitting<{ current: string }>(({ current }) => leave.mutate(current))}>
        <Text size="sm" mb="md">
          This deletes all your projects, files and share links. It cannot be undone.
        </Text>
        <PasswordInput
          label="Your password"
          name="current"
          autoComplete="current-password"
          error={leave.error?.message}
          required
          withAsterisk={false}
          data-autofocus
        />
        <Group justify="end" mt="lg" gap="sm">
          <Button variant="default" onClick={close}>
            Cancel
          </Button>
          <Button type="submit" color="red.9" loading={leave.isPending}>
            Delete for good
          </Button>
        </Group>
      </form>
    </Dialog>
  );
}
