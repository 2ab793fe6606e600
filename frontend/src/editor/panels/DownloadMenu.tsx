import { Button, Menu, Text } from "@mantine/core";
import { Icon3dCubeSphere, IconBraces, IconChevronDown, IconCube, IconVector, type Icon } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";

import type { ExportKind, Project } from "../../api/types";
import { autosaveOf } from "../saving/opening";
import { useEditor } from "../store";

const FORMATS: Record<ExportKind, { icon: Icon; name: string; use: string }> = {
  svg: { icon: IconVector, name: "SVG drawing", use: "For listings, print and design tools" },
  glb: { icon: Icon3dCubeSphere, name: "GLB model", use: "3D in one file, for web viewers" },
  obj: { icon: IconCube, name: "OBJ model", use: "3D, zipped with its materials" },
  geojson: { icon: IconBraces, name: "GeoJSON data", use: "For your own software" },
};

export function DownloadMenu({ project }: { project: Project }) {
  const download = useMutation({
    async mutationFn(kind: string) {
      // The server exports what it has, which must be what is on the screen.
      if (!(await autosaveOf(project.id).flush())) throw new Error("Your latest changes have not been saved yet.");
      Object.assign(document.createElement("a"), {
        href: `/api/projects/${project.id}/export/${kind}/`,
        download: "",
      }).click();
    },
    meta: { failure: "The download did not start" },
  });
  const isEmpty = useEditor((state) => !project.revision && !state.past.length);
  return (
    <Menu position="bottom-end" shadow="md" width={290}>
      <Menu.Target>
        <Button rightSection={<IconChevronDown size={16} />} disabled={isEmpty}>
          Download
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {Object.entries(FORMATS).map(([kind, { icon: Picture, name, use }]) => (
          <Menu.Item key={kind} onClick={() => download.mutate(kind)} leftSection={<Picture size={22} stroke={1.5} />}>
            <Text size="sm" fw={500}>
              {name}
            </Text>
            <Text size="xs" c="dimmed">
              {use}
            </Text>
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
