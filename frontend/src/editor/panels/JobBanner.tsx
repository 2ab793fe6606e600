import { Button, Checkbox, CloseButton, Loader, Text } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { useState } from "react";

import { useRetry } from "../../api/projects";
import type { Project } from "../../api/types";
import { floorName } from "../../plan/document";
import { count } from "../../plan/format";
import { describeProgress, isActive } from "../../plan/stages";
import { useDismissOffer, useTakeOffer } from "../saving/offers";
import { useEditor } from "../store";
import classes from "../Workspace.module.css";

/** Recognition that runs during editing changes nothing by itself: its floors wait here for the user's word. */
export function JobBanner({ project }: { project: Project }) {
  const { job, offer } = project;
  const floors = useEditor((state) => state.settled.floors);
  const floorId = useEditor((state) => state.floorId);
  const [untidied, setUntidied] = useState<number>();
  const isUntidied = offer?.kind === "tidied" && untidied === offer.number;
  const [take, dismiss] = [useTakeOffer(project, isUntidied), useDismissOffer(project.id)];
  const retry = useRetry(project.id);
  // Without a plan, the failure has just had the whole page.
  const [seenBefore] = useState(job?.state === "failed" && !project.revision ? job.id : undefined);
  const [knownFailure, setKnownFailure] = useLocalStorage({
    key: `floorsmith.failure.${project.id}`,
    defaultValue: seenBefore,
    getInitialValueInEffect: false,
  });

  if (job && isActive(job)) {
    return (
      <output className={classes.banner}>
        <Loader size={16} />
        <Text size="sm">{describeProgress(job)}… You can go on editing.</Text>
      </output>
    );
  }
  if (job?.state === "failed" && !job.is_cancelled && job.id !== knownFailure) {
    return (
      <div className={classes.banner} role="alert">
        <Text size="sm">{job.error}</Text>
        <Button size="xs" variant="default" loading={retry.isPending} onClick={() => retry.mutate()}>
          Try again
        </Button>
        <CloseButton aria-label="Dismiss" onClick={() => setKnownFailure(job.id)} />
      </div>
    );
  }
  if (!offer) return null;
  const redone = offer.kind === "recognised" && floors.find(({ id }) => id === job?.region?.floor);
  const target = redone || floors.find(({ id }) => id === floorId)!;
  const options = [
    { label: "Add to the plan", replacing: undefined },
    { label: `Replace ${floorName(target, floors.indexOf(target))}`, replacing: target.id },
  ];
  return (
    <output className={classes.banner}>
      <Text size="sm">
        Found {count(offer.floor_count, "floor")} with {count(offer.room_count, "room")}.
      </Text>
      {offer.kind === "tidied" && (
        <Checkbox
          size="xs"
          label="Slide the rooms together"
          checked={!isUntidied}
          onChange={() => setUntidied(isUntidied ? undefined : offer.number)}
        />
      )}
      {(redone ? options.toReversed() : options).map(({ label, replacing }, index) => (
        <Button
          key={label}
          size="xs"
          maw={240}
          variant={index ? "default" : "filled"}
          disabled={take.isPending}
          onClick={() => take.mutate(replacing)}
        >
          {label}
        </Button>
      ))}
      <Button size="xs" variant="subtle" onClick={() => dismiss.mutate()}>
        Discard
      </Button>
    </output>
  );
}
