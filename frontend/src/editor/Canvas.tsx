import { useState } from "react";
import { Layer, Stage } from "react-konva";

import type { DrawnFloor, Page } from "../api/types";
import classes from "./Canvas.module.css";
import { FloorShapes } from "./layers/FloorShapes";
import { PageImage } from "./layers/PageImage";
import { RoomLabels } from "./layers/RoomLabels";
import { Toolbar } from "./panels/Toolbar";
import { useViewport } from "./useViewport";

interface Props {
  page: Page;
  floor: DrawnFloor | undefined;
  imageOpacity: number;
  onImageOpacity: (opacity: number) => void;
  activeRoom: string | undefined;
  onActiveRoom: (id: string | undefined) => void;
}

export function Canvas({ page, floor, imageOpacity, onImageOpacity, activeRoom, onActiveRoom }: Props) {
  const { measure, target, size, view, onKeyDown, ...zoom } = useViewport(page);
  const [isPlanShown, setPlanShown] = useState(true);
  const shown = isPlanShown ? floor : undefined;
  return (
    <div ref={measure} className={classes.frame}>
      {/* oxlint-disable jsx-a11y/no-noninteractive-tabindex, jsx-a11y/no-noninteractive-element-interactions */}
      <div
        ref={target}
        className={classes.surface}
        role="application"
        aria-label="Floor plan. Arrow keys pan, plus and minus zoom, and 0 fits."
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        {size.width > 0 && size.height > 0 && (
          <Stage {...size} x={view.x} y={view.y} scaleX={view.scale} scaleY={view.scale}>
            <Layer listening={false}>
              <PageImage page={page} opacity={shown ? imageOpacity : 1} />
            </Layer>
            <Layer>{shown && <FloorShapes floor={shown} activeRoom={activeRoom} onActiveRoom={onActiveRoom} />}</Layer>
          </Stage>
        )}
        {shown && <RoomLabels floor={shown} view={view} activeRoom={activeRoom} />}
      </div>
      <Toolbar
        zoom={zoom}
        overlay={floor && { imageOpacity, onImageOpacity, isPlanShown, onPlanShown: setPlanShown }}
      />
    </div>
  );
}
