import { Button, Menu, Text } from "@mantine/core";
import { IconBraces, IconChevronDown, IconCube, IconVector, type Icon } from "@tabler/icons-react";

import type { ExportKind, Project } from "../../api/types";

const FORMATS: Record<ExportKind, { icon: Icon; name: string; use: string }> = {
  svg: { icon: IconVector, name: "SVG drawing", use: "For listings, print and design tools" },
  obj: { icon: IconCube, name: "OBJ model", use: "3D, zipped with its materials" },
  geojson: { icon: IconBraces, name: "GeoJSON data", use: "For your own software" },
};

export function DownloadMenu({ project }: { project: Project }) {
  return (
    <Menu position="bottom-end" shadow="md" width={290}>
      <Menu.Target>
        <Button rightSection={<IconChevronDown size={16} />} disabled={!project.revision}>
          Download
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {Object.entries(FORMATS).map(([kind, { icon: Picture, name, use }]) => (
          <Menu.Item
            key={kind}
            component="a"
            href={`/api/projects/${project.id}/export/${kind}/`}
            download
            leftSection={<Picture size={22} stroke={1.5} />}
          >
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
