/** The ways to settle each kind of doubt. The first is the likeliest. */

import type { Config, Doubt, Floor, Room } from "../api/types";
import { find, measuredRooms } from "../plan/document";
import { withoutDoubts } from "../plan/doubts";
import { restyle } from "../plan/edits/openings";
import { retype } from "../plan/edits/rooms";
import { deleteElements } from "../plan/edits/selections";
import { roomShape } from "../plan/geometry/faces";
import { jambsOf } from "../plan/geometry/fittings";
import { graphOf } from "../plan/geometry/graph";
import { boxAround, distance, least } from "../plan/geometry/vectors";
import { editFloor } from "./history";
import { lengthsOf } from "./lengths";
import { update } from "./store";
import { pickTool } from "./tools";

const COMMON_TYPES: Room["type"][] = [
  "living_room",
  "bedroom",
  "kitchen",
  "bathroom",
  "toilet",
  "corridor",
  "closet",
  "balcony",
];

export interface Answer {
  label: string;
  run: () => void;
}

/** A doubt about the scale is shown on the largest measured room, whose sides are the likeliest to be known. */
export function subjectOf(floor: Floor, { element }: Doubt) {
  const room = element ? roomShape(floor, element) : least(measuredRooms(floor), ({ face }) => -face.area);
  if (room) return { id: room.room.id, box: room.face.box };
  const opening = find(floor, "openings", element);
  return opening && { id: opening.id, box: boxAround(jambsOf(opening, graphOf(floor).walls.get(opening.wall)!)) };
}

export function answersTo(floor: Floor, doubt: Doubt, config: Config): Answer[] {
  const ids = [doubt.element ?? ""];
  const answer = (label: string, change = (same: Floor) => same): Answer => ({
    label,
    run() {
      pickTool("select");
      editFloor((now) => withoutDoubts(change(now), doubt.kind, [doubt.element]));
    },
  });
  const remove = (label: string) => answer(label, (now) => deleteElements(now, ids));
  const showScale = () => update({ tab: "scale", selection: [], doubt: undefined });

  switch (doubt.kind) {
    case "estimated_scale": {
      const longest = least(lengthsOf(floor, [subjectOf(floor, doubt)?.id ?? ""]), ({ line }) => -distance(...line));
      const typeIt = longest ? [{ label: "Type this room's length", run: () => update({ typing: longest }) }] : [];
      return [...typeIt, { label: "Use an area or another length", run: showScale }];
    }
    case "size_conflict":
      return [answer("The drawing is right"), { label: "See the printed numbers", run: showScale }];
    case "no_door":
      return [{ label: "Add a door", run: () => pickTool("door") }, answer("It has none"), remove("Not a room")];
    case "unsure_room":
      return [answer("Looks right"), remove("Not a room")];
    case "unsure_opening": {
      const [same, other] =
        find(floor, "openings", doubt.element)?.kind === "door"
          ? (["door", "Window"] as const)
          : (["window", "Door"] as const);
      return [
        answer(`Yes, a ${same}`),
        answer(`A ${other.toLowerCase()}`, (now) => restyle(now, ids, other)),
        remove("Just wall"),
        answer("No wall either", (now) => deleteElements(now, [find(now, "openings", doubt.element)!.wall])),
      ];
    }
    case "unsure_type": {
      const others = COMMON_TYPES.filter((type) => type !== find(floor, "rooms", doubt.element)?.type);
      return [
        answer("That's right"),
        ...others.map((type) => answer(config.room_styles[type]!.name, (now) => retype(now, ids, type))),
      ];
    }
  }
}
