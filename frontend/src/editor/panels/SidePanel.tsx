import { Tabs } from "@mantine/core";

import type { Project } from "../../api/types";
import { lazily } from "../../components/lazily";
import { Inspector } from "../inspectors/Inspector";
import { update, useEditor, type EditorState } from "../store";
import { FloorTab } from "./FloorTab";
import { FurnitureTab } from "./FurnitureTab";
import classes from "./Panel.module.css";
import { RoomsTab } from "./RoomsTab";
import { ScaleTab } from "./ScaleTab";
import { Summary } from "./Summary";

const CompletionPanel = lazily(
  "CompletionPanel",
  () => import("../completion/CompletionPanel"),
  <div className={classes.tabs} />,
);

export function SidePanel({ project }: { project: Project }) {
  const tab = useEditor((state) => state.tab);
  return (
    <aside className={classes.panel} aria-label="Details">
      <Summary />
      {tab === "complete" ? (
        <CompletionPanel />
      ) : (
        <Tabs
          className={classes.tabs}
          classNames={{ panel: classes.tab }}
          value={tab}
          onChange={(value) => update({ tab: value as EditorState["tab"] })}
          keepMounted={false}
        >
          <Tabs.List grow style={{ flexWrap: "nowrap" }}>
            {["Rooms", "Furniture", "Scale", "Floor"].map((name) => (
              <Tabs.Tab key={name} value={name.toLowerCase()} px={0}>
                {name}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          <Tabs.Panel value="rooms" tabIndex={0}>
            <RoomsTab project={project} />
          </Tabs.Panel>
          <Tabs.Panel value="furniture">
            <FurnitureTab />
          </Tabs.Panel>
          <Tabs.Panel value="scale">
            <ScaleTab />
          </Tabs.Panel>
          <Tabs.Panel value="floor">
            <FloorTab project={project} />
          </Tabs.Panel>
        </Tabs>
      )}
      <Inspector />
    </aside>
  );
}
