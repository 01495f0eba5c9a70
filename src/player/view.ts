/** The 3D picture, with a camera that keeps up with the story and that the player can turn. */
import { PCFShadowMap, PerspectiveCamera, Plane, Raycaster, Scene, Vector2, Vector3, WebGLRenderer } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { World } from "../engine/logic/world";
import type { Lighting, Point } from "../engine/model/project";
import type { Frame } from "../engine/simulation/frame";
import { between, boundsOf } from "../engine/space/geometry";
import { Diorama } from "../scenery/diorama";

const LENS = 30;
const CHEST = 1.1;
const GROUND = new Plane(new Vector3(0, 1, 0));
const SLOW_SECONDS = 0.06;
/** After this many slow frames in a row, it is drawn with fewer pixels. */
const PATIENCE = 6;
const LEAST_SHARPNESS = 0.5;

export class View {
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(LENS, 1, 1, 600);
  private readonly controls: OrbitControls;
  private diorama?: Diorama;
  private slowFrames = 0;
  private hasSettled = false;

  /** Throws where there is no WebGL. */
  constructor(private readonly canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.setPixelRatio(Math.min(2, devicePixelRatio));
    Object.assign(this.renderer.shadowMap, { enabled: true, type: PCFShadowMap });
    this.camera.position.set(0, 20, 18);
    this.controls = Object.assign(new OrbitControls(this.camera, canvas), {
      enablePan: false,
      maxPolarAngle: 1.35,
      minDistance: 6,
      maxDistance: 200,
    });
  }

  private follow(points: Point[], seconds: number): void {
    if (points.length === 0) return;
    const { min, max } = boundsOf(points);
    const [x, z] = between(min, max, 0.5);
    const { target } = this.controls;
    const share =
      this.hasSettled && !matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 - Math.exp(-seconds * 2.5) : 1;
    const step = new Vector3(x, CHEST, z).sub(target).multiplyScalar(share);
    target.add(step);
    this.camera.position.add(step);
    this.controls.update();
    this.hasSettled = true;
  }

  draw(world: World, frame: Frame, subjects: Point[], lighting: Partial<Lighting> | undefined, seconds: number): void {
    const { renderer, camera, canvas, scene } = this;
    if (this.diorama?.setting !== world) {
      this.diorama?.dispose();
      this.diorama = new Diorama(world);
      scene.clear().add(this.diorama.group).background = this.diorama.lights.backdrop;
    }
    this.slowFrames = seconds > SLOW_SECONDS ? this.slowFrames + 1 : 0;
    if (this.slowFrames === PATIENCE && renderer.getPixelRatio() > LEAST_SHARPNESS) {
      renderer.setPixelRatio(Math.max(LEAST_SHARPNESS, renderer.getPixelRatio() * 0.7));
      this.slowFrames = 0;
    }
    const { clientWidth: width, clientHeight: height } = canvas;
    if (!renderer.getSize(new Vector2()).equals(new Vector2(width, height))) {
      renderer.setSize(width, height, false);
      Object.assign(camera, { aspect: width / height }).updateProjectionMatrix();
    }
    this.follow(subjects, seconds);
    this.diorama.show(frame, { eye: camera.position.toArray(), target: this.controls.target.toArray() }, 1, lighting);
    renderer.render(scene, camera);
  }

  pick({ offsetX, offsetY }: MouseEvent): { entity?: number; ground?: Point } {
    const caster = new Raycaster();
    const { diorama, canvas } = this;
    caster.setFromCamera(
      new Vector2((offsetX / canvas.clientWidth) * 2 - 1, 1 - (offsetY / canvas.clientHeight) * 2),
      this.camera,
    );
    const hits = diorama ? caster.intersectObject(diorama.group) : [];
    const ground = caster.ray.intersectPlane(GROUND, new Vector3());
    return {
      entity: hits.map((hit) => diorama?.entityAt(hit)).find((each) => each !== undefined),
      ground: ground ? [ground.x, ground.z] : undefined,
    };
  }
}
