"""Places doors so that every room can be reached, and windows on the outside."""

from ml.plan.document import DoorLeaf, DoorType, Floor, Opening, OpeningKind, Wall
from ml.plan.geometry import FloorGeometry, RoomShape
from ml.plan.sides import Sides
from ml.synthesis.dice import Dice
from ml.synthesis.layouts.walls import is_cupboard

# How unwillingly people walk through a room to reach another.
THROUGH_COST = {"corridor": 0, "living_room": 2, "stairs": 2, "dining_room": 2, "kitchen": 3, "bedroom": 4}
WINDOW_CHANCE = {"closet": 0.05, "toilet": 0.3, "bathroom": 0.4, "corridor": 0.2, "garage": 0.2, "stairs": 0.3}


class OpeningPlanner:
    def __init__(self, dice: Dice, geometry: FloorGeometry, sides: Sides) -> None:
        self.dice, self.floor, self.sides = dice, geometry.floor, sides
        self.lengths = {wall_id: line.length for wall_id, line in geometry.centre_lines.items()}
        self.walls = [wall for wall in self.floor.walls if wall.id in sides and wall.kind != "railing"]
        bounds = {wall_id: line.bounds for wall_id, line in geometry.centre_lines.items()}
        self.slanted = {wall_id for wall_id, (x0, y0, x1, y1) in bounds.items() if 0.4 < min(x1 - x0, y1 - y0) < 1.3}
        self.door_width = dice.uniform(0.7, 0.88)

    def place_all(self) -> None:
        self._connect_rooms()
        self._open_to_outside()

    def _connect_rooms(self) -> None:
        links = [(wall, left, right) for wall in self.walls for left, right in [self.sides[wall.id]] if left and right]
        links = [link for link in links if self.lengths[link[0].id] > 0.68]
        if not links:
            return
        reached = {min((link[1].room for link in links), key=lambda room: THROUGH_COST.get(room.type, 9)).id}
        while True:
            frontier = [
                (wall, near, far)
                for wall, left, right in links
                for near, far in ((left, right), (right, left))
                if near.room.id in reached and far.room.id not in reached
            ]
            if not frontier:
                break
            wall, _, far = min(frontier, key=lambda link: self._cost(*link))
            reached.add(far.room.id)
            if wall.has_body:
                self._add_door(wall, far)
        for wall, left, right in links:
            if wall.has_body and {left.room.type, right.room.type} <= set(THROUGH_COST) and self.dice.chance(0.07):
                self._add_door(wall, left)

    def _cost(self, wall: Wall, near: RoomShape, far: RoomShape) -> float:
        if wall.kind == "divider":
            return -1
        tight = 5.0 * (self.lengths[wall.id] < 1.0)
        through = THROUGH_COST.get(near.room.type, 9)
        if wall.id in self.slanted and self.lengths[wall.id] > 0.85:
            tight = -3
        if is_cupboard(far):
            tight = -self.lengths[wall.id]
        return (min(through, 1) if far.room.type == "closet" and through < 9 else through) + tight + self.dice.random()

    def _add_door(self, wall: Wall, room: RoomShape) -> None:
        dice, use = self.dice, room.room.type
        door_type: DoorType = "closet" if use == "closet" else "standard"
        leaves: dict[DoorLeaf, float] = {"swing": 20, "sliding": 1.5, "folding": 0.3}
        width = self.door_width * dice.uniform(0.88, 1.08)
        if is_cupboard(room):
            width = min(self._span(wall), 2.6) * dice.choice((1, 1, dice.uniform(0.7, 1)))
            leaves = {"double": 5, "sliding": 2, "folding": 2} if width > 0.95 else {"swing": 5, "double": 1}
        elif use in THROUGH_COST and use != "bedroom" and dice.chance(0.25):
            door_type, width = "open", dice.uniform(0.75, 1.3)
        elif use in ("living_room", "dining_room", "balcony") and dice.chance(0.4):
            width, leaves = dice.uniform(1.2, 2.0), {"double": 3, "sliding": 2}
        door = self._add(wall, "door", width, at_end=dice.chance(0.65))
        if door:
            door.door_type, door.leaf = door_type, None if door_type == "open" else dice.pick(leaves)
            opens_inwards = not is_cupboard(room) and dice.chance(0.7)
            door.swing = "left" if (self.sides[wall.id][0] is room) == opens_inwards else "right"

    def _open_to_outside(self) -> None:
        dice = self.dice
        outer = []
        for wall in self.walls:
            indoors = [side.room for side in self.sides[wall.id] if side and side.room.type != "balcony"]
            if wall.has_body and len(indoors) == 1:
                outer.append((wall, indoors[0].type))
        dice.shuffle(outer)
        entrances = dice.pick({0: 1, 1: 7, 2: 2})
        for wall, use in sorted(outer, key=lambda pair: THROUGH_COST.get(pair[1], 9)):
            span = self._span(wall)
            if use == "garage" and span > 2.8 and dice.chance(0.6):
                if door := self._add(wall, "door", dice.uniform(2.3, span)):
                    door.door_type, door.leaf = "entrance", "sliding"
            elif entrances and span > 0.9 and (door := self._add(wall, "door", self.door_width * 1.1)):
                door.door_type, door.leaf, entrances = "entrance", "swing", entrances - 1
                door.swing = "left" if bool(self.sides[wall.id][0]) == dice.chance(0.7) else "right"
        glazing = dice.uniform(0.5, 1)
        for wall, use in outer:
            span = self._span(wall)
            if span < 0.45 or not dice.chance(glazing * WINDOW_CHANCE.get(use, 1)):
                continue
            if use == "living_room" and span > 2 and dice.chance(0.15) and (door := self._add(wall, "door", 1.5)):
                door.door_type, door.leaf = "standard", dice.choice(("double", "sliding"))
            for _ in range(dice.randint(1, 1 + int(span / 2.2))):
                wide = dice.log_uniform(0.5, 1.1) if use in WINDOW_CHANCE else dice.log_uniform(0.8, 2.5)
                self._add(wall, "window", span * dice.uniform(0.8, 1) if dice.chance(0.12) else wide)

    def _margin(self, node_id: str, wall: Wall) -> float:
        crossing = [w.thickness for w in self.floor.walls if w is not wall and node_id in (w.start, w.end)]
        return max(crossing, default=0) / 2 + 0.02

    def _span(self, wall: Wall) -> float:
        return self.lengths[wall.id] - self._margin(wall.start, wall) - self._margin(wall.end, wall)

    def _add(self, wall: Wall, kind: OpeningKind, width: float, at_end: bool = False) -> Opening | None:
        dice, span = self.dice, self._span(wall)
        width = min(width, span, 1.3 if wall.bulge else span)
        if width < 0.42:
            return None
        first, slack = self._margin(wall.start, wall) + width / 2, span - width
        others = [opening for opening in self.floor.openings if opening.wall == wall.id]
        for _ in range(4):
            nib = min(slack, dice.uniform(0, 0.15))
            offset = first + (dice.choice((nib, slack - nib)) if at_end else slack * dice.triangular(0, 1))
            if all(abs(other.offset - offset) > (other.width + width) / 2 + 0.06 for other in others):
                opening = Opening(
                    id=f"o{len(self.floor.openings)}", wall=wall.id, kind=kind, offset=offset, width=width
                )
                self.floor.openings.append(opening)
                return opening
        return None


def hang_doors(dice: Dice, floor: Floor) -> None:
    """Chooses the leaf, hinge and swing of the doors that have none."""
    for door in floor.openings:
        if door.kind == "door" and door.door_type != "open":
            wide: dict[DoorLeaf, float] = {"sliding": 4, "double": 2, "folding": 2 * (door.door_type == "closet")}
            narrow: dict[DoorLeaf, float] = {"swing": 8, "sliding": 1, "folding": 0.5}
            leaf = door.leaf or dice.pick(wide if door.width > 1.05 else narrow)
            door.leaf = leaf
            door.hinge = door.hinge or dice.choice(("start", "end"))
            door.swing = door.swing or dice.choice(("left", "right"))
