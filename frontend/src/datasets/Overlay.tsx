import { useElementSize } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";

import { configQuery, useUserUnits } from "../api/session";
import { formatLength } from "../plan/format";
import { boxAround, degreesOf, minus, type Point } from "../plan/geometry/vectors";
import { INK } from "../theme";
import type { LabelledPage, LabelShape } from "./api";

export const CHANGED = "#e8590c";
const COLOURS: Record<string, string> = {
  wall: "#1c3fb8",
  railing: "#1c3fb8",
  divider: "#5d6673",
  door: "#12a150",
  window: "#00b3d6",
  symbol: "#9c1fa8",
  text: "#8a5a00",
  dimension: "#8a5a00",
};
const LINE_WIDTHS: Record<string, number> = { door: 5, window: 5, railing: 2.5, dimension: 2.5 };
const OPACITIES: Record<string, number> = { room: 0.55, wall: 0.55, symbol: 0.08, text: 1 };
const DOOR_WORDS: Record<string, string> = { entrance: "Entrance", open: "Doorway" };
const FONT_PIXELS = 11;
const LETTER_WIDTH = 0.55;

const isArea = ({ kind }: LabelShape) => kind in OPACITIES;
const pathOf = (shape: LabelShape) =>
  shape.lines.map((line) => `M${line.join("L")}${isArea(shape) ? "Z" : ""}`).join("");

/** A line is painted over its outline, which so becomes a halo. */
function outline(shape: LabelShape, index: number) {
  const width = isArea(shape) ? 1.6 : 4 + (LINE_WIDTHS[shape.kind] ?? 1);
  return <path key={index} d={pathOf(shape)} fill="none" stroke={CHANGED} strokeWidth={width} strokeLinecap="square" />;
}

function widthOf({ lines }: LabelShape) {
  const [left, , right] = boxAround(lines.flat());
  return right - left;
}

/** A page with labels drawn over it. Lines and words keep their size at any zoom. */
export function Overlay({ page, shapes, zoom }: { page: LabelledPage; shapes: LabelShape[]; zoom: number }) {
  const config = useQuery(configQuery).data;
  const units = useUserUnits();
  const { ref, width, height } = useElementSize<HTMLDivElement>();
  const fontSize = FONT_PIXELS * Math.max(page.width / (width || 1), page.height / (height || 1));
  const colourOf = ({ kind, type }: LabelShape) => COLOURS[kind] ?? config?.room_styles[type]?.colour;

  const paint = (shape: LabelShape, index: number) => (
    <path
      key={index}
      d={pathOf(shape)}
      fill={shape.kind === "text" ? "#fff6dd" : isArea(shape) ? colourOf(shape) : "none"}
      fillOpacity={OPACITIES[shape.kind]}
      stroke={shape.kind === "room" ? "#5d6673" : colourOf(shape)}
      strokeWidth={LINE_WIDTHS[shape.kind] ?? 1}
      strokeDasharray={shape.kind === "divider" ? "5 4" : undefined}
    />
  );

  function wordsOf(shape: LabelShape) {
    const { kind, type, words, metres } = shape;
    if (kind === "symbol") return [config?.symbols[type]?.name ?? type];
    if (kind === "door") return DOOR_WORDS[type] ? [DOOR_WORDS[type]] : [];
    if (kind !== "room") return kind === "dimension" && words ? [words] : [];
    const name = config?.room_styles[type]?.name ?? type;
    const size = metres
      ?.map((side) => formatLength(side, false, units))
      .join(" × ")
      .replace(" m ×", " ×");
    const hasSpace = size && page.layers.includes("scale") && widthOf(shape) > LETTER_WIDTH * fontSize * size.length;
    return hasSpace ? [name, size] : [name];
  }

  return (
    <div ref={ref} style={{ width: `${100 * zoom}%`, height: `${100 * zoom}%` }}>
      <svg viewBox={`0 0 ${page.width} ${page.height}`} width="100%" height="100%" aria-hidden>
        <image href={page.image_url} width={page.width} height={page.height} />
        {shapes.filter(isArea).map(paint)}
        {shapes.filter((shape) => shape.is_changed).map(outline)}
        {shapes.filter((shape) => !isArea(shape)).map(paint)}
        {shapes.flatMap((shape, index) =>
          wordsOf(shape).map((words, line) => (
            <text
              key={`${index} ${line}`}
              x={shape.middle[0]}
              y={shape.middle[1] + 1.2 * fontSize * line}
              fontSize={fontSize * (line || shape.kind !== "room" ? 0.85 : 1)}
              fill={COLOURS[shape.kind] ?? INK}
            >
              {words}
            </text>
          )),
        )}
        {shapes.map((shape, index) => shape.kind === "text" && <Reading key={index} shape={shape} />)}
      </svg>
    </div>
  );
}

/** What was read stands in place of what is printed, so that a switch to the bare picture compares the two. */
function Reading({ shape: { lines, middle, words } }: { shape: LabelShape }) {
  const [first, second, third] = lines[0] ?? [];
  if (!first || !second || !third) return null;
  const [across, along] = [minus(first, second), minus(third, second)].sort(
    (a, b) => Math.hypot(...a) - Math.hypot(...b),
  ) as [Point, Point];
  const size = Math.min(0.85 * Math.hypot(...across), Math.hypot(...along) / (1.15 * LETTER_WIDTH * words.length));
  const degrees = words.length > 2 ? ((degreesOf(along) + 460) % 180) - 100 : 0;
  return (
    <text transform={`translate(${middle.join(" ")}) rotate(${degrees})`} y={0.35 * size} fontSize={size} fill={INK}>
      {words}
    </text>
  );
}
