import { Badge } from "@mantine/core";

export function Status({ colour, children }: { colour: string; children: string }) {
  return (
    <Badge variant="dot" color={colour} tt="none" fw={500} flex="none" className="figures">
      {children}
    </Badge>
  );
}
