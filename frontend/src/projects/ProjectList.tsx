import { useCallback, useState } from "react";

import type { Project } from "../api/types";
import { lazily } from "../components/lazily";
import { Cards, ProjectCard } from "./ProjectCard";

const SelectionBar = lazily("SelectionBar", () => import("./SelectionBar"));

export function ProjectList({ projects, dated }: { projects: Project[]; dated: "created_at" | "updated_at" }) {
  const [ticked, setTicked] = useState<string[]>([]);
  const toggle = useCallback(
    (id: string) => setTicked((ids) => (ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id])),
    [],
  );
  const shown = projects.map(({ id }) => id);
  // Nothing is done to a project that a search has hidden.
  const chosen = shown.filter((id) => ticked.includes(id));
  return (
    <>
      <Cards>
        {projects.map((project) => (
          <ProjectCard
            key={project.id}
            project={project}
            date={project[dated]}
            isChosen={chosen.includes(project.id)}
            onToggle={toggle}
          />
        ))}
      </Cards>
      {chosen.length > 0 && <SelectionBar chosen={chosen} shown={shown} choose={setTicked} />}
    </>
  );
}
