import { Button } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconLink, IconShare2 } from "@tabler/icons-react";

import type { Project } from "../api/types";
import { ShareDialog } from "./dialogs";

/** Where the header has no room for it, the project's menu has the same. */
export function ShareButton({ project }: { project: Project }) {
  const [isOpen, { open, close }] = useDisclosure();
  const Picture = project.share_path ? IconLink : IconShare2;
  return (
    <>
      <Button
        variant="default"
        visibleFrom="md"
        leftSection={<Picture size={17} />}
        disabled={!project.revision}
        onClick={open}
      >
        {project.share_path ? "Shared" : "Share"}
      </Button>
      {isOpen && <ShareDialog project={project} close={close} />}
    </>
  );
}
