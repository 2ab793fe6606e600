import { degreesOf, minus, type Point, type Segment } from "../../plan/geometry/vectors";
import { FONT } from "../../theme";
import type { Size, Viewport } from "../viewport";

export const MUTED = "#5d6670";
export const SELECTED = "#1a73e8";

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
  #font = "";

  constructor(canvas: HTMLCanvasElement, size: Size, view: Viewport) {
    const [width, height] = [Math.round(size.width * devicePixelRatio), Math.round(size.height * devicePixelRatio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = (this.context = canvas.getContext("2d")!);
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.transform(view.scale, 0, 0, view.scale, view.x, view.y);
    context.lineJoin = "round";
    context.textAlign = "center";
    context.textBaseline = "middle";
    this.pixel = 1 / view.scale;
  }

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

  font(pixels: number, weight = 400) {
    const font = `${weight} ${pixels}px ${FONT}`;
    if (font !== this.#font) this.context.font = this.#font = font;
  }

  /** For use inside `at`. */
  text(text: string, y: number, colour: string) {
    this.context.fillStyle = colour;
    this.context.fillText(text, 0, y);
  }
}
