import {
  Box3,
  Color,
  DirectionalLight,
  HemisphereLight,
  MathUtils,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
  type Group,
  type Mesh,
} from "three";

import type { Storey } from "./glb";
import { DETAILS, meshesIn, Workshop } from "./meshes";
import { SUN } from "./shade";

const BACKGROUND = "#f1f0ec";
/** From further off, the lines along the edges run together into a smudge, and shade and small faces cover a pixel or two. */
const DETAILS_PIXELS_A_METRE = 10;

/** The renderer, the light and the model. It draws only when something has changed. */
export class Stage {
  readonly camera = new PerspectiveCamera(35, 1, 0.05, 2000);
  readonly scene = new Scene();
  /** Around the storeys that are shown. */
  readonly bounds = new Box3();
  readonly canvas: HTMLCanvasElement;
  storeys: { group: Group; ceiling: number; addDetails: () => void }[] = [];
  onFrame = (_seconds: number) => {};
  #frame = 0;
  #lastFrameAt = 0;
  readonly #renderer: WebGLRenderer;
  readonly #workshop = new Workshop();

  /** Throws where there is no WebGL. */
  constructor(canvas: HTMLCanvasElement) {
    this.canvas = canvas;
    this.#renderer = new WebGLRenderer({ canvas, antialias: true, stencil: true });
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    const sun = new DirectionalLight("#fffaf2", 0.9);
    sun.position.copy(SUN);
    this.scene.background = new Color(BACKGROUND);
    this.scene.add(new HemisphereLight("#ffffff", "#f1ede6", 2.5), sun);
  }

  load(storeys: Storey[]) {
    this.#clear();
    this.storeys = storeys.map((storey, level) => ({
      ceiling: storey.ceiling,
      ...this.#workshop.build(storey, level),
    }));
    for (const { group } of this.storeys) this.scene.add(group);
    this.scene.updateMatrixWorld();
  }

  showUpTo(highest: number) {
    this.bounds.makeEmpty();
    for (const [index, { group }] of this.storeys.entries()) {
      group.visible = index <= highest;
      if (group.visible) for (const mesh of meshesIn(group)) this.bounds.expandByObject(mesh);
    }
    this.redraw();
  }

  resize(width: number, height: number) {
    this.#renderer.setSize(width, height, false);
    this.camera.aspect = width / height || 1;
    this.camera.updateProjectionMatrix();
    this.redraw();
  }

  redraw = () => {
    this.#frame ||= requestAnimationFrame((now) => {
      this.#frame = 0;
      this.onFrame(Math.min(now - this.#lastFrameAt, 100) / 1000);
      this.#lastFrameAt = now;
      const isNear = this.#pixelsAMetre() > DETAILS_PIXELS_A_METRE;
      this.camera.layers[isNear ? "enable" : "disable"](DETAILS);
      for (const { group, addDetails } of this.storeys) if (isNear && group.visible) addDetails();
      this.#renderer.render(this.scene, this.camera);
    });
  };

  dispose() {
    cancelAnimationFrame(this.#frame);
    this.#clear();
    this.#workshop.dispose();
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }

  /** At the nearest point of the model. */
  #pixelsAMetre() {
    const { fov, position } = this.camera;
    return (
      this.canvas.clientHeight / (2 * Math.tan(MathUtils.degToRad(fov / 2)) * this.bounds.distanceToPoint(position))
    );
  }

  #clear() {
    for (const { group } of this.storeys) {
      for (const part of group.removeFromParent().children) (part as Mesh).geometry.dispose();
    }
  }
}
