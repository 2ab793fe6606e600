import { Group, Text, Title, UnstyledButton } from "@mantine/core";
import { IconChevronDown, IconChevronUp } from "@tabler/icons-react";
import { useState, type ReactNode } from "react";

import type { SharedFloor, SharedPlan, Units } from "../api/types";
import { formatArea } from "../plan/format";
import classes from "./SharePage.module.css";

type Total = SharedFloor["rooms"][number]["total"];

const APART: [Total, string][] = [
  ["balconies", "Balconies"],
  ["garages", "Garages"],
  ["inferred", "Inferred rooms, not measured"],
];

/** The totals, with their caveats, are always in sight. On a small screen the rooms unfold. */
export function Rooms({ plan, units, children }: { plan: SharedPlan; units: Units; children: ReactNode }) {
  const [isOpen, setOpen] = useState(false);
  const { floors } = plan;
  const estimated = floors.filter((floor) => floor.is_scale_estimated);
  const rooms = floors.flatMap((floor) => floor.rooms.map((room) => ({ ...room, floor })));
  const isGuess = (room: (typeof rooms)[number]) => room.floor.is_scale_estimated || room.total === "inferred";
  const area = (some: typeof rooms) =>
    formatArea(
      some.reduce((sum, room) => sum + room.square_metres, 0),
      some.some(isGuess),
      units,
    );
  const countedIn = (total: Total) => rooms.filter((room) => room.total === total);
  const Chevron = isOpen ? IconChevronDown : IconChevronUp;
  return (
    <aside className={classes.rooms} aria-label="Areas" data-open={isOpen || undefined}>
      <div className={classes.totals}>
        <Group wrap="nowrap" gap="sm">
          <Text flex={1} size="xs" c="dimmed">
            Net room area{floors.length > 1 && ", all floors"}
            <Text span display="block" fz={22} lh={1.25} fw={650} c="black" className="figures">
              {area(countedIn("net"))}
            </Text>
          </Text>
          {children}
          <UnstyledButton className={classes.unfold} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            Rooms <Chevron size={16} />
          </UnstyledButton>
        </Group>
        {APART.filter(([total]) => countedIn(total).length > 0).map(([total, name]) => (
          <Group
            key={total}
            justify="space-between"
            wrap="nowrap"
            fz="xs"
            c="dimmed"
            className={total === "inferred" ? undefined : classes.folded}
          >
            <span>
              {total === "inferred" && <i className={classes.hatch} />}
              {name}
            </span>
            <span className="figures">{area(countedIn(total))}</span>
          </Group>
        ))}
        {estimated.length > 0 && (
          <Text size="xs" className={classes.caveat}>
            {estimated.length < floors.length
              ? `The scale of ${estimated.map(({ name }) => name).join(", ")}`
              : "The scale"}{" "}
            is estimated, not measured.
          </Text>
        )}
      </div>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so keys must reach it */}
      <section className={`${classes.list} ${classes.folded}`} aria-label="Rooms" tabIndex={0}>
        {floors.map((floor, index) => (
          <div key={index}>
            {floors.length > 1 && (
              <Title order={2} size="h6" mt="md" mb={4}>
                {floor.name}
              </Title>
            )}
            <ul>
              {rooms
                .filter((room) => room.floor === floor)
                .map((room, number) => (
                  <li key={number}>
                    <span>
                      {room.name}
                      {room.total === "inferred" && <em> (inferred)</em>}
                    </span>
                    <span className="figures">{area([room])}</span>
                  </li>
                ))}
            </ul>
          </div>
        ))}
      </section>
      <Text fz={11} c="dimmed" px="md" pb="sm">
        {plan.disclaimer}
      </Text>
    </aside>
  );
}
