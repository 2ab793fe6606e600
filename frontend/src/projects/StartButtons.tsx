import { Button, type ButtonProps } from "@mantine/core";
import { useLocation } from "wouter";

import { useStart } from "../api/projects";

/** The ways to begin without a file. */
export function StartButtons(props: ButtonProps) {
  return (
    <>
      <StartButton kind="sample" {...props}>
        Try the sample
      </StartButton>
      <StartButton kind="blank" {...props}>
        Draw a plan
      </StartButton>
    </>
  );
}

function StartButton({ kind, ...props }: ButtonProps & { kind: "sample" | "blank" }) {
  const [, navigate] = useLocation();
  const start = useStart(kind, ({ id }) => location.pathname === "/" && navigate(`/projects/${id}`));
  return <Button variant="default" loading={start.isPending} onClick={() => start.mutate()} {...props} />;
}
