import { useElementSize } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";

import { configQuery, useUserUnits } from "../api/session";
import { formatLength } from "../plan/format";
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
const FONT_PIXELS = 11;

const isArea = ({ kind }: LabelShape) => ["room", "wall", "symbol", "text"].includes(kind);
const pathOf = (shape: LabelShape) =>
  shape.lines.map((line) => `M${line.join("L")}${isArea(shape) ? "Z" : ""}`).join("");

/** A page with labels drawn over it. Lines and words keep their size at any zoom. */
export function Overlay({ page, shapes, zoom }: { page: LabelledPage; shapes: LabelShape[]; zoom: number }) {
  const config = useQuery(configQuery).data;
  const units = useUserUnits();
  const { ref, width, height } = useElementSize<HTMLDivElement>();
  const fontSize = FONT_PIXELS * Math.max(page.width / (width || 1), page.height / (height || 1));
  const colourOf = ({ kind, type }: LabelShape) => COLOURS[kind] ?? config?.room_styles[type]?.colour;

  function wordsOf({ kind, type, words, metres }: LabelShape) {
    if (kind === "symbol") return [config?.symbols[type]?.name ?? type];
    if (kind !== "room") return words ? [words] : [];
    const sides = page.layers.includes("scale") ? metres?.map((side) => formatLength(side, false, units)) : undefined;
    return [config?.room_styles[type]?.name ?? type, ...(sides ? [sides.join(" × ").replace(" m ×", " ×")] : [])];
  }

  return (
    <div ref={ref} style={{ width: `${100 * zoom}%`, height: `${100 * zoom}%` }}>
      <svg viewBox={`0 0 ${page.width} ${page.height}`} width="100%" height="100%" aria-hidden>
        <image href={page.image_url} width={page.width} height={page.height} />
        {shapes.map((shape, index) => (
          <path
            key={index}
            d={pathOf(shape)}
            fill={isArea(shape) ? colourOf(shape) : "none"}
            fillOpacity={shape.kind === "room" || shape.kind === "wall" ? 0.55 : 0.08}
            stroke={shape.kind === "room" ? "#5d6673" : colourOf(shape)}
            strokeWidth={LINE_WIDTHS[shape.kind] ?? 1}
            strokeDasharray={shape.kind === "divider" ? "5 4" : undefined}
          />
        ))}
        {shapes.map(
          (shape, index) =>
            shape.is_changed && <path key={index} d={pathOf(shape)} fill="none" stroke={CHANGED} strokeWidth={1.6} />,
        )}
        {shapes.flatMap((shape, index) =>
          wordsOf(shape).map((words, line) => (
            <text
              key={`${index} ${line}`}
              x={shape.middle[0]}
              y={shape.middle[1] + fontSize * (1.2 * line + (shape.layer === "text" ? 1.6 : 0))}
              fontSize={fontSize * (line || shape.kind !== "room" ? 0.85 : 1)}
              fill={COLOURS[shape.kind] ?? INK}
            >
              {words}
            </text>
          )),
        )}
      </svg>
    </div>
  );
}
