import { Button, Loader, Stack, Table, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useMemo } from "react";

import { lazily } from "../components/lazily";
import { useEditor } from "../editor/store";
import { isEstimated } from "../plan/document";
import { usePreview, type Order } from "./api";
import classes from "./ExportDialog.module.css";
import { isModel } from "./formats";

const ModelViewer = lazily("ModelViewer", () => import("../viewer3d/ModelViewer"));
const TYPING_PAUSE_MS = 150;

export function Preview({ order, logo }: { order: Order; logo: string | null }) {
  const wanted = JSON.stringify(order);
  const [asked] = useDebouncedValue(wanted, TYPING_PAUSE_MS);
  const { data, error, isFetching, refetch } = usePreview(JSON.parse(asked) as Order, logo);
  const isBusy = isFetching || asked !== wanted;
  return (
    <section className={classes.preview} aria-label="Preview" aria-busy={isBusy}>
      <div className={classes.stage}>
        {error ? (
          <Stack align="center" gap="sm">
            <Text role="alert">{error.message}</Text>
            <Button variant="default" onClick={() => refetch()}>
              Try again
            </Button>
          </Stack>
        ) : data?.kind === "csv" ? (
          <Schedule text={data.text} />
        ) : data && isModel(data.kind) ? (
          <div className={classes.model}>
            <ModelViewer key={data.text} url={data.text} />
          </div>
        ) : (
          data && <Drawing text={data.text} />
        )}
      </div>
      {isBusy && <Loader size="xs" className={classes.busy} />}
      <Remarks order={order} />
    </section>
  );
}

function Remarks({ order: { kind, choices } }: { order: Order }) {
  const floors = useEditor((state) => state.settled.floors).filter(
    (_, at) => !choices.floor || choices.floor === at + 1,
  );
  const remarks = [
    kind === "pdf" && floors.length > 1 && `The first of ${floors.length} pages.`,
    floors.some(isEstimated) && "The scale is only estimated, and the export says so. Set it in the Scale tab.",
  ].filter(Boolean);
  return remarks.length > 0 && <p className={classes.remarks}>{remarks.join(" ")}</p>;
}

function Drawing({ text }: { text: string }) {
  const source = useMemo(() => `data:image/svg+xml,${encodeURIComponent(text)}`, [text]);
  return <img className={classes.sheet} src={source} alt="The plan as it will be exported" />;
}

/** Reads only our own CSV, which has no line break within a cell. */
function Schedule({ text }: { text: string }) {
  const [head, ...rows] = text
    .trim()
    .split("\r\n")
    .map((line) =>
      [...line.matchAll(/"((?:[^"]|"")*)"|[^,]+/g)].map(([whole, quoted]) => quoted?.replaceAll('""', '"') ?? whole),
    );
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard must reach it
    <section className={classes.schedule} tabIndex={0} aria-label="Room list">
      <Table data={{ head, body: rows }} fz="xs" stickyHeader striped />
    </section>
  );
}
