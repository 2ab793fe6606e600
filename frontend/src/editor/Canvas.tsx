import { useEffect, useRef } from "react";

import { resize } from "./camera";
import classes from "./Canvas.module.css";
import { SURFACE } from "./focus";
import { listenTo } from "./input";
import { Lengths } from "./layers/Lengths";
import { PageImage } from "./layers/PageImage";
import { keepPainted, type Canvases } from "./layers/painter";
import { ContextMenu } from "./panels/ContextMenu";
import { Prompts } from "./panels/Prompts";
import { ToolRail } from "./panels/ToolRail";
import { ViewBar } from "./panels/ViewBar";
import { useEditor } from "./store";

export function Canvas({ hasTools }: { hasTools: boolean }) {
  const surface = useRef<HTMLDivElement>(null);
  const isComparing = useEditor((state) => state.isComparing);
  const view = useEditor((state) => state.view);

  useEffect(() => listenTo(surface.current!), []);
  useEffect(() => keepPainted([...surface.current!.querySelectorAll("canvas")] as Canvases), []);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) =>
      resize({ width: entry!.contentRect.width, height: entry!.contentRect.height }),
    );
    observer.observe(surface.current!);
    return () => observer.disconnect();
  }, []);

  return (
    <div className={classes.frame} data-comparing={isComparing}>
      {hasTools && TOOL_RAIL}
      <div
        ref={surface}
        id={SURFACE}
        className={classes.surface}
        role="application"
        aria-label="Floor plan. Select things from the list of rooms, and press the question mark for shortcuts."
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
        tabIndex={0}
        data-view={[view.x, view.y, view.scale].join(" ")}
      >
        <canvas />
        <PageImage />
        <canvas />
        <canvas />
      </div>
      {hasTools && CONTROLS}
    </div>
  );
}

// Made once, so that panning does not render them again.
const TOOL_RAIL = <ToolRail />;
const CONTROLS = (
  <>
    <Lengths />
    <Prompts />
    <ViewBar />
    <ContextMenu />
  </>
);
