import { Button, CopyButton, Group, TextInput } from "@mantine/core";

export function CopyField({ label, value }: { label: string; value: string }) {
  return (
    <Group gap="xs" align="end" wrap="nowrap">
      <TextInput label={label} value={value} readOnly flex={1} onFocus={(event) => event.currentTarget.select()} />
      {/* A page served over plain HTTP has no clipboard. */}
      {isSecureContext && (
        <CopyButton value={value}>
          {({ copied, copy }) => (
            <Button
              variant="default"
              w={88}
              px={0}
              onClick={copy}
              aria-label={`${copied ? "Copied" : "Copy"}: ${label}`}
            >
              {copied ? "Copied" : "Copy"}
            </Button>
          )}
        </CopyButton>
      )}
    </Group>
  );
}
