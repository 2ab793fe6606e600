import type { Config, Floor, Page, Plan, Room } from "../api/types";
import { roomsOf, type RoomShape } from "./geometry/faces";
import { boxOutline } from "./geometry/fittings";
import { graphOf } from "./geometry/graph";
import { boxAround, type Box } from "./geometry/vectors";
import { memoised } from "./memo";

export const LAYERS = ["nodes", "walls", "openings", "rooms", "symbols", "labels", "dimensions"] as const;
export type Layer = (typeof LAYERS)[number];
export type ElementOf<L extends Layer> = Floor[L][number];

/** The longest name or note, well inside what the server takes. */
export const MAX_TEXT = 200;
/** What an image is taken to span until someone measures it. */
const GUESSED_PAGE_METRES = 15;

const pageLoad = Math.random().toString(36).slice(2, 7);
let serial = 0;

export const freshId = (prefix: string) => `${prefix}${pageLoad}${(serial++).toString(36)}`;

/** What every element that the user makes begins with. */
export const byUser = (prefix: string) => ({ id: freshId(prefix), origin: "user" as const, confidence: null });

/** Metres in a floor's own units. */
export const inUnits = (floor: Floor, metres: number) => metres / floor.scale.metres_per_unit;
export const isEstimated = (floor: Floor) => floor.scale.source === "estimated";
export const isInferred = ({ origin }: Pick<Room, "origin">) => origin === "inferred";

/** In centimetres, or in the pixels of a page to draw over. */
export function blankFloor(page?: Page): Floor {
  const metres_per_unit = page ? GUESSED_PAGE_METRES / Math.max(page.width, page.height) : 0.01;
  return {
    id: freshId("f"),
    name: "",
    scale: { metres_per_unit, source: page ? "estimated" : "manual", uncertainty: null, evidence: [] },
    source: page
      ? { page: page.index, width: page.width, height: page.height, transform: [1, 0, 0, 1, 0, 0], photo: null }
      : null,
    ceiling_metres: 2.5,
    datum: null,
    nodes: [],
    walls: [],
    openings: [],
    rooms: [],
    symbols: [],
    labels: [],
    dimensions: [],
    doubts: [],
    boundary: null,
    rejected: [],
  };
}

export function find<L extends Layer>(floor: Floor, layer: L, id: string | null | undefined): ElementOf<L> | undefined {
  return (floor[layer] as ElementOf<L>[]).find((element) => element.id === id);
}

export const layerOf = (floor: Floor, id: string | null | undefined) => LAYERS.find((layer) => find(floor, layer, id));

export function among<L extends Layer>(floor: Floor, layer: L, ids: string[]): ElementOf<L>[] {
  const wanted = new Set(ids);
  return (floor[layer] as ElementOf<L>[]).filter((element) => wanted.has(element.id));
}

export function changed<L extends Layer>(
  floor: Floor,
  layer: L,
  ids: string[],
  change: Partial<ElementOf<L>> | ((element: ElementOf<L>) => Partial<ElementOf<L>>),
): Floor {
  const wanted = new Set(ids);
  const elements = (floor[layer] as ElementOf<L>[]).map((element) =>
    wanted.has(element.id) ? { ...element, ...(typeof change === "function" ? change(element) : change) } : element,
  );
  return { ...floor, [layer]: elements };
}

export function added<L extends Layer>(floor: Floor, layer: L, ...elements: ElementOf<L>[]): Floor {
  return { ...floor, [layer]: [...floor[layer], ...elements] };
}

export function withFloor(plan: Plan, floor: Floor): Plan {
  return { ...plan, floors: plan.floors.map((other) => (other.id === floor.id ? floor : other)) };
}

/** Recognised labels and dimensions are evidence for the scale, and no part of the drawing. */
export const notesOf = memoised((floor: Floor) => ({
  labels: floor.labels.filter((label) => label.origin !== "recognised"),
  dimensions: floor.dimensions.filter((dimension) => dimension.origin !== "recognised"),
}));

/** Around all that is drawn; nothing for an empty floor. */
export function boundsOf(floor: Floor): Box | undefined {
  const { labels, dimensions } = notesOf(floor);
  const points = [
    ...graphOf(floor).shapes.flatMap((shape) => shape.points),
    ...[...floor.symbols, ...labels].flatMap(boxOutline),
    ...dimensions.flatMap(({ start, end }) => [start, end]),
  ];
  return points.length ? boxAround(points) : undefined;
}

export const roomName = (room: Room, config: Config) => room.name || config.room_styles[room.type]!.name;
export const floorName = (floor: Floor, index: number) => floor.name || `Floor ${index + 1}`;
export const squareMetres = (floor: Floor, area: number) => area * floor.scale.metres_per_unit ** 2;

export const inferredRooms = (floor: Floor) => roomsOf(floor).filter(({ room }) => isInferred(room));
export const measuredRooms = (floor: Floor) => roomsOf(floor).filter(({ room }) => !isInferred(room));
export const proposedRooms = (floor: Floor) => inferredRooms(floor).filter(({ room }) => room.is_proposed);

/** In square metres, as are the totals below. */
export const areaOfRooms = (floor: Floor, rooms: RoomShape[]) =>
  rooms.reduce((sum, { face }) => sum + squareMetres(floor, face.area), 0);

/** Without balconies, garages and inferred rooms. */
export function netArea(floor: Floor, config: Pick<Config, "not_living_space">) {
  const living = measuredRooms(floor).filter(({ room }) => !config.not_living_space.includes(room.type));
  return areaOfRooms(floor, living);
}

export const inferredArea = (floor: Floor) => areaOfRooms(floor, inferredRooms(floor));

export function homeArea({ floors }: Pick<Plan, "floors">, config: Pick<Config, "not_living_space">) {
  return floors.reduce((total, floor) => total + netArea(floor, config), 0);
}
