import { Button, Group, Stack, Text, TextInput } from "@mantine/core";
import { IconExternalLink, IconLink } from "@tabler/icons-react";

import { useRename, useShare } from "../api/projects";
import type { Project } from "../api/types";
import { CopyField } from "../components/CopyField";
import { Dialog } from "../components/Dialog";

const embedCode = (url: string) =>
  `<iframe src="${url}" title="Floor plan" width="100%" height="600" style="border:0" loading="lazy" allowfullscreen></iframe>`;

export function ShareDialog({ project, close }: { project: Project; close: () => void }) {
  const share = useShare(project.id);
  const rename = useRename(project.id);
  const url = project.share_path && location.origin + project.share_path;
  const saveAddress = (address: string) => address.trim() !== project.address && rename.mutate({ address });
  return (
    <Dialog title="Share this plan" size={520} onClose={close}>
      <Stack>
        <Text size="sm" c="dimmed">
          Anyone with the link can look at the plan as it is now, and as you change it, in 2D and 3D. They cannot edit
          it, or see your file, its history or your account.
        </Text>
        <TextInput
          label="Address"
          description="The heading of the shared page and of your exports"
          placeholder="12 Mill Lane, Oxford"
          defaultValue={project.address}
          maxLength={200}
          onBlur={(event) => saveAddress(event.currentTarget.value)}
          onKeyDown={(event) => ["Enter", "Escape"].includes(event.key) && saveAddress(event.currentTarget.value)}
          error={rename.error?.message}
        />
        {url && <CopyField label="Link" value={url} />}
        {url && <CopyField label="Embed in a web page" value={embedCode(url)} />}
        <Group justify={url ? "space-between" : "end"} mt="xs">
          <Button
            variant={url ? "default" : "filled"}
            c={url ? "red.9" : undefined}
            leftSection={!url && <IconLink size={16} />}
            loading={share.isPending}
            onClick={() => share.mutate(!url)}
          >
            {url ? "Revoke link" : "Create link"}
          </Button>
          {url && (
            <Button component="a" href={url} target="_blank" rightSection={<IconExternalLink size={16} />}>
              Open
            </Button>
          )}
        </Group>
        {url && (
          <Text size="xs" c="dimmed">
            Revoking ends the link and every embed for good. Sharing again makes a new link.
          </Text>
        )}
      </Stack>
    </Dialog>
  );
}
