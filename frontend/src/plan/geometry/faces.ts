import type { Floor, Room } from "../../api/types";
import { memoised } from "../memo";
import { bothEnds, cornerAt, graphOf, nodeOf, otherEnd, type Graph } from "./graph";
import { areaOf, contains, labelPoint, largestRest, signedArea, type Polygon, type Ring } from "./polygons";
import { boxAround, isInBox, least, type Box, type Point } from "./vectors";
import { hasBody, strip, type WallEnd } from "./walls";

/** An area that walls enclose. It is the same object for as long as the walls in and around it are. */
export interface Face {
  /** To the centre lines. */
  polygon: Polygon;
  /** To the inner wall faces. */
  outline: Polygon;
  /** Of the outline, in square floor units. */
  area: number;
  box: Box;
  /** The ids of the walls on its edge. */
  walls: string[];
}

export interface RoomShape {
  room: Room;
  face: Face;
}

interface Loop {
  ends: WallEnd[];
  ring: Ring;
  area: number;
  holes: Loop[];
}

const GENERATION = 4000;
let [recent, older] = [new Map<number, Face | null>(), new Map<number, Face | null>()];

/** Needs walls that meet only at nodes, as `joinWalls` leaves them. Only the faces near a change are cut again. */
export const facesIn = memoised((graph: Graph): Face[] => {
  if (recent.size > GENERATION) [recent, older] = [new Map(), recent];
  return enclosures(graph).flatMap((loop) => {
    const box = boxAround(loop.ring);
    const near = graph.within(box);
    let key = 0;
    for (const shape of near) key += shape.stamp;
    for (const end of loop.ends) key += end.shape.stamp * (end.isStart ? 3 : 7);
    let face = recent.has(key) ? recent.get(key) : older.get(key);
    if (face === undefined) {
      const polygon: Polygon = [loop.ring, ...loop.holes.map((hole) => hole.ring)];
      const solid = near.filter((shape) => hasBody(shape.wall));
      const nodes = new Set(solid.flatMap(({ start, end }) => [start, end]));
      const wedges = [...nodes].map((node) => cornerAt(graph, node)).filter((wedge) => wedge !== undefined);
      const outline = largestRest(polygon, [...solid.map((shape) => strip(shape)), ...wedges]);
      const walls = new Set([loop, ...loop.holes].flatMap(({ ends }) => ends.map((end) => end.shape.wall.id)));
      face = outline ? { polygon, outline, area: areaOf(outline), box, walls: [...walls] } : null;
    }
    recent.set(key, face);
    return face ?? [];
  });
});

export const middleOf = memoised((face: Face) => labelPoint(face.outline));

export function faceAt(floor: Floor, point: Point) {
  return facesIn(graphOf(floor)).find((face) => isInBox(face.box, point) && contains(face.polygon, point));
}

/** The rooms whose anchor lies in a face. A face belongs to the first room that claims it. */
export const roomsOf = memoised((floor: Floor): RoomShape[] => {
  const unclaimed = new Set(facesIn(graphOf(floor)));
  return floor.rooms.flatMap((room) => {
    const known = lastFaces.get(room);
    const face = known && unclaimed.has(known) ? known : faceAt(floor, room.anchor);
    if (!face || !unclaimed.delete(face)) return [];
    lastFaces.set(room, face);
    return { room, face };
  });
});

const lastFaces = new WeakMap<Room, Face>();

export function roomAt(floor: Floor, point: Point) {
  return roomsOf(floor).find(({ face }) => isInBox(face.box, point) && contains(face.polygon, point));
}

export const roomShape = (floor: Floor, id: string | undefined) => roomsOf(floor).find(({ room }) => room.id === id);

/** Walks round each side of every wall. A loop of no positive area is the outside of a group of walls. */
function enclosures(graph: Graph): Loop[] {
  const walked = new Set<WallEnd>();
  const [insides, outsides]: [Loop[], Loop[]] = [[], []];
  for (const shape of graph.shapes) {
    for (let end of bothEnds(shape) as WallEnd[]) {
      if (walked.has(end)) continue;
      const loop: Loop = { ends: [], ring: [], area: 0, holes: [] };
      while (!walked.has(end)) {
        walked.add(end);
        loop.ends.push(end);
        const { points } = end.shape;
        for (let n = 0; n < points.length - 1; n++) loop.ring.push(points[end.isStart ? n : points.length - 1 - n]!);
        const arrival = otherEnd(end);
        const meeting = graph.endsAt(nodeOf(arrival).id);
        end = meeting.at(meeting.indexOf(arrival) - 1)!;
      }
      loop.area = signedArea(loop.ring);
      (loop.area > 1e-6 ? insides : outsides).push(loop);
    }
  }
  for (const group of outsides) {
    const node = nodeOf(group.ends[0]!);
    const around = insides.filter(
      (loop) => contains([loop.ring], group.ring[0]!) && !loop.ends.some((end) => nodeOf(end) === node),
    );
    least(around, (loop) => loop.area)?.holes.push(group);
  }
  return insides;
}
