import { Text } from "@mantine/core";

import { Row, Rows, Section } from "../accounts/Section";
import type { Worker } from "./api";
import { Status } from "../components/Status";
import { formatDuration, KIND_NAMES, listed } from "./words";

export function Workers({ workers }: { workers: Worker[] }) {
  return (
    <Section title="Workers" intro="Each is a process that has loaded its models, and does one job at a time.">
      {workers.length === 0 && <Text size="sm">No worker is running. Jobs wait until one starts.</Text>}
      <Rows>
        {workers.map(({ id, host, kinds, device, model_version, silent_seconds, job }) => (
          <Row
            key={id}
            name={`${kinds.map((kind) => KIND_NAMES[kind]).join(", ")} on ${host}`}
            detail={listed(
              device,
              model_version && `Model ${model_version}`,
              `Seen ${formatDuration(Math.round(silent_seconds))} ago`,
            )}
          >
            <Status colour={job ? "blue.7" : "gray.6"}>{job ? `Job ${job}` : "Idle"}</Status>
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
