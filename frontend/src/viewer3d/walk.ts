import { Box3, Euler, MathUtils, Mesh, MeshBasicMaterial, PlaneGeometry, Raycaster, Vector2, Vector3 } from "three";

import type { Controls } from "./orbit";
import { meshesIn, type Stage } from "./stage";

const EYE_METRES = 1.55;
const METRES_A_SECOND = 1.8;
const RADIANS_A_SECOND = 1.6;
const RADIANS_A_PIXEL = 0.004;
const ELBOW_METRES = 0.25;
const TAP_PIXELS = 6;
/** Steps to the right, steps forward, and turns to the left. */
const KEYS: Record<string, [number, number, number]> = {
  KeyW: [0, 1, 0],
  ArrowUp: [0, 1, 0],
  KeyS: [0, -1, 0],
  ArrowDown: [0, -1, 0],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  ArrowLeft: [0, 0, 1],
  ArrowRight: [0, 0, -1],
};

export interface Start {
  storey: number;
  /** In metres, in the storey's own frame. */
  place: [x: number, z: number];
  ceiling: number;
}

/** Drag to look, and walk by the keys or by tapping where to go. Walls and railings are in the way; doors are not. */
export function walk(stage: Stage, canvas: HTMLCanvasElement, start: Start): Controls {
  const { camera } = stage;
  const look = new Euler(-0.12, 0, 0, "YXZ");
  const ceiling = new Mesh(new PlaneGeometry().rotateX(Math.PI / 2), new MeshBasicMaterial({ color: "#f4f2ee" }));
  const pressed = new Set<string>();
  let goal: Vector3 | undefined;
  let travelled = 0;
  const storey = () => stage.storey(start.storey) ?? stage.scene;

  function obstacle(from: Vector3, direction: Vector3, reach: number) {
    const solid = meshesIn(storey()).filter(({ name }) => /-(wall|railing)$/.test(name));
    // At knee height, where a window's wall is whole.
    const knee = from.clone().setY(storey().position.y + 0.3);
    return new Raycaster(knee, direction.clone().normalize(), 0, reach).intersectObjects(solid, false)[0]?.distance;
  }

  /** One axis at a time, so that a wall met at a slant is slid along. Says whether it got anywhere. */
  function step(by: Vector3) {
    const free = [new Vector3(by.x, 0, 0), new Vector3(0, 0, by.z)].filter(
      (part) => part.length() > 1e-3 && !obstacle(camera.position, part, part.length() + ELBOW_METRES),
    );
    for (const part of free) camera.position.add(part);
    return free.length > 0;
  }

  stage.onFrame = (seconds) => {
    for (const code of pressed) {
      const [right, forward, turn] = KEYS[code]!;
      look.y += turn * RADIANS_A_SECOND * seconds;
      step(new Vector3(right, 0, -forward).applyAxisAngle(camera.up, look.y).multiplyScalar(METRES_A_SECOND * seconds));
    }
    const rest = goal?.clone().sub(camera.position).setY(0);
    if (rest && (rest.length() < 0.1 || !step(rest.clampLength(0, 2 * METRES_A_SECOND * seconds)))) goal = undefined;
    camera.setRotationFromEuler(look);
    if (pressed.size || goal) stage.redraw();
  };

  function onKey(event: KeyboardEvent) {
    if (!KEYS[event.code] || (event.type === "keydown" && (event.ctrlKey || event.metaKey))) return;
    event.preventDefault();
    goal = undefined;
    if (event.type === "keydown") pressed.add(event.code);
    else pressed.delete(event.code);
    stage.redraw();
  }

  let last = new Vector2();
  function onDown(event: PointerEvent) {
    canvas.setPointerCapture(event.pointerId);
    [last, travelled] = [new Vector2(event.clientX, event.clientY), 0];
  }

  function onMove(event: PointerEvent) {
    if (!event.buttons || !event.isPrimary) return;
    const move = new Vector2(event.clientX, event.clientY).sub(last);
    last.add(move);
    travelled += move.length();
    look.y += move.x * RADIANS_A_PIXEL;
    look.x = MathUtils.clamp(look.x + move.y * RADIANS_A_PIXEL, -1.2, 1.2);
    stage.redraw();
  }

  function onUp({ offsetX, offsetY }: PointerEvent) {
    if (travelled > TAP_PIXELS) return;
    const ray = new Raycaster();
    ray.setFromCamera(
      new Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight),
      camera,
    );
    goal = ray.intersectObjects(meshesIn(storey()), false)[0]?.point;
    stage.redraw();
  }

  function refresh() {
    const box = new Box3().setFromObject(storey());
    box.getCenter(ceiling.position).setY(storey().position.y + start.ceiling - 0.01);
    box.getSize(ceiling.scale).setY(1);
    camera.position.y = storey().position.y + Math.min(EYE_METRES, start.ceiling - 0.2);
    stage.redraw();
  }

  camera.position.copy(storey().localToWorld(new Vector3(start.place[0], EYE_METRES, start.place[1])));
  // Begin by facing the longest view.
  const views = Array.from({ length: 16 }, (_, n) => (n * Math.PI) / 8);
  const sight = (angle: number) =>
    new Raycaster(camera.position, new Vector3(0, 0, -1).applyAxisAngle(camera.up, angle));
  const depth = (angle: number) => sight(angle).intersectObjects(meshesIn(storey()), false)[0]?.distance ?? 0;
  look.y = views.reduce((best, angle) => (depth(angle) > depth(best) ? angle : best));
  Object.assign(camera, { fov: 70, near: 0.05 }).updateProjectionMatrix();
  stage.scene.add(ceiling);
  refresh();

  const listening = new AbortController();
  const options = { signal: listening.signal };
  canvas.addEventListener("keydown", onKey, options);
  canvas.addEventListener("keyup", onKey, options);
  canvas.addEventListener("blur", () => pressed.clear(), options);
  canvas.addEventListener("pointerdown", onDown, options);
  canvas.addEventListener("pointermove", onMove, options);
  canvas.addEventListener("pointerup", onUp, options);
  canvas.focus();
  return {
    refresh,
    stop() {
      listening.abort();
      stage.onFrame = () => {};
      stage.scene.remove(ceiling);
      ceiling.geometry.dispose();
    },
  };
}
