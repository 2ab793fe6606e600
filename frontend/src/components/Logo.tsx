import { Group, Text } from "@mantine/core";

import logo from "../logo.svg";

export function Logo() {
  return (
    <Group gap={10} wrap="nowrap">
      <img src={logo} alt="" width={30} height={30} />
      <Text fw={700} size="lg" lts="-0.02em">
        Floorsmith
      </Text>
    </Group>
  );
}
