import { Group, NativeSelect } from "@mantine/core";

import type { Fitting, Label, Opening, Wall } from "../../api/types";
import { changed, isInferred } from "../../plan/document";
import { changeBoxes, worded } from "../../plan/edits/fittings";
import { setWallLength } from "../../plan/edits/lengths";
import { OPENING_STYLES, restyle, setOpeningWidth, styleOf, type StyleName } from "../../plan/edits/openings";
import { changeWalls } from "../../plan/edits/walls";
import type { Placed } from "../../plan/geometry/fittings";
import { graphOf } from "../../plan/geometry/graph";
import { hasBody } from "../../plan/geometry/walls";
import { useConfig } from "../figures";
import { NAME_FIELD } from "../focus";
import { editFloor } from "../history";
import { useFloor } from "../store";
import { Choices } from "./Choices";
import { Field, LengthField } from "./fields";

const WALL_KINDS: { value: Wall["kind"]; label: string }[] = [
  { value: "solid", label: "Wall" },
  { value: "load_bearing", label: "Load-bearing" },
  { value: "railing", label: "Railing" },
  { value: "divider", label: "Divider" },
];
const STYLES = (Object.keys(OPENING_STYLES) as StyleName[]).map((name) => ({ value: name, label: name }));
const ROW = { gap: "xs", grow: true, align: "start" } as const;

export function WallInspector({ walls }: { walls: Wall[] }) {
  const ids = walls.map(({ id }) => id);
  const solid = walls.find(hasBody);
  const shape = graphOf(useFloor()).walls.get(ids[0]!)!;
  return (
    <>
      <Choices
        label="Kind of wall"
        options={WALL_KINDS}
        values={walls.map(({ kind }) => kind)}
        onChoose={(kind) => editFloor((floor) => changeWalls(floor, ids, { kind }))}
      />
      <Group {...ROW}>
        {walls.length === 1 && !shape.wall.bulge && (
          <LengthField
            label="Centre line"
            amount={shape.length}
            isInferred={isInferred(shape.wall)}
            onCommit={(length) => editFloor((floor) => setWallLength(floor, ids[0]!, length))}
          />
        )}
        {solid && (
          <LengthField
            label="Thickness"
            small
            most={2}
            amount={solid.thickness}
            isInferred={isInferred(solid)}
            onCommit={(thickness) => editFloor((floor) => changeWalls(floor, ids, { thickness }))}
          />
        )}
      </Group>
    </>
  );
}

export function OpeningInspector({ openings }: { openings: Opening[] }) {
  const ids = openings.map(({ id }) => id);
  return (
    <>
      <Choices
        label="Kind of opening"
        options={STYLES}
        values={openings.map(styleOf)}
        onChoose={(style) => editFloor((floor) => restyle(floor, ids, style))}
      />
      <LengthField
        label="Width"
        amount={openings[0]!.width}
        isInferred={isInferred(openings[0]!)}
        onCommit={(width) => editFloor((floor) => setOpeningWidth(floor, ids, width))}
      />
    </>
  );
}

const reshape = ({ id }: Placed, change: Partial<Placed>) =>
  editFloor((floor) => changeBoxes(floor, [id], () => change));

export function SymbolInspector({ symbol }: { symbol: Fitting }) {
  const { symbols } = useConfig();
  const kinds = Object.entries(symbols).map(([value, { name }]) => ({ value, label: name }));
  const retype = (type: string) => editFloor((floor) => changed(floor, "symbols", [symbol.id], { type }));
  return (
    <>
      <NativeSelect
        size="xs"
        label="Kind"
        data={kinds}
        value={symbols[symbol.type] ? symbol.type : "other"}
        onChange={(event) => retype(event.currentTarget.value)}
      />
      <Group {...ROW}>
        <LengthField label="Width" most={50} amount={symbol.width} onCommit={(width) => reshape(symbol, { width })} />
        <LengthField label="Depth" most={50} amount={symbol.depth} onCommit={(depth) => reshape(symbol, { depth })} />
        <AngleField box={symbol} />
      </Group>
    </>
  );
}

export function TextInspector({ label }: { label: Label }) {
  const reword = (text: string, depth: number) =>
    editFloor((floor) => changed(floor, "labels", [label.id], worded(text, depth)));
  return (
    <>
      <Field
        id={NAME_FIELD}
        label="Text"
        value={label.text}
        onCommit={(text) => (text.trim() ? reword(text.trim(), label.depth) : "Type something, or delete it.")}
      />
      <Group {...ROW}>
        <LengthField
          label="Letter height"
          small
          most={10}
          amount={label.depth}
          onCommit={(depth) => reword(label.text, depth)}
        />
        <AngleField box={label} />
      </Group>
    </>
  );
}

function AngleField({ box }: { box: Placed }) {
  function commit(text: string) {
    const angle = Number.parseFloat(text.replace(",", "."));
    return Number.isFinite(angle) ? reshape(box, { angle: angle % 360 }) : "Type degrees.";
  }
  return <Field label="Angle" value={`${(Math.round(box.angle) + 360) % 360}°`} onCommit={commit} />;
}
