import { Button, CloseButton, Group, Paper, Progress, Text, Title } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";

import { api, body } from "../api/client";
import { useFollowing, useLive } from "../api/live";
import { newestOf } from "../api/newest";
import { count } from "../plan/format";
import { ZipMenu } from "../projects/ZipMenu";
import { cancelUpload, clearUploads, isUnsent, retryUpload, useUploads, type Upload } from "./queue";
import { statusOf, type Status } from "./status";
import classes from "./UploadPanel.module.css";
import { UploadRow } from "./UploadRow";

type Row = Upload & Status;

function useRows(): Row[] {
  const { batch, uploads } = useUploads();
  const { newest } = useLive();
  // The socket tells of each change. This is fetched again when it reconnects, for those that it missed.
  const { data } = useQuery({
    queryKey: ["projects", "batch", batch],
    queryFn: () => body(api.GET("/api/projects/", { params: { query: { batch, limit: 1000 } } })),
  });
  const fetched = new Map(data?.results.map((project) => [project.id, project]));
  return uploads.map((upload) => {
    const project = upload.project && newest(newestOf(upload.project, fetched.get(upload.project.id)));
    return { ...upload, ...statusOf(upload, project), project };
  });
}

function useEach(act: (key: number) => Promise<void>, failure: string) {
  return useMutation({
    mutationFn: (rows: Pick<Row, "key">[]) => Promise.all(rows.map(({ key }) => act(key))),
    meta: { failure },
  });
}

export function UploadPanel() {
  const batch = useUploads((state) => state.batch);
  const rows = useRows();
  useFollowing(rows.map(({ project }) => project));
  const cancel = useEach(cancelUpload, "Not cancelled");
  const retry = useEach(retryUpload, "Not restarted");
  const having = (...phases: Status["phase"][]) => rows.filter(({ phase }) => phases.includes(phase));
  const [busy, ready, stopped] = [having("busy"), having("ready"), having("failed", "cancelled")];
  const tally = (["failed", "cancelled"] as const).flatMap((phase) =>
    having(phase).length ? [`${having(phase).length} ${phase}`] : [],
  );
  return (
    <Paper component="section" aria-label="Uploads" className={classes.panel} radius="lg" mb="xl">
      <Group p="md" gap="sm" pr={52} pos="relative">
        <Group gap="xs" align="baseline" flex="1 1 220px">
          <Title order={2} size="h5">
            {busy.length ? `Adding ${count(rows.length, "file")}` : "Uploads"}
          </Title>
          <Text component="output" size="sm" c="dimmed" className="figures">
            {[`${ready.length} of ${rows.length} ready`, ...tally].join(" · ")}
          </Text>
        </Group>
        {busy.length > 1 && (
          <Button variant="default" size="xs" onClick={() => cancel.mutate(busy)}>
            Cancel the rest
          </Button>
        )}
        {stopped.length > 1 && (
          <Button variant="default" size="xs" loading={retry.isPending} onClick={() => retry.mutate(stopped)}>
            Retry {stopped.length}
          </Button>
        )}
        {ready.length > 0 && (
          <ZipMenu search={{ batch, sort: "oldest" }} size="xs" variant={busy.length ? "default" : "filled"}>
            {busy.length ? `Download ${ready.length} so far` : "Download all"}
          </ZipMenu>
        )}
        {!rows.some(isUnsent) && (
          <CloseButton
            aria-label="Close the list of uploads"
            pos="absolute"
            top={16}
            right={12}
            onClick={clearUploads}
          />
        )}
      </Group>
      <Progress
        value={(100 * rows.reduce((sum, row) => sum + row.progress, 0)) / rows.length}
        color={busy.length ? "brand" : "var(--line)"}
        size={busy.length ? 3 : 1}
        radius={0}
        aria-label="Progress of all files"
      />
      <ul className={classes.rows}>
        {rows.map((row) => (
          <UploadRow
            key={row.key}
            number={row.key}
            name={row.file.name}
            projectId={row.project?.id}
            phase={row.phase}
            words={row.words}
            progress={row.progress}
            act={row.phase === "busy" ? cancel.mutate : retry.mutate}
          />
        ))}
      </ul>
    </Paper>
  );
}
