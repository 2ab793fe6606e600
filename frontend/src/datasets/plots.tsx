import { VisuallyHidden } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import type { ReactNode } from "react";

import { ACCENT, INK } from "../theme";
import type { Bin } from "./api";

export interface Bar {
  name: string;
  value: number;
  words: string;
  colour?: string;
}

const DIMMED = "var(--mantine-color-dimmed)";
const ROW = 26;
const NAMES_WIDTH = 124;
const WORDS_WIDTH = 52;
const COLUMNS_HEIGHT = 130;
const MARGIN = 20;

export const figure = (value: number) => value.toLocaleString("en");

/** Drawn in real pixels, so that its words keep their size. Screen readers get the bars as a list. */
function Plot({ bars, height, draw }: { bars: Bar[]; height: number; draw: (width: number) => ReactNode }) {
  const { ref, width } = useElementSize<HTMLDivElement>();
  return (
    <div ref={ref}>
      <svg width="100%" height={height} fontSize={12} fill={INK} className="figures" display="block" aria-hidden>
        {width > 0 && draw(width)}
      </svg>
      <VisuallyHidden component="ul">
        {bars.map(({ name, words }) => (
          <li key={name}>{`${name}: ${words}`}</li>
        ))}
      </VisuallyHidden>
    </div>
  );
}

export function Bars({ bars, most = Math.max(1, ...bars.map((bar) => bar.value)) }: { bars: Bar[]; most?: number }) {
  const draw = (width: number) =>
    bars.map(({ name, value, words, colour }, index) => {
      const length = Math.max(1, (value / most) * (width - NAMES_WIDTH - WORDS_WIDTH));
      return (
        <g key={name} transform={`translate(0 ${index * ROW})`}>
          <text y={17}>{name}</text>
          <rect x={NAMES_WIDTH} y={4} width={length} height={ROW - 8} rx={3} fill={colour ?? ACCENT} stroke="#0003" />
          <text x={NAMES_WIDTH + length + 6} y={17} fill={DIMMED}>
            {words}
          </text>
        </g>
      );
    });
  return <Plot bars={bars} height={bars.length * ROW} draw={draw} />;
}

export function Histogram({ bins, unit }: { bins: Bin[]; unit: string }) {
  const most = Math.max(1, ...bins.map((bin) => bin.count));
  const bars = bins.map(({ start, count }) => ({ name: `From ${start}${unit}`, value: count, words: figure(count) }));
  const floor = MARGIN + COLUMNS_HEIGHT;
  const draw = (width: number) => {
    const step = (width - 8) / bins.length;
    return (
      <g transform="translate(8 0)" fontSize={step < 40 ? 10 : 12} textAnchor="middle">
        {bins.map(({ start, count }, index) => {
          const height = (count / most) * COLUMNS_HEIGHT;
          return (
            <g key={start} transform={`translate(${index * step} ${floor})`}>
              <rect x={1.5} y={-height} width={step - 3} height={height} rx={2} fill={ACCENT} />
              <text x={step / 2} y={-height - 5}>
                {count ? figure(count) : ""}
              </text>
              <path d={`M${step} 0H0v4`} fill="none" stroke={DIMMED} />
              <text y={17} fill={DIMMED}>
                {start}
              </text>
            </g>
          );
        })}
      </g>
    );
  };
  return <Plot bars={bars} height={floor + MARGIN} draw={draw} />;
}
