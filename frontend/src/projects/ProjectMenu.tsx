import { ActionIcon, Menu } from "@mantine/core";
import {
  IconArchive,
  IconCopy,
  IconDots,
  IconPencil,
  IconRefresh,
  IconShare2,
  IconTrash,
  IconX,
} from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, at } from "../api/client";
import { actOn, remember, useCancel, useRetry } from "../api/projects";
import type { Project } from "../api/types";
import { isActive } from "../plan/stages";
import { ShareDialog } from "./dialogs";
import { RenameDialog } from "./RenameDialog";
import { useDelete } from "./useDelete";

interface Props {
  project: Project;
  /** Sends edits that the server does not have yet, or throws. */
  save?: () => Promise<void>;
  onDuplicated?: (copy: Project) => void;
  onDeleted?: () => void;
}

export function ProjectMenu({ project, save, onDuplicated, onDeleted }: Props) {
  const { id, job } = project;
  const [target, setTarget] = useState<HTMLButtonElement | null>(null);
  const [dialog, setDialog] = useState<"rename" | "share">();
  const [cancel, retry, deletion] = [useCancel(id), useRetry(id), useDelete(onDeleted)];
  const duplicate = useMutation({
    mutationFn: () => Promise.resolve(save?.()).then(() => actOn(id, "duplicate")),
    onSuccess: (copy) => void remember(copy),
    meta: { failure: "The project was not duplicated" },
  });
  const archive = useMutation({
    mutationFn: () => Promise.resolve(save?.()).then(() => downloadArchive(id)),
    meta: { failure: "No archive was made" },
  });
  const open = (name: typeof dialog) => () => {
    target?.focus(); // so that the dialog returns there
    setDialog(name);
  };
  const close = () => setDialog(undefined);
  const items = [
    isActive(job) && { label: "Cancel recognition", icon: IconX, run: () => cancel.mutate() },
    job?.state === "failed" && { label: "Try recognition again", icon: IconRefresh, run: () => retry.mutate() },
    { label: "Rename", icon: IconPencil, run: open("rename") },
    !!project.revision && { label: "Share", icon: IconShare2, run: open("share") },
    { label: "Duplicate", icon: IconCopy, run: () => duplicate.mutate(undefined, { onSuccess: onDuplicated }) },
    { label: "Save project archive", icon: IconArchive, run: () => archive.mutate() },
    { label: "Delete", icon: IconTrash, color: "red.9", run: () => deletion.mutate([id]) },
  ].filter((item) => item !== false);
  return (
    <>
      <Menu position="bottom-end" shadow="md" width={210}>
        <Menu.Target>
          <ActionIcon
            ref={setTarget}
            variant="subtle"
            color="gray"
            aria-label={`Actions for ${project.name}`}
            loading={duplicate.isPending || archive.isPending}
          >
            <IconDots size={18} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {items.map(({ label, icon: Picture, color, run }) => (
            <Menu.Item key={label} leftSection={<Picture size={16} />} color={color} onClick={run}>
              {label}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {dialog === "rename" && <RenameDialog project={project} close={close} />}
      {dialog === "share" && <ShareDialog project={project} close={close} />}
    </>
  );
}

/** The browser saves it as it comes. It would not say why the server refused, so we look first. */
async function downloadArchive(id: string) {
  const { data } = await api.GET("/api/projects/{id}/archive/", { ...at(id), parseAs: "stream" });
  await data?.cancel();
  Object.assign(document.createElement("a"), { href: `/api/projects/${id}/archive/`, download: "" }).click();
}
