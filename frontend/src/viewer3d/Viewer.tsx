import { SegmentedControl, Switch, Text } from "@mantine/core";
import { useEffect, useRef, useState } from "react";

import type { Plan } from "../api/types";
import classes from "../editor/Canvas.module.css";
import { editor, settledFloor, useEditor } from "../editor/store";
import { roomsOf } from "../plan/geometry/faces";
import { least, scaled } from "../plan/geometry/vectors";
import { followPlan } from "./following";
import { orbit, type Controls } from "./orbit";
import { Stage } from "./stage";
import { walk, type Start } from "./walk";

const MODES = ["Orbit", "Walk"];

/** In the selected room, or else the largest. */
function startOfWalk(storey: number): Start {
  const floor = settledFloor();
  const room = least(roomsOf(floor), ({ room, face }) =>
    editor().selection.includes(room.id) ? -Infinity : -face.area,
  )?.room;
  return { storey, place: scaled(room?.anchor ?? [0, 0], floor.scale.metres_per_unit), ceiling: floor.ceiling_metres };
}

export function Viewer() {
  const frame = useRef<HTMLDivElement>(null);
  const controls = useRef<Controls>(undefined);
  const [view, setView] = useState<{ stage: Stage; canvas: HTMLCanvasElement }>();
  const [shown, setShown] = useState<Plan>();
  const [problem, setProblem] = useState<string>();
  const [mode, setMode] = useState(MODES[0]!);
  const [showsAll, setShowsAll] = useState(false);
  const plan = useEditor((state) => state.settled);
  const storey = useEditor((state) => state.settled.floors.indexOf(settledFloor(state)));

  useEffect(() => {
    // A canvas of its own each time, since one whose context has been given back cannot have another.
    const canvas = Object.assign(document.createElement("canvas"), { tabIndex: 0, ariaLabel: "3D model", role: "img" });
    let stage: Stage;
    try {
      stage = new Stage(canvas);
    } catch {
      return void queueMicrotask(() => setProblem("This browser cannot show 3D. You can still download the model."));
    }
    frame.current!.append(canvas);
    const observer = new ResizeObserver(() => {
      stage.resize(canvas.clientWidth, canvas.clientHeight);
      controls.current?.refresh();
    });
    observer.observe(canvas);
    const stopFollowing = followPlan(
      async (glb, built) => {
        await stage.load(glb);
        setView((known) => (known?.stage === stage ? known : { stage, canvas }));
        setShown(built);
        setProblem(undefined);
      },
      (error) => setProblem(`The model is out of date. ${error.message}`),
    );
    return () => {
      stopFollowing();
      observer.disconnect();
      stage.dispose();
      canvas.remove();
    };
  }, []);

  useEffect(() => {
    view?.stage.showStoreys((index) => index <= storey || (showsAll && mode === "Orbit"));
    controls.current?.refresh();
  }, [view, shown, storey, showsAll, mode]);

  const walked = mode === "Walk" ? storey : undefined;
  useEffect(() => {
    if (!view) return;
    controls.current =
      walked === undefined ? orbit(view.stage, view.canvas) : walk(view.stage, view.canvas, startOfWalk(walked));
    return controls.current.stop;
  }, [view, walked]);

  return (
    <section className={classes.frame} aria-label="3D view" aria-busy={shown !== plan && !problem}>
      <div ref={frame} className={classes.surface} />
      <div className={classes.prompts} style={{ left: 12 }}>
        {problem && (
          <Text role="alert" size="sm" className={classes.floating}>
            {problem}
          </Text>
        )}
        {!problem && mode === "Walk" && (
          <output className={classes.hint}>Drag to look. Tap the floor or use the arrow keys to walk.</output>
        )}
      </div>
      <div className={`${classes.floating} ${classes.bar}`}>
        {plan.floors.length > 1 && mode === "Orbit" && (
          <Switch size="xs" mx="xs" label="All floors" checked={showsAll} onChange={() => setShowsAll(!showsAll)} />
        )}
        <SegmentedControl size="xs" aria-label="Way of moving" data={MODES} value={mode} onChange={setMode} />
      </div>
    </section>
  );
}
