import { Text } from "@mantine/core";

import type { SecretLink } from "../api/types";
import { CopyField } from "../components/CopyField";
import { Dialog } from "../components/Dialog";

interface Props {
  title: string;
  link: SecretLink;
  email: string;
  life: string;
  close: () => void;
}

export function LinkDialog({ title, link, email, life, close }: Props) {
  return (
    <Dialog title={title} size={560} closeOnClickOutside={false} onClose={close}>
      <Text size="sm" c="dimmed" mb="sm" style={{ overflowWrap: "anywhere" }}>
        {link.is_mailed
          ? `This link has been emailed to ${email}.`
          : `No email was sent: give this link to ${email} yourself.`}{" "}
        It works once, within {life}, and is not shown again.
      </Text>
      <CopyField label="Link" value={location.origin + link.path} />
    </Dialog>
  );
}
