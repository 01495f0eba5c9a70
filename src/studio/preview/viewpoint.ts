/** Ties the page's labels and handles to the 3D view: it projects them, and turns pointers into points on the ground. */
import { type Camera, Plane, Raycaster, Vector2, Vector3 } from "three";
import type { Point } from "../../engine/model/project";
import type { Triple } from "./batch";

const GROUND = new Plane(new Vector3(0, 1, 0));

export class Viewpoint {
  private view?: { camera: Camera; canvas: HTMLCanvasElement };
  private readonly anchors = new Map<HTMLElement, () => Triple | undefined>();

  /** Keeps an element over a point in the world until the returned function is called. */
  anchor(element: HTMLElement, where: () => Triple | undefined): () => void {
    this.anchors.set(element, where);
    this.place(element, where());
    return () => this.anchors.delete(element);
  }

  /** Call for each rendered frame. */
  update(camera: Camera, canvas: HTMLCanvasElement): void {
    this.view = { camera, canvas };
    camera.updateMatrixWorld();
    for (const [element, where] of this.anchors) this.place(element, where());
  }

  private place({ style }: HTMLElement, at: Triple | undefined): void {
    const seen = at && this.view && new Vector3(...at).project(this.view.camera);
    style.visibility = seen && seen.z < 1 ? "visible" : "hidden";
    if (seen) style.translate = `${(seen.x * 50 + 50).toFixed(2)}cqw ${(50 - seen.y * 50).toFixed(2)}cqh`;
  }

  /** The ground under a pointer. One that has left the view counts as being at its edge. */
  groundAt({ clientX, clientY }: { clientX: number; clientY: number }): Point | undefined {
    if (!this.view) return undefined;
    const { left, top, width, height } = this.view.canvas.getBoundingClientRect();
    const within = new Vector2(((clientX - left) / width) * 2 - 1, 1 - ((clientY - top) / height) * 2).clampScalar(
      -0.95,
      0.95,
    );
    const caster = new Raycaster();
    caster.setFromCamera(within, this.view.camera);
    const hit = caster.ray.intersectPlane(GROUND, new Vector3());
    return hit ? [hit.x, hit.z] : undefined;
  }
}
