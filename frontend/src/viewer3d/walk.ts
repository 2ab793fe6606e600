import { Box3, Euler, MathUtils, Mesh, MeshBasicMaterial, PlaneGeometry, Raycaster, Vector2, Vector3 } from "three";

import { step } from "./collision";
import type { Storey } from "./glb";
import { meshesIn } from "./meshes";
import type { Controls } from "./orbit";
import type { Stage } from "./stage";

const EYE_METRES = 1.55;
const METRES_A_SECOND = 1.8;
const RADIANS_A_SECOND = 1.6;
const RADIANS_A_PIXEL = 0.004;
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

/** Drag to look, and walk by the keys or by tapping where to go. Walls and railings are in the way; doors are not. */
export function walk(stage: Stage, index: number, [x, z]: Storey["start"]): Controls {
  const { camera, canvas } = stage;
  const look = new Euler(-0.12, 0, 0, "YXZ");
  const ceiling = new Mesh(new PlaneGeometry().rotateX(Math.PI / 2), new MeshBasicMaterial({ color: "#f4f2ee" }));
  const pressed = new Set<string>();
  let goal: Vector3 | undefined;
  let travelled = 0;
  const storey = () => stage.storeys[index]?.group ?? stage.scene;
  const move = (by: Vector3) => step(storey(), camera.position, by);

  stage.onFrame = (seconds) => {
    for (const code of pressed) {
      const [right, forward, turn] = KEYS[code]!;
      look.y += turn * RADIANS_A_SECOND * seconds;
      move(new Vector3(right, 0, -forward).applyAxisAngle(camera.up, look.y).multiplyScalar(METRES_A_SECOND * seconds));
    }
    const rest = goal?.clone().sub(camera.position).setY(0);
    if (rest && (rest.length() < 0.1 || !move(rest.clampLength(0, 2 * METRES_A_SECOND * seconds)))) goal = undefined;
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
    const drag = new Vector2(event.clientX, event.clientY).sub(last);
    last.add(drag);
    travelled += drag.length();
    look.y += drag.x * RADIANS_A_PIXEL;
    look.x = MathUtils.clamp(look.x + drag.y * RADIANS_A_PIXEL, -1.2, 1.2);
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
    const height = stage.storeys[index]?.ceiling ?? 0;
    const box = new Box3().setFromObject(storey());
    box.getCenter(ceiling.position).setY(storey().position.y + height - 0.01);
    box.getSize(ceiling.scale).setY(1);
    camera.position.y = storey().position.y + Math.min(EYE_METRES, height - 0.2);
    stage.redraw();
  }

  camera.position.copy(storey().localToWorld(new Vector3(x, EYE_METRES, z)));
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
