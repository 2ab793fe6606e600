import { MathUtils, Sphere, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import type { Stage } from "./stage";

const FIELD_DEGREES = 35;
/** High enough to see over the walls, from the bottom of the page so that it reads like the drawing. */
const VIEWPOINT = new Vector3(0.3, 1.35, 0.85).normalize();

export interface Controls {
  /** After the model or the window has changed. */
  refresh: () => void;
  stop: () => void;
}

/** Keeps the whole model in view until the user takes over. */
export function orbit(stage: Stage): Controls {
  const { camera, canvas, bounds } = stage;
  const controls = new OrbitControls(camera, canvas);
  let isMoved = false;
  controls.maxPolarAngle = Math.PI / 2.05;
  controls.listenToKeyEvents(canvas);
  controls.addEventListener("start", () => void (isMoved = true));
  controls.addEventListener("change", stage.redraw);
  camera.fov = FIELD_DEGREES;
  camera.near = 0.5;
  camera.updateProjectionMatrix();

  function refresh() {
    if (isMoved || bounds.isEmpty()) return;
    const { center, radius } = bounds.getBoundingSphere(new Sphere());
    const half = Math.atan(Math.tan(MathUtils.degToRad(FIELD_DEGREES / 2)) * Math.min(camera.aspect, 1));
    controls.target.copy(center);
    camera.position.copy(center).addScaledVector(VIEWPOINT, radius / Math.sin(half));
    controls.update();
  }

  refresh();
  return { refresh, stop: () => controls.dispose() };
}
