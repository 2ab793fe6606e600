import { Button, Menu, Text, type ButtonProps } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";

import { zipUrl } from "../api/projects";
import type { ExportKind, Search } from "../api/types";
import { FORMATS } from "../exports/formats";

/** Downloads every project that a search finds. */
export function ZipMenu({ search, ...button }: ButtonProps & { search: Search }) {
  return (
    <Menu position="bottom-end" shadow="md" width={200}>
      <Menu.Target>
        <Button leftSection={<IconDownload size={16} />} {...button} />
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>One zip of</Menu.Label>
        {Object.entries(FORMATS).map(([kind, { name, family }]) => (
          <Menu.Item
            key={kind}
            component="a"
            href={zipUrl(kind as ExportKind, search)}
            download
            rightSection={
              <Text size="xs" c="dimmed">
                {family}
              </Text>
            }
          >
            {name}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
