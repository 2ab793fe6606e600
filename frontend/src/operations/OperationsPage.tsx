import { Alert } from "@mantine/core";

import { Page, Pending } from "../components/Page";
import { useOverview } from "./api";
import { Jobs } from "./Jobs";
import { Queues } from "./Queues";
import { Workers } from "./Workers";

export function OperationsPage() {
  const { data, error, refetch } = useOverview();
  return (
    <Page title="Jobs and workers" width={1000}>
      {data ? (
        <>
          {error && (
            <Alert color="red.9" title="This page is out of date" mb="lg">
              {error.message} It will catch up by itself.
            </Alert>
          )}
          <Queues queues={data.queues} />
          <Workers workers={data.workers} />
          <Jobs />
        </>
      ) : (
        <Pending what="The jobs" error={error} retry={refetch} />
      )}
    </Page>
  );
}
