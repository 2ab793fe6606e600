import { Divider, Slider } from "@mantine/core";
import { IconMagnet, IconMagnetOff, IconPhoto } from "@tabler/icons-react";

import { GENERAL } from "../actions/general";
import classes from "../Canvas.module.css";
import { update, useEditor, useFloor } from "../store";
import { ActionButton } from "./ActionButton";

const compare = (isComparing: boolean) => () => update({ isComparing });

export function ViewBar() {
  const { source } = useFloor();
  const opacity = useEditor((state) => state.imageOpacity);
  const isSnapping = useEditor((state) => state.isSnapping);
  const snapping = {
    label: "Snapping",
    icon: isSnapping ? IconMagnet : IconMagnetOff,
    run: () => update({ isSnapping: !isSnapping }),
  };
  return (
    <div className={`${classes.floating} ${classes.bar}`}>
      {source && (
        <>
          <ActionButton
            action={{ label: "Hold to see the original", icon: IconPhoto, keys: ["c"], run: () => {} }}
            onPointerDown={compare(true)}
            onPointerUp={compare(false)}
            onPointerLeave={compare(false)}
            onContextMenu={(event) => event.preventDefault()}
          />
          <Slider
            w={84}
            mr={6}
            size="sm"
            thumbLabel="Image opacity"
            label={(value) => `${value}%`}
            step={5}
            value={Math.round(opacity * 100)}
            onChange={(value) => update({ imageOpacity: value / 100 })}
          />
          <Divider orientation="vertical" m={4} />
        </>
      )}
      <ActionButton action={snapping} aria-pressed={isSnapping} />
      <ActionButton action={GENERAL.zoomOut} />
      <ActionButton action={GENERAL.zoomIn} />
      <ActionButton action={GENERAL.fit} />
    </div>
  );
}
