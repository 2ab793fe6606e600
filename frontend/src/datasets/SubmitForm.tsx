import { Alert, Button, Checkbox, Grid, Group, Stack, Text } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { ensureSaved } from "../editor/saving/saved";
import { formatDate } from "../plan/format";
import { fetchDraft, useSubmit, useWithdraw, type Draft, type LabelledPage, type Layer, type Submission } from "./api";
import { Panes } from "./Panes";
import { Awaited, StateBadge } from "./parts";
import { LAYER_KEYS, LAYERS } from "./words";

interface Props {
  projectId: string;
  close: () => void;
}

export function SubmitForm({ projectId, close }: Props) {
  const query = useQuery({
    queryKey: ["datasets", "draft", projectId],
    async queryFn() {
      await ensureSaved(projectId);
      return fetchDraft(projectId);
    },
    gcTime: 0,
    retry: false,
  });
  if (!query.data) return <Awaited query={query} />;
  const { submission, pages, revision } = query.data;
  return (
    <Stack>
      {submission && <Standing submission={submission} close={close} />}
      {pages.length ? (
        // Ticks that were given for one revision do not vouch for the next.
        <Choices key={revision} projectId={projectId} draft={query.data} close={close} />
      ) : (
        <Text size="sm">Only a plan that is drawn over an uploaded picture can be used for training.</Text>
      )}
    </Stack>
  );
}

function Standing({ submission, close }: { submission: Submission; close: () => void }) {
  const withdraw = useWithdraw(submission.project);
  const onSuccess = () => {
    notifications.show({ message: "This plan is no longer offered for training." });
    close();
  };
  return (
    <Group p="sm" gap="sm" bg="var(--ground)" bdrs="md">
      <StateBadge state={submission.state} />
      <Text size="sm" flex="1 1 240px" style={{ overflowWrap: "anywhere" }}>
        Submitted on {formatDate(submission.submitted_at)}.{" "}
        {submission.current_revision !== submission.revision && "Your later edits are not part of it. "}
        <b>{submission.note}</b>
      </Text>
      <Button
        variant="default"
        size="xs"
        loading={withdraw.isPending}
        onClick={() => withdraw.mutate(undefined, { onSuccess })}
      >
        Withdraw
      </Button>
    </Group>
  );
}

const sidesOf = (page: LabelledPage) => [{ title: "Your plan over its picture", shapes: page.corrected }];

function Choices({ projectId, draft, close }: Props & { draft: Draft }) {
  const { submission, pages, gaps, revision } = draft;
  const [layers, setLayers] = useState<Layer[]>(
    submission?.revision === revision && submission.state !== "returned" ? [...submission.layers] : [],
  );
  const submit = useSubmit(projectId);
  const describe = (layer: Layer) => {
    const left = pages.filter((page) => !page.layers.includes(layer)).length;
    return gaps[layer] ?? `${LAYERS[layer].claim}${left ? ` Left out on ${left} of ${pages.length} pages.` : ""}`;
  };
  const onSuccess = () => {
    notifications.show({ title: "Submitted as reviewed", message: "You can withdraw it here at any time." });
    close();
  };
  return (
    <>
      <Grid gap="lg">
        <Grid.Col span={{ base: 12, sm: 7 }}>
          <Panes pages={pages} sidesOf={sidesOf} />
        </Grid.Col>
        <Grid.Col span={{ base: 12, sm: 5 }}>
          <Checkbox.Group label="What have you checked against the picture?" value={layers} onChange={setLayers}>
            <Stack gap="xs" mt="xs">
              {LAYER_KEYS.map((layer) => (
                <Checkbox
                  key={layer}
                  value={layer}
                  label={LAYERS[layer].name}
                  description={describe(layer)}
                  disabled={layer in gaps}
                />
              ))}
            </Stack>
          </Checkbox.Group>
        </Grid.Col>
      </Grid>
      <Text size="sm">
        <b>Submitting offers this plan for training.</b> Admins can then see the picture, with everything printed on it,
        and export it in a data set with the layers that you tick. Your account and the project's name stay out of data
        sets. You can withdraw it at any time, but that cannot recall a data set that has been downloaded.
      </Text>
      {submit.error && <Alert color="red.9">{submit.error.message}</Alert>}
      <Group justify="end">
        <Button variant="default" onClick={close}>
          Cancel
        </Button>
        <Button
          disabled={layers.every((layer) => layer === "scale")}
          loading={submit.isPending}
          onClick={() => submit.mutate({ revision, layers }, { onSuccess })}
        >
          {submission ? "Submit again" : "Submit for training"}
        </Button>
      </Group>
    </>
  );
}
