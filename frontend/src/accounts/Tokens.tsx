import { Alert, Anchor, Button, Group, Text, TextInput } from "@mantine/core";
import { useState } from "react";

import { useCreateToken, useRevokeToken, useTokens } from "../api/accounts";
import { CopyField } from "../components/CopyField";
import { Confirm, Dialog } from "../components/Dialog";
import { submitting } from "../components/forms";
import { formatDate } from "../plan/format";
import { Row, Rows, Section } from "./Section";

export function Tokens() {
  const [tokens, create, revoke] = [useTokens(), useCreateToken(), useRevokeToken()];
  const [doomed, setDoomed] = useState<{ id: number; name: string }>();
  const close = () => setDoomed(undefined);
  const intro = (
    <>
      A token lets a program use the{" "}
      <Anchor href="/api/docs/" inherit underline="always">
        API
      </Anchor>{" "}
      as you, with all your projects.
    </>
  );
  return (
    <Section title="API tokens" intro={intro}>
      <form
        onSubmit={submitting<{ name: string }>(({ name }, form) =>
          create.mutate(name, { onSuccess: () => form.reset() }),
        )}
      >
        <Group align="start" gap="xs">
          <TextInput
            name="name"
            aria-label="What the token is for"
            placeholder="What it is for"
            flex="1 1 200px"
            maxLength={100}
            error={create.error?.message}
            required
          />
          <Button type="submit" variant="default" loading={create.isPending}>
            Create token
          </Button>
        </Group>
      </form>
      {tokens.error && <Alert color="red">{tokens.error.message}</Alert>}
      <Rows>
        {tokens.data?.map((token) => (
          <Row
            key={token.id}
            name={token.name}
            detail={`Ends in ${token.ending} · ${token.used_at ? `Last used ${formatDate(token.used_at)}` : "Never used"}`}
          >
            <Button size="xs" variant="subtle" color="red" c="red.9" onClick={() => setDoomed(token)}>
              Revoke
            </Button>
          </Row>
        ))}
      </Rows>
      {create.data && (
        <Dialog title="Your new token" size={560} closeOnClickOutside={false} onClose={create.reset}>
          <Text size="sm" c="dimmed" mb="sm">
            Copy it now, and keep it like a password. It is not shown again.
          </Text>
          <CopyField label="Token" value={create.data.key} />
        </Dialog>
      )}
      {doomed && (
        <Confirm
          title="Revoke this token?"
          verb="Revoke"
          isPending={revoke.isPending}
          onConfirm={() => revoke.mutate(doomed.id, { onSuccess: close })}
          onClose={close}
        >
          Whatever uses “{doomed.name}” will stop working at once.
        </Confirm>
      )}
    </Section>
  );
}
