import {
  Box3,
  Color,
  DirectionalLight,
  EdgesGeometry,
  Float32BufferAttribute,
  Group,
  HemisphereLight,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  ShadowMaterial,
  Sphere,
  WebGLRenderer,
  type Material,
  type Object3D,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const BACKGROUND = "#f1f0ec";
const CUT = [0.05, 0.06, 0.075];
const CREASE_DEGREES = 30;

/** The renderer, the light and the model. It draws only when something has changed. */
export class Stage {
  readonly camera = new PerspectiveCamera(35, 1, 0.05, 2000);
  readonly scene = new Scene();
  /** Around the storeys that are shown. */
  readonly bounds = new Box3();
  onFrame = (_seconds: number) => {};
  #model: Object3D = new Group();
  #frame = 0;
  #lastFrameAt = 0;
  readonly #renderer: WebGLRenderer;
  readonly #sun = new DirectionalLight("#fffaf2", 0.9);
  readonly #ground = new Mesh(new PlaneGeometry().rotateX(-Math.PI / 2), new ShadowMaterial({ opacity: 0.12 }));
  readonly #edges = new LineBasicMaterial({ color: "#3b4450", transparent: true, opacity: 0.3 });

  /** Throws where there is no WebGL. */
  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    Object.assign(this.#renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.#sun.castShadow = this.#ground.receiveShadow = true;
    Object.assign(this.#sun.shadow, { radius: 4, normalBias: 0.04 });
    this.#sun.shadow.mapSize.setScalar(1024);
    this.scene.background = new Color(BACKGROUND);
    this.scene.add(new HemisphereLight("#ffffff", "#f1ede6", 2.5), this.#sun, this.#sun.target, this.#ground);
  }

  storey = (index: number) => this.#model.getObjectByName(`floor-${index + 1}`);

  async load(glb: ArrayBuffer) {
    const { scene: model } = await new GLTFLoader().parseAsync(glb, "");
    for (const mesh of meshesIn(model)) {
      const material = mesh.material as Material;
      mesh.castShadow = mesh.receiveShadow = !material.transparent;
      Object.assign(material, { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 });
      if (material.name === "wall") darkenTop(mesh);
      // Finding edges is slow, and most meshes are as they were.
      const former = this.#model.getObjectByName(mesh.name) as Mesh | undefined;
      mesh.add(
        former && isSameShape(former, mesh)
          ? former.children[0]!
          : new LineSegments(new EdgesGeometry(mesh.geometry, CREASE_DEGREES), this.#edges),
      );
    }
    const old = this.#model;
    this.scene.remove(old).add((this.#model = model));
    // After the next frame, so that the shaders that both use are not compiled again.
    requestAnimationFrame(() => requestAnimationFrame(() => dispose(old)));
  }

  showStoreys(isShown: (index: number) => boolean) {
    this.bounds.makeEmpty();
    for (let index = 0, storey; (storey = this.storey(index)); index++) {
      storey.visible = isShown(index);
      if (storey.visible) this.bounds.expandByObject(storey);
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
    dispose(this.#model);
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }
}

export function meshesIn(object: Object3D) {
  return object.getObjectsByProperty("isMesh", true) as Mesh[];
}

function isSameShape(...meshes: [Mesh, Mesh]) {
  const [a, b] = meshes.map(({ geometry }) => geometry.getAttribute("position").array as Float32Array);
  return a!.length === b!.length && a!.every((value, index) => value === b![index]);
}

/** Shows the walls as cut through, so that the plan can be read from above. */
function darkenTop({ geometry, material }: Mesh) {
  const [places, normals] = [geometry.getAttribute("position"), geometry.getAttribute("normal")];
  const top = geometry.boundingBox!.max.y - 1e-3;
  const shades = Array.from({ length: places.count }, (_, n) =>
    normals.getY(n) > 0.9 && places.getY(n) > top ? CUT : [1, 1, 1],
  );
  geometry.setAttribute("color", new Float32BufferAttribute(shades.flat(), 3));
  (material as Material).vertexColors = true;
}

function dispose(model: Object3D) {
  for (const mesh of meshesIn(model)) {
    for (const part of [mesh, ...mesh.children]) (part as Mesh).geometry.dispose();
    (mesh.material as Material).dispose();
  }
}
