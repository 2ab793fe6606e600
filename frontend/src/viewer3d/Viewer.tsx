import { useEffect, useState } from "react";

import type { Plan } from "../api/types";
import { editor, settledFloor, useEditor } from "../editor/store";
import { among } from "../plan/document";
import { scaled } from "../plan/geometry/vectors";
import { followPlan } from "./following";
import { readStoreys, type Storey } from "./glb";
import { Scene } from "./Scene";

function inSelectedRoom() {
  const floor = settledFloor();
  const [room] = among(floor, "rooms", editor().selection);
  return room && scaled(room.anchor, floor.scale.metres_per_unit);
}

/** The model of the plan that is being edited. */
export function Viewer() {
  const [shown, setShown] = useState<{ plan: Plan; storeys: Storey[] }>();
  const [problem, setProblem] = useState<string>();
  const plan = useEditor((state) => state.settled);
  const storey = useEditor((state) => state.settled.floors.indexOf(settledFloor(state)));

  useEffect(
    () =>
      followPlan(
        (glb, built) => {
          setShown({ plan: built, storeys: readStoreys(glb) });
          setProblem(undefined);
        },
        (error) => setProblem(`The model is out of date. ${error.message}`),
      ),
    [],
  );

  return (
    <Scene
      storeys={shown?.storeys}
      storey={storey}
      isBusy={shown?.plan !== plan}
      problem={problem}
      startOfWalk={inSelectedRoom}
    />
  );
}
