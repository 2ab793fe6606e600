import { Button, FocusTrap, Group, Paper, Text, TextInput } from "@mantine/core";
import { useClickOutside } from "@mantine/hooks";
import { useState } from "react";

import type { Floor } from "../../api/types";
import { isEstimated } from "../../plan/document";
import { rescale } from "../../plan/edits/scale";
import { between, clamp } from "../../plan/geometry/vectors";
import { readLength } from "../amounts";
import classes from "../Canvas.module.css";
import { figuresOf, useUnits } from "../figures";
import { focusPlan } from "../focus";
import { editFloor } from "../history";
import { beside, LENGTH_GAP_PIXELS, visibleLengths, whyNotResized, type Length } from "../lengths";
import { update, useEditor, useFloor } from "../store";
import { toScreen } from "../viewport";
import { readingAngle } from "./pen";

const FORM = { width: 250, height: 150 };

/** The figures round the selection, as buttons, so that the keyboard reaches them too. */
export function Lengths() {
  const floor = useFloor();
  // The canvas paints the figures during a drag, which is much quicker than rendering them.
  const isDragging = useEditor((state) => state.isDragging);
  const selection = useEditor((state) => state.selection);
  const view = useEditor((state) => state.view);
  const typing = useEditor((state) => state.typing);
  const units = useUnits();
  if (isDragging) return null;
  return (
    <>
      {visibleLengths(floor, { selection, view }).map((length, index) => {
        const [left, top] = toScreen(view, between(...beside(length.line, LENGTH_GAP_PIXELS / view.scale)));
        const figure = figuresOf(floor, units, length.isInferred).length(length.amount);
        return (
          <button
            key={`${selection.join()} ${index}`}
            className={classes.length}
            style={{ left, top, rotate: `${readingAngle(length.line)}deg` }}
            aria-label={`${length.name}: ${figure}`}
            onClick={() => update({ typing: length })}
          >
            {figure}
          </button>
        );
      })}
      {typing && <LengthForm key={typing.line.join()} length={typing} />}
    </>
  );
}

/** While the scale is a guess, a true length is more likely meant to correct that than to move a wall. */
function LengthForm({ length }: { length: Length }) {
  const [floor, units] = [useFloor(), useUnits()];
  const view = useEditor((state) => state.view);
  const size = useEditor((state) => state.size);
  const figure = figuresOf(floor, units, length.isInferred).length(length.amount);
  // A guess is not filled in, or a stray Enter would pass it as measured.
  const [text, setText] = useState(length.typed ?? (isEstimated(floor) || length.isInferred ? "" : figure));
  const [error, setError] = useState<string>();
  const ref = useClickOutside<HTMLFormElement>(() => update({ typing: undefined }), ["pointerdown"]);

  const resize = { name: length.typed ? "Draw" : "Resize", change: length.resize! };
  const scale = {
    name: `Set the scale${length.isInferred ? " anyway" : ""}`,
    change(amount: number): Floor {
      const scaled = rescale(floor, amount / length.amount);
      return length.isInferred ? { ...scaled, scale: { ...scaled.scale, source: "estimated" } } : scaled;
    },
  };
  const [main, other] =
    length.typed || (length.isInferred && length.resize)
      ? [resize]
      : !length.resize
        ? [scale]
        : isEstimated(floor)
          ? [scale, resize]
          : [resize, scale];

  function close() {
    update({ typing: undefined });
    focusPlan();
  }

  function apply({ change }: typeof resize) {
    const metres = readLength(text, units);
    if (typeof metres === "string") return setError(metres);
    const changed = change(metres / floor.scale.metres_per_unit);
    if (!changed) return setError(whyNotResized(length));
    editFloor(() => changed);
    close();
  }

  const [x, y] = toScreen(view, between(...length.line));
  const place = {
    left: clamp(x - FORM.width / 2, 8, size.width - FORM.width - 8),
    top: clamp(y + 32, 8, size.height - FORM.height),
  };
  return (
    <FocusTrap>
      <Paper
        component="form"
        ref={ref}
        className={classes.form}
        style={{ ...place, width: FORM.width }}
        onSubmit={(event) => {
          event.preventDefault();
          apply(main!);
        }}
        onKeyDown={(event) => event.key === "Escape" && close()}
      >
        <TextInput
          aria-label="New length"
          value={text}
          placeholder={figure}
          error={error}
          onChange={(event) => setText(event.currentTarget.value)}
          ref={(input) => {
            // At once, since the next key may be on its way.
            if (!input || input.dataset.isOpened) return;
            input.dataset.isOpened = "true";
            input.focus();
            input.setSelectionRange(length.typed ? text.length : 0, text.length);
          }}
          autoComplete="off"
        />
        <Group gap={6} mt={8} grow preventGrowOverflow={false} wrap="nowrap">
          <Button type="submit" size="xs">
            {main!.name}
          </Button>
          {other && (
            <Button size="xs" variant="default" onClick={() => apply(other)}>
              {other.name}
            </Button>
          )}
        </Group>
        {main === scale && length.isInferred && (
          <Text size="xs" c="red.9" mt={6}>
            This line runs through an inferred room, so the scale will be only an estimate. Use a measured room if you
            can.
          </Text>
        )}
        {other && (
          <Text size="xs" c="dimmed" mt={6}>
            Setting the scale changes every length on this floor.
          </Text>
        )}
      </Paper>
    </FocusTrap>
  );
}
