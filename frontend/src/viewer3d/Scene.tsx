import { Loader, SegmentedControl, Switch, Text } from "@mantine/core";
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState, type ReactNode } from "react";

import classes from "../editor/Canvas.module.css";
import type { Storey } from "./glb";
import { orbit, type Controls } from "./orbit";
import { Stage } from "./stage";
import { walk } from "./walk";

const MODES = ["Orbit", "Walk"];
const NO_WEBGL = "This browser cannot show 3D.";

interface Props {
  storeys: Storey[] | undefined;
  /** The highest that is shown, and the one that is walked. */
  storey: number;
  isBusy: boolean;
  problem: string | undefined;
  /** Where a walk begins, if not in the largest room. */
  startOfWalk?: () => Storey["start"] | undefined;
  /** More controls for the bar. */
  children?: ReactNode;
}

/** A model that can be orbited and walked. It knows nothing of where the model comes from. */
export function Scene({ storeys, storey, isBusy, problem: outerProblem, startOfWalk, children }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const controls = useRef<Controls>(undefined);
  const [stage, setStage] = useState<Stage | null>();
  const [mode, setMode] = useState(MODES[0]!);
  const [showsAll, setShowsAll] = useState(false);
  const problem = stage === null ? NO_WEBGL : outerProblem;
  const highest = showsAll && mode === "Orbit" ? Infinity : storey;
  const shown = storeys?.slice(0, highest + 1) ?? [];

  useEffect(() => {
    // A canvas of its own each time, since one whose context has been given back cannot have another.
    const canvas = Object.assign(document.createElement("canvas"), { tabIndex: 0, ariaLabel: "3D model", role: "img" });
    let made: Stage;
    try {
      made = new Stage(canvas);
    } catch {
      return void queueMicrotask(() => setStage(null));
    }
    frame.current!.append(canvas);
    const observer = new ResizeObserver(() => {
      made.resize(canvas.clientWidth, canvas.clientHeight);
      controls.current?.refresh();
      setStage(made);
    });
    observer.observe(canvas);
    return () => {
      observer.disconnect();
      made.dispose();
      canvas.remove();
    };
  }, []);

  useLayoutEffect(() => {
    if (storeys) stage?.load(storeys);
  }, [stage, storeys]);

  useLayoutEffect(() => {
    stage?.showUpTo(highest);
    controls.current?.refresh();
  }, [stage, storeys, highest]);

  const walked = mode === "Walk" && storeys?.[storey] ? storey : undefined;
  const startOn = useEffectEvent((index: number) => startOfWalk?.() ?? storeys![index]!.start);
  useEffect(() => {
    if (!stage) return;
    controls.current = walked === undefined ? orbit(stage) : walk(stage, walked, startOn(walked));
    return controls.current.stop;
  }, [stage, walked]);

  return (
    <section className={classes.frame} aria-label="3D view" aria-busy={(isBusy || !stage) && !problem}>
      <div ref={frame} className={classes.surface} />
      <div className={classes.prompts} style={{ left: 12 }}>
        {problem && (
          <Text role="alert" size="sm" className={classes.floating}>
            {problem}
          </Text>
        )}
        {!problem && !storeys && <Loader aria-hidden mt="30cqh" />}
        <Caveats storeys={shown} />
        {!problem && mode === "Walk" && (
          <output className={classes.hint}>Drag to look. Tap the floor or use the arrow keys to walk.</output>
        )}
      </div>
      <div className={`${classes.floating} ${classes.bar} ${classes.wrapping}`}>
        {children}
        {storeys && storeys.length > 1 && mode === "Orbit" && (
          <Switch size="xs" mx="xs" label="All floors" checked={showsAll} onChange={() => setShowsAll(!showsAll)} />
        )}
        <SegmentedControl size="xs" aria-label="Way of moving" data={MODES} value={mode} onChange={setMode} />
      </div>
    </section>
  );
}

function Caveats({ storeys }: { storeys: Storey[] }) {
  const hasInferred = storeys.some(({ batches }) => batches.some(({ finish }) => finish.name.startsWith("inferred")));
  const caveats = [
    ...(storeys.some(({ isEstimated }) => isEstimated) ? ["Sizes are estimated."] : []),
    ...(hasInferred ? ["Violet parts are inferred, not measured."] : []),
  ];
  if (!caveats.length) return null;
  return (
    <Text size="xs" className={classes.floating} style={{ padding: "4px 10px", pointerEvents: "none" }}>
      {caveats.join(" ")}
    </Text>
  );
}
