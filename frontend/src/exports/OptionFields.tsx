import { Group, Input, NativeSelect, SegmentedControl, Stack, Switch, TextInput } from "@mantine/core";

import { useEditor } from "../editor/store";
import { floorName, MAX_TEXT } from "../plan/document";
import { hasFigures, isDrawing } from "./formats";
import type { OrderForm } from "./useOrder";

const THEMES = { colour: "Colour", black_and_white: "Black & white", textured: "Textured" };
const UNITS = { metric: "Metres", imperial: "Feet", both: "Both" };
const PAPERS = { a4: "A4", letter: "Letter" };
const PIXELS = [1024, 1600, 2048, 3000, 4096];
const NORTHS = ["Up", "Up and right", "Right", "Down and right", "Down", "Down and left", "Left", "Up and left"];

const numberIn = (event: { target: { value: string } }) =>
  event.target.value ? Number(event.target.value) : undefined;

export function OptionFields({ form, projectName }: { form: OrderForm; projectName: string }) {
  const { kind, choices, choose, changeBranding } = form;
  const floors = useEditor((state) => state.settled.floors);
  const shown = choices.floor ? floors.slice(choices.floor - 1, choices.floor) : floors;
  const hasNorth = shown.some(({ symbols }) => symbols.some(({ type }) => type === "north"));
  return (
    <Stack gap="sm">
      <TextInput
        label="Address"
        placeholder={projectName}
        maxLength={MAX_TEXT}
        value={form.address}
        onChange={(event) => form.changeAddress(event.target.value)}
      />
      {floors.length > 1 && (
        <NativeSelect label="Floors" value={choices.floor ?? ""} onChange={(to) => choose({ floor: numberIn(to) })}>
          <option value="">All floors</option>
          {floors.map((floor, index) => (
            <option key={floor.id} value={index + 1}>
              {floorName(floor, index)}
            </option>
          ))}
        </NativeSelect>
      )}
      {isDrawing(kind) && (
        <Segments label="Theme" names={THEMES} value={choices.theme} onChange={(theme) => changeBranding({ theme })} />
      )}
      {hasFigures(kind) && (
        <Segments
          label="Units"
          names={UNITS}
          value={choices.units!}
          onChange={(units) => {
            choose({ units });
            changeBranding({ shows_both_units: units === "both" });
          }}
        />
      )}
      {isDrawing(kind) && (
        <Group grow gap="sm" align="start">
          {(kind === "png" || kind === "jpg") && (
            <NativeSelect
              label="Longer side"
              value={choices.pixels}
              onChange={(to) => choose({ pixels: numberIn(to) })}
            >
              {PIXELS.map((pixels) => (
                <option key={pixels} value={pixels}>
                  {pixels} px
                </option>
              ))}
            </NativeSelect>
          )}
          {kind === "pdf" && (
            <Segments
              label="Paper"
              names={PAPERS}
              value={choices.paper}
              onChange={(paper) => changeBranding({ paper })}
            />
          )}
          {!hasNorth && (
            <NativeSelect
              label="North is"
              value={choices.north ?? ""}
              onChange={(to) => choose({ north: numberIn(to) })}
            >
              <option value="">Not shown</option>
              {NORTHS.map((name, index) => (
                <option key={name} value={45 * index}>
                  {name}
                </option>
              ))}
            </NativeSelect>
          )}
        </Group>
      )}
      {(isDrawing(kind) || kind === "dxf") && (
        <Group grow gap="sm">
          <Switch
            label="Furniture"
            checked={choices.furniture}
            onChange={() => choose({ furniture: !choices.furniture })}
          />
          <Switch label="Room labels" checked={choices.labels} onChange={() => choose({ labels: !choices.labels })} />
        </Group>
      )}
    </Stack>
  );
}

interface SegmentsProps<Key extends string> {
  label: string;
  names: Record<Key, string>;
  value: Key;
  onChange: (key: Key) => void;
}

function Segments<Key extends string>({ label, names, value, onChange }: SegmentsProps<Key>) {
  return (
    <Input.Wrapper label={label} labelElement="div">
      <SegmentedControl
        aria-label={label}
        fullWidth
        data={Object.entries<string>(names).map(([key, name]) => ({ value: key, label: name }))}
        value={value}
        onChange={(key) => onChange(key as Key)}
      />
    </Input.Wrapper>
  );
}
