import { Button, Text } from "@mantine/core";
import { IconWand } from "@tabler/icons-react";

import { proposedRooms } from "../../plan/document";
import { count } from "../../plan/format";
import { doorsToNowhere } from "../../plan/geometry/passages";
import { GENERAL } from "../actions/general";
import { useFloor } from "../store";
import classes from "./Completion.module.css";

/** Always there, and stands out when the floor looks unfinished. */
export function Invitation() {
  const floor = useFloor();
  const [proposed, doors] = [proposedRooms(floor).length, doorsToNowhere(floor).length];
  const isSuggested = proposed > 0 || doors > 0;
  return (
    <div className={classes.invitation}>
      {!proposed && doors > 0 && (
        <Text size="xs">
          {count(doors, "door")} {doors === 1 ? "leads" : "lead"} nowhere yet. Are there rooms that you did not see?
        </Text>
      )}
      <Button
        size="xs"
        variant={isSuggested ? "filled" : "default"}
        leftSection={<IconWand size={16} />}
        onClick={GENERAL.complete.run}
      >
        {proposed ? `Review ${count(proposed, "proposed room")}` : GENERAL.complete.label}
      </Button>
    </div>
  );
}
