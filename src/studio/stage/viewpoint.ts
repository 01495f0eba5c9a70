/** Ties the page's labels and handles to the 3D view: it projects them, and turns pointers into points on the ground. */
import { type Camera, type Intersection, type Object3D, Plane, Raycaster, Vector2, Vector3 } from "three";
import type { Point } from "../../engine/model/project";
import type { Triple } from "../../scenery/batch";
import type { Pointer } from "../ui/drag";

const GROUND = new Plane(new Vector3(0, 1, 0));

export class Viewpoint {
  private view?: { camera: Camera; canvas: HTMLCanvasElement };
  private height = 0;
  private readonly anchors = new Map<HTMLElement, () => Triple | undefined>();
  private readonly placed = new WeakMap<CSSStyleDeclaration, string>();
  private readonly listeners = new Set<() => void>();

  get camera(): Camera | undefined {
    return this.view?.camera;
  }

  /** Calls `listener` for each rendered frame, until the returned function is called. */
  onUpdate(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Keeps an element over a point in the world until the returned function is called. */
  anchor(element: HTMLElement, where: () => Triple | undefined): () => void {
    this.anchors.set(element, where);
    this.place(element, where());
    return () => this.anchors.delete(element);
  }

  /** Call for each rendered frame. */
  update(camera: Camera, canvas: HTMLCanvasElement, height: number): void {
    this.height = height;
    this.view = { camera, canvas };
    camera.updateMatrixWorld();
    for (const listener of this.listeners) listener();
    for (const [element, where] of this.anchors) this.place(element, where());
  }

  private place({ style, classList }: HTMLElement, at: Triple | undefined): void {
    const seen = at && this.view && new Vector3(...at).project(this.view.camera);
    const translate =
      seen && seen.z < 1 ? `${(seen.x * 50 + 50).toFixed(2)}cqw ${(50 - seen.y * 50).toFixed(2)}cqh` : "";
    if (this.placed.get(style) === translate) return;
    this.placed.set(style, translate);
    Object.assign(style, { translate, display: translate ? "" : "none" });
    // Only where it is read, since a custom property restyles all that is inside.
    if (!translate || !classList.contains("kept-inside")) return;
    const [x, y] = translate.split(" ");
    style.setProperty("--anchor-x", x);
    style.setProperty("--anchor-y", y);
  }

  /** How large things look at a point. */
  pixelsPerMetre(at: Triple): number {
    const camera = this.view?.camera;
    if (!camera) return 0;
    return (camera.projectionMatrix.elements[5] * this.height) / 2 / camera.position.distanceTo(new Vector3(...at));
  }

  /** The line of sight through a pointer. One that has left the view counts as being at its edge. */
  private casterAt({ x, y }: Pointer): Raycaster | undefined {
    if (!this.view) return undefined;
    const { left, top, width, height } = this.view.canvas.getBoundingClientRect();
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2(((x - left) / width) * 2 - 1, 1 - ((y - top) / height) * 2).clampScalar(-0.98, 0.98),
      this.view.camera,
    );
    return caster;
  }

  groundAt(pointer: Pointer): Point | undefined {
    const hit = this.casterAt(pointer)?.ray.intersectPlane(GROUND, new Vector3());
    return hit ? [hit.x, hit.z] : undefined;
  }

  /** Nearest first. */
  hitsAt(pointer: Pointer, object: Object3D): Intersection[] {
    return this.casterAt(pointer)?.intersectObject(object) ?? [];
  }

  /** Returns what gives the place in the window of a point on the ground, for as long as the view stays still. */
  projector(): (point: Point) => Pointer {
    const { camera, canvas } = this.view ?? {};
    const { left = 0, top = 0, width = 0, height = 0 } = canvas?.getBoundingClientRect() ?? {};
    return ([x, z]) => {
      const seen = camera ? new Vector3(x, 0, z).project(camera) : new Vector3();
      return { x: left + ((seen.x + 1) / 2) * width, y: top + ((1 - seen.y) / 2) * height };
    };
  }
}
