import { Badge } from "@mantine/core";

export function Status({ colour, size, children }: { colour: string; size?: "lg"; children: string }) {
  return (
    <Badge variant="dot" color={colour} size={size} tt="none" fw={500} flex="none" className="figures">
      {children}
    </Badge>
  );
}
