import {
  boxAround,
  cornersOf,
  degreesOf,
  minus,
  overlap,
  type Box,
  type Point,
  type Segment,
} from "../../plan/geometry/vectors";
import { FONT } from "../../theme";
import { toFloor, toScreen, type Size, type Viewport } from "../viewport";

export const MUTED = "#5d6670";
export const SELECTED = "#1a73e8";
/** How many device pixels a line may stand out of its element's box. */
const STROKE_MARGIN = 24;
const FONT_PIXELS = 13;
const MOST_WIDTHS = 5000;

const widths = new Map<string, number>();
// What was measured in a fallback font is wrong once the real one has come.
document.fonts.addEventListener("loadingdone", () => widths.clear());

/** So that text along the line is never upside down. */
export function readingAngle([from, to]: Segment) {
  const degrees = degreesOf(minus(to, from));
  return degrees > 89.5 ? degrees - 180 : degrees < -90.5 ? degrees + 180 : degrees;
}

/** Clears a canvas, and draws on it at places in floor units with lines and type sized in screen pixels. */
export class Pen {
  readonly context: CanvasRenderingContext2D;
  /** One screen pixel, in floor units. */
  readonly pixel: number;
  readonly #seen: Box;
  #weight = 0;
  #pixels = FONT_PIXELS;

  /** With `damage`, only that part is cleared and painted. */
  constructor(canvas: HTMLCanvasElement, { size, view }: { size: Size; view: Viewport }, damage?: Box) {
    const [width, height] = [Math.round(size.width * devicePixelRatio), Math.round(size.height * devicePixelRatio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = (this.context = canvas.getContext("2d")!);
    const device = { x: view.x * devicePixelRatio, y: view.y * devicePixelRatio, scale: view.scale * devicePixelRatio };
    const area: Box = damage
      ? boxAround(
          cornersOf(damage).map((corner) => toScreen(device, corner)),
          STROKE_MARGIN,
        )
      : [0, 0, width, height];
    // On whole pixels, so that no seam shows.
    const [left, top, right, bottom] = area.map(Math.round) as Box;
    context.restore();
    context.save();
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    context.clearRect(left, top, right - left, bottom - top);
    context.transform(device.scale, 0, 0, device.scale, device.x, device.y);
    this.#seen = boxAround(
      cornersOf(area).map((corner) => toFloor(device, corner)),
      STROKE_MARGIN / device.scale,
    );
    context.lineJoin = "round";
    context.textAlign = "center";
    context.textBaseline = "middle";
    this.pixel = 1 / view.scale;
  }

  /** Whether something in this box would show. */
  sees = (box: Box) => overlap(box, this.#seen);

  fill(path: Path2D, colour: string) {
    this.context.fillStyle = colour;
    this.context.fill(path);
  }

  stroke(path: Path2D, colour: string, pixels = 1, dash?: number) {
    const { context, pixel } = this;
    context.strokeStyle = colour;
    context.lineWidth = pixels * pixel;
    if (dash) context.setLineDash([dash * pixel, dash * pixel]);
    context.stroke(path);
    if (dash) context.setLineDash([]);
  }

  /** Runs `draw` in screen pixels about a point. */
  at(point: Point, degrees: number, draw: (context: CanvasRenderingContext2D) => void) {
    const { context, pixel } = this;
    const outer = context.getTransform();
    context.transform(pixel, 0, 0, pixel, ...point);
    if (degrees) context.rotate((degrees * Math.PI) / 180);
    draw(context);
    context.setTransform(outer);
  }

  /** Choosing a font is slow, so there is one size, which `text` scales. */
  font(pixels: number, weight = 400) {
    this.#pixels = pixels;
    if (weight !== this.#weight) this.context.font = `${(this.#weight = weight)} ${FONT_PIXELS}px ${FONT}`;
  }

  /** The width of bold text, at a size of 1. */
  ems(text: string) {
    if (widths.size > MOST_WIDTHS) widths.clear();
    if (!widths.has(text)) {
      this.font(this.#pixels, 600);
      widths.set(text, this.context.measureText(text).width / FONT_PIXELS);
    }
    return widths.get(text)!;
  }

  /** Comes last in an `at`. */
  text(text: string, y: number, colour: string) {
    const zoom = this.#pixels / FONT_PIXELS;
    this.context.transform(zoom, 0, 0, zoom, 0, y);
    this.context.fillStyle = colour;
    this.context.fillText(text, 0, 0);
  }
}
