import { UnstyledButton } from "@mantine/core";
import type { MouseEvent } from "react";

import { useConfig } from "../figures";
import { MUTED } from "../layers/pen";
import { editor, update, useEditor } from "../store";
import { pickTool } from "../tools";
import { placeSymbol } from "../tools/placing";
import { toFloor } from "../viewport";
import classes from "./Panel.module.css";

/** From the keyboard it goes in the middle of the view, to be nudged from there. */
function pick(symbol: string, event: MouseEvent) {
  pickTool("symbol");
  update({ symbol });
  const { view, size } = editor();
  if (!event.detail)
    placeSymbol({
      at: toFloor(view, [size.width / 2, size.height / 2]),
      reach: 0,
      pull: 0,
      isAdding: false,
      isDouble: false,
    });
}

export function FurnitureTab() {
  const { symbols, materials } = useConfig();
  const inHand = useEditor((state) => state.tool === "symbol" && state.symbol);
  return (
    <div className={classes.palette}>
      {Object.entries(symbols).map(([type, { name, width, depth, parts }]) => (
        <UnstyledButton
          key={type}
          className={classes.item}
          aria-pressed={type === inHand}
          onClick={(event) => pick(type, event)}
        >
          <svg
            width={56}
            height={40}
            viewBox={`${-width / 2} ${-depth / 2} ${width} ${depth}`}
            overflow="visible"
            stroke={MUTED}
            aria-hidden
          >
            {parts.map(({ points, material }, index) => (
              <polyline
                key={index}
                points={points.map(([u, v]) => [u * width, v * depth]).join(" ")}
                fill={material ? materials[material]!.drawn : "none"}
                vectorEffect="non-scaling-stroke"
              />
            ))}
          </svg>
          {name}
        </UnstyledButton>
      ))}
    </div>
  );
}
