import {
  Box3,
  Color,
  DirectionalLight,
  HemisphereLight,
  Mesh,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  ShadowMaterial,
  Sphere,
  WebGLRenderer,
  type Group,
} from "three";

import type { Storey } from "./glb";
import { meshesIn, Workshop } from "./meshes";

const BACKGROUND = "#f1f0ec";

/** The renderer, the light and the model. It draws only when something has changed. */
export class Stage {
  readonly camera = new PerspectiveCamera(35, 1, 0.05, 2000);
  readonly scene = new Scene();
  /** Around the storeys that are shown. */
  readonly bounds = new Box3();
  readonly canvas: HTMLCanvasElement;
  storeys: { group: Group; ceiling: number }[] = [];
  onFrame = (_seconds: number) => {};
  #frame = 0;
  #lastFrameAt = 0;
  readonly #renderer: WebGLRenderer;
  readonly #sun = new DirectionalLight("#fffaf2", 0.9);
  readonly #ground = new Mesh(new PlaneGeometry().rotateX(-Math.PI / 2), new ShadowMaterial({ opacity: 0.12 }));
  readonly #workshop = new Workshop();

  /** Throws where there is no WebGL. */
  constructor(canvas: HTMLCanvasElement) {
    this.canvas = canvas;
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    Object.assign(this.#renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.#sun.castShadow = this.#ground.receiveShadow = true;
    this.#sun.shadow.radius = 4;
    this.#sun.shadow.mapSize.setScalar(1024);
    this.scene.background = new Color(BACKGROUND);
    this.scene.add(new HemisphereLight("#ffffff", "#f1ede6", 2.5), this.#sun, this.#sun.target, this.#ground);
  }

  load(storeys: Storey[]) {
    this.#clear();
    this.storeys = storeys.map((storey) => ({ ceiling: storey.ceiling, group: this.#workshop.build(storey) }));
    for (const { group } of this.storeys) this.scene.add(group);
    this.scene.updateMatrixWorld();
  }

  showUpTo(highest: number) {
    this.bounds.makeEmpty();
    for (const [index, { group }] of this.storeys.entries()) {
      group.visible = index <= highest;
      if (group.visible) for (const mesh of meshesIn(group)) this.bounds.expandByObject(mesh);
    }
    const { center, radius } = this.bounds.getBoundingSphere(new Sphere());
    const reach = Math.max(radius, 1);
    this.#sun.target.position.copy(center);
    this.#sun.position.set(-0.7, 2, 0.9).multiplyScalar(reach).add(center);
    Object.assign(this.#sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 5 * reach });
    this.#sun.shadow.camera.updateProjectionMatrix();
    this.#ground.position.set(center.x, this.bounds.isEmpty() ? 0 : this.bounds.min.y, center.z);
    this.#ground.scale.setScalar(3 * reach);
    this.#renderer.shadowMap.needsUpdate = true;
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

  #clear() {
    for (const { group } of this.storeys) {
      for (const part of group.removeFromParent().children) (part as Mesh).geometry.dispose();
    }
  }
}
