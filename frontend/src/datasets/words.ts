import type { Layer } from "./api";

/** `claim` is what ticking a layer vouches for. */
export const LAYERS: Record<Layer, { name: string; claim: string }> = {
  rooms: { name: "Rooms", claim: "Every room has the right outline and type." },
  walls: { name: "Walls", claim: "Every wall and railing is in its place." },
  openings: { name: "Doors and windows", claim: "None is missing, and none is extra." },
  symbols: { name: "Furniture", claim: "All that the picture shows, and nothing else." },
  text: { name: "Printed text", claim: "Every word is found and read right." },
  dimensions: { name: "Dimension lines", claim: "Every line has its printed length." },
  scale: { name: "Scale", claim: "The rooms' sizes are true." },
};
export const LAYER_KEYS = Object.keys(LAYERS) as Layer[];

export const nameLayers = (layers: readonly Layer[]) => layers.map((layer) => LAYERS[layer].name).join(" · ");

export const percent = (share: number) => share.toLocaleString("en", { style: "percent", maximumFractionDigits: 1 });
