/** Draws frames into a canvas that is on no page. */
import { PCFShadowMap, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from "three";
import type { Setting } from "../engine/logic/world";
import type { Lighting } from "../engine/model/project";
import { type Frame, pointOf } from "../engine/simulation/frame";
import { Diorama } from "./diorama";
import { aim, type View } from "./director";
import { drawBubble, drawCaptions } from "./lettering";

const ABOVE_HEADS = 2.15;

export interface Picture {
  width: number;
  height: number;
  /** How high its letters are, as a share of its height. */
  lettering: number;
  lighting?: Partial<Lighting>;
  captions?: string[];
}

export class Photographer {
  readonly canvas = new OffscreenCanvas(1, 1);
  private renderer?: WebGLRenderer;
  private diorama?: Diorama;
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera();

  private prepare(setting: Setting, { width, height }: Picture): [WebGLRenderer, Diorama] {
    if (!this.renderer || this.renderer.getContext().isContextLost()) {
      this.renderer = new WebGLRenderer({ canvas: new OffscreenCanvas(1, 1), antialias: true });
      Object.assign(this.renderer.shadowMap, { enabled: true, type: PCFShadowMap });
    }
    if (this.diorama?.setting !== setting) {
      this.diorama?.dispose();
      this.diorama = new Diorama(setting);
      this.scene.clear().add(this.diorama.group).background = this.diorama.lights.backdrop;
    }
    const { domElement } = this.renderer;
    if (domElement.width !== width || domElement.height !== height) this.renderer.setSize(width, height, false);
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    return [this.renderer, this.diorama];
  }

  take(setting: Setting, frame: Frame, view: View, picture: Picture): void {
    const { width, height, lettering, lighting, captions = [] } = picture;
    const [renderer, diorama] = this.prepare(setting, picture);
    this.camera.aspect = width / height;
    aim(this.camera, view);
    diorama.show(frame, view, 1, lighting);
    renderer.render(this.scene, this.camera);
    const context = this.canvas.getContext("2d");
    if (!context) throw new Error("This browser cannot draw a picture off the page.");
    context.drawImage(renderer.domElement, 0, 0);
    for (const { entity, text } of frame.speech) {
      const point = pointOf(frame, entity);
      const seen = point && new Vector3(point[0], ABOVE_HEADS, point[1]).project(this.camera);
      if (seen && Math.abs(seen.x) < 1 && seen.z < 1)
        drawBubble(context, text, ((seen.x + 1) / 2) * width, ((1 - seen.y) / 2) * height, height * lettering);
    }
    drawCaptions(context, captions, height * lettering);
  }
}
