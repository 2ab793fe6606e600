import { Button, NativeSelect, SegmentedControl, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconLinkOff, IconPlugConnectedX } from "@tabler/icons-react";
import { useEffect, useState } from "react";

import type { SharedPlan } from "../api/types";
import { lazily } from "../components/lazily";
import { Loading, Notice } from "../components/Notice";
import { UNIT_CHOICES } from "../plan/format";
import { Drawing } from "./Drawing";
import { Rooms } from "./Rooms";
import classes from "./SharePage.module.css";

const ModelViewer = lazily("ModelViewer", () => import("../viewer3d/ModelViewer"), <Loading />);

async function fetchPlan(url: string) {
  const response = await fetch(url);
  return response.ok ? ((await response.json()) as SharedPlan) : response.status === 404 ? "gone" : "failed";
}

export function SharePage({ url }: { url: string }) {
  const [plan, setPlan] = useState<SharedPlan | "gone" | "failed">();
  useEffect(() => void fetchPlan(url).then(setPlan, () => setPlan("failed")), [url]);
  if (typeof plan === "object" && plan.floors.length > 0) return <Shared url={url} plan={plan} />;
  return (
    <main>
      {!plan && <Loading />}
      {plan === "failed" && (
        <Notice icon={IconPlugConnectedX} title="This plan could not be loaded" message="The server did not answer.">
          <Button onClick={() => location.reload()}>Try again</Button>
        </Notice>
      )}
      {plan && plan !== "failed" && (
        <Notice
          icon={IconLinkOff}
          title="This plan is not shared"
          message="The link is incomplete, or its owner has ended it. Ask them for a new one."
        />
      )}
    </main>
  );
}

function Shared({ url, plan }: { url: string; plan: SharedPlan }) {
  const title = plan.address || "Floor plan";
  const [view, setView] = useState("2D");
  const [index, setIndex] = useState(0);
  const [units, setUnits] = useState(plan.units);
  const floor = plan.floors[index]!;
  useDocumentTitle(title);
  return (
    <div className={classes.page}>
      <header className={classes.header}>
        <Title order={1} size="h4" lineClamp={2} flex={1} style={{ overflowWrap: "anywhere" }}>
          {title}
        </Title>
        {plan.floors.length > 1 && view === "2D" && (
          <NativeSelect
            aria-label="Floor"
            maw="32vw"
            data={plan.floors.map(({ name }, value) => ({ value: String(value), label: name }))}
            value={index}
            onChange={(event) => setIndex(Number(event.currentTarget.value))}
          />
        )}
        <SegmentedControl aria-label="View" flex="none" data={["2D", "3D"]} value={view} onChange={setView} />
      </header>
      <main className={classes.view}>
        {view === "2D" ? (
          <Drawing key={index} url={`${url}floors/${index + 1}/?units=${units}`} name={floor.name} />
        ) : (
          <ModelViewer url={`${url}model/`} />
        )}
      </main>
      <Rooms plan={plan} units={units}>
        <SegmentedControl
          aria-label="Units"
          size="xs"
          flex="none"
          data={UNIT_CHOICES}
          value={units}
          onChange={setUnits}
        />
      </Rooms>
    </div>
  );
}
