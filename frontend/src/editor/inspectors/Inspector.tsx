import { CloseButton, Group, Stack, Title } from "@mantine/core";

import { among, LAYERS, type Layer } from "../../plan/document";
import { spaceAmong } from "../../plan/edits/rooms";
import { drawingOf } from "../../plan/geometry/fittings";
import { applies } from "../actions/action";
import { SHAPING, VERDICTS } from "../actions/selection";
import { useConfig } from "../figures";
import classes from "../panels/Panel.module.css";
import { select, useEditor, useFloor } from "../store";
import { ActionButtons } from "./ActionButtons";
import { Inference } from "./Inference";
import { OpeningInspector, SymbolInspector, TextInspector, WallInspector } from "./PartInspectors";
import { RoomInspector, SpaceInspector } from "./RoomInspector";

const NAMES: Record<Layer, string> = {
  nodes: "Corner",
  walls: "Wall",
  openings: "Door or window",
  rooms: "Room",
  symbols: "Furniture",
  labels: "Text",
  dimensions: "Dimension line",
};

export function Inspector() {
  const [floor, config] = [useFloor(), useConfig()];
  const selection = useEditor((state) => state.selection);
  const layers = LAYERS.filter((layer) => among(floor, layer, selection).length);
  const space = spaceAmong(floor, selection);
  if (!layers.length && !space) return null;
  const isOne = selection.length === 1;
  const [rooms, walls, openings] = [
    among(floor, "rooms", selection),
    among(floor, "walls", selection),
    among(floor, "openings", selection),
  ];
  const [symbol, label] = isOne ? [among(floor, "symbols", selection)[0], among(floor, "labels", selection)[0]] : [];
  const title = !isOne
    ? `${selection.length} selected`
    : symbol
      ? drawingOf(symbol, config).name
      : space
        ? "Empty space"
        : NAMES[layers[0]!];
  return (
    <Stack component="section" key={selection.join()} className={classes.inspector} gap="xs" aria-label="Selection">
      <Group justify="space-between" mb={-6}>
        <Title order={2} size="sm" lts={0}>
          {title}
        </Title>
        <CloseButton aria-label="Deselect" onClick={() => select()} />
      </Group>
      {applies(VERDICTS.measured) && <Inference rooms={rooms} isOne={isOne} />}
      {space && <SpaceInspector face={space} />}
      {layers.length === 1 && rooms.length > 0 && <RoomInspector rooms={rooms} />}
      {walls.length > 0 && <WallInspector walls={walls} />}
      {layers.length === 1 && openings.length > 0 && <OpeningInspector openings={openings} />}
      {symbol && <SymbolInspector symbol={symbol} />}
      {label && <TextInspector label={label} />}
      <ActionButtons actions={SHAPING} />
    </Stack>
  );
}
