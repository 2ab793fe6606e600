import { ActionIcon, Group, NativeSelect, SegmentedControl, SimpleGrid, Text } from "@mantine/core";
import { IconMinus, IconPlus } from "@tabler/icons-react";
import { useRef, useState, type UIEvent } from "react";
import { flushSync } from "react-dom";

import type { LabelledPage, LabelShape, Layer } from "./api";
import styles from "./Datasets.module.css";
import { Overlay } from "./Overlay";

const MOST_ZOOM = 8;
/** All at once, the layers' words would hide each other. */
const VIEWS: Record<string, Layer[]> = {
  Plan: ["rooms", "walls", "openings"],
  Furniture: ["symbols"],
  Text: ["text", "dimensions"],
  Picture: [],
};

export interface Side {
  title: string;
  shapes: LabelShape[];
}

/** One page at a time, under one or more sets of labels that zoom and scroll together. */
export function Panes({ pages, sidesOf }: { pages: LabelledPage[]; sidesOf: (page: LabelledPage) => Side[] }) {
  const [number, setNumber] = useState(0);
  const [zoom, setZoom] = useState(1);
  const [chosen, choose] = useState("");
  const grid = useRef<HTMLDivElement>(null);
  const page = pages[number] ?? pages[0]!;
  const sides = sidesOf(page);
  const views = Object.keys(VIEWS).filter(
    (name) => name === "Picture" || VIEWS[name]!.some((layer) => page.layers.includes(layer)),
  );
  const view = views.includes(chosen) ? chosen : views[0]!;
  const panes = () => [...grid.current!.querySelectorAll(`.${styles.pane}`)];

  function zoomBy(factor: number) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = panes()[0]!;
    const aboutMiddle = (start: number, length: number) => (start + length / 2) * factor - length / 2;
    flushSync(() => setZoom(zoom * factor));
    for (const pane of panes())
      pane.scrollTo(aboutMiddle(scrollLeft, clientWidth), aboutMiddle(scrollTop, clientHeight));
  }

  function follow({ currentTarget: { scrollLeft, scrollTop } }: UIEvent) {
    for (const pane of panes()) {
      if (pane.scrollLeft !== scrollLeft || pane.scrollTop !== scrollTop) pane.scrollTo(scrollLeft, scrollTop);
    }
  }

  return (
    <div>
      <SimpleGrid ref={grid} cols={{ base: 1, sm: sides.length }}>
        {sides.map(({ title, shapes }) => (
          <div key={title}>
            <Text size="sm" fw={550} mb={6}>
              {title}
            </Text>
            <figure
              className={styles.pane}
              style={{ aspectRatio: page.width / page.height, margin: 0 }}
              aria-label={title}
              // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the arrow keys scroll it
              tabIndex={0}
              onScroll={follow}
            >
              <Overlay page={page} shapes={shapes.filter((shape) => VIEWS[view]!.includes(shape.layer))} zoom={zoom} />
            </figure>
          </div>
        ))}
      </SimpleGrid>
      <Group mt="xs" gap="sm">
        <ActionIcon.Group>
          <ActionIcon
            variant="default"
            size="lg"
            aria-label="Zoom out"
            disabled={zoom <= 1}
            onClick={() => zoomBy(0.5)}
          >
            <IconMinus size={16} />
          </ActionIcon>
          <ActionIcon
            variant="default"
            size="lg"
            aria-label="Zoom in"
            disabled={zoom >= MOST_ZOOM}
            onClick={() => zoomBy(2)}
          >
            <IconPlus size={16} />
          </ActionIcon>
        </ActionIcon.Group>
        <SegmentedControl aria-label="Show" size="xs" data={views} value={view} onChange={choose} />
        {pages.length > 1 && (
          <NativeSelect
            aria-label="Page"
            ml="auto"
            value={number}
            onChange={(event) => setNumber(Number(event.target.value))}
            data={pages.map((_, index) => ({ value: String(index), label: `Page ${index + 1} of ${pages.length}` }))}
          />
        )}
      </Group>
    </div>
  );
}
