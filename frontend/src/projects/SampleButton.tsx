import { Button, type ButtonProps } from "@mantine/core";
import { useLocation } from "wouter";

import { useSample } from "../api/projects";

export function SampleButton(props: ButtonProps) {
  const [, navigate] = useLocation();
  const sample = useSample();
  const start = () => sample.mutate(undefined, { onSuccess: (project) => navigate(`/projects/${project.id}`) });
  return (
    <Button variant="default" loading={sample.isPending} onClick={start} {...props}>
      Try the sample
    </Button>
  );
}
