import type { ExportKind } from "../api/types";

interface Format {
  name: string;
  family: string;
  use: string;
}

export const FORMATS: Record<ExportKind, Format> = {
  png: { name: "PNG", family: "Picture", use: "A sharp picture for portals and websites." },
  jpg: { name: "JPEG", family: "Picture", use: "For portals that take only photographs." },
  pdf: { name: "PDF", family: "Print", use: "A page for each floor, at a stated scale." },
  svg: { name: "SVG", family: "Vector", use: "Named layers and real text, for design tools." },
  dxf: { name: "DXF", family: "CAD", use: "Full size, with layers and dimensions." },
  csv: { name: "CSV", family: "Room list", use: "Each room's size and area, and the totals." },
  glb: { name: "GLB", family: "3D", use: "A 3D model in one file, for web viewers." },
  obj: { name: "OBJ", family: "3D", use: "A 3D model, zipped with its materials." },
  geojson: { name: "GeoJSON", family: "Data", use: "The plan's shapes, for your own software." },
};

/** The formats that are rendered from the one drawing, and so take a theme and branding. */
export const isDrawing = (kind: ExportKind) => ["png", "jpg", "pdf", "svg"].includes(kind);
export const isModel = (kind: ExportKind) => kind === "glb" || kind === "obj";
export const hasFigures = (kind: ExportKind) => isDrawing(kind) || kind === "dxf" || kind === "csv";
