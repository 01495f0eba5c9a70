/** Draws frames into a canvas that is on no page. */
import { PCFShadowMap, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import type { Setting } from "../engine/logic/world";
import type { Ending } from "../engine/model/play";
import type { Lighting } from "../engine/model/project";
import { type Frame, pointOf, type Speech } from "../engine/simulation/frame";
import { headOf } from "./bubbles";
import { Diorama } from "./diorama";
import { aim, type View } from "./director";
import { Lettering } from "./lettering";

/** In pixels. Smaller type cannot be read, however small the picture is. */
const LEAST_LETTER = 11;

export interface Picture {
  width: number;
  height: number;
  /** How high its letters are, as a share of its height. */
  lettering: number;
  lighting?: Partial<Lighting>;
  captions?: Speech[];
  /** It takes the place of all other words. `share` is how much of its time has gone. */
  ending?: { words: Ending; share: number };
}

export class Photographer {
  readonly canvas = new OffscreenCanvas(1, 1);
  private renderer?: WebGLRenderer;
  private lettering?: Lettering;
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
    const { width, height, lighting, captions = [] } = picture;
    const [renderer, diorama] = this.prepare(setting, picture);
    this.camera.aspect = width / height;
    aim(this.camera, view);
    diorama.show(frame, view, 1, lighting);
    renderer.render(this.scene, this.camera);
    const context = this.canvas.getContext("2d");
    if (!context) throw new Error("This browser cannot draw a picture off the page.");
    context.drawImage(renderer.domElement, 0, 0);
    const letter = Math.max(LEAST_LETTER, Math.round(height * picture.lettering));
    if (this.lettering?.letter !== letter) this.lettering = new Lettering(context, letter);
    if (picture.ending) return this.lettering.drawEnding(picture.ending.words, picture.ending.share);
    const speech = frame.speech.map((line) => ({
      ...line,
      head: line.entity === undefined ? undefined : headOf(pointOf(frame, line.entity), this.camera, picture),
    }));
    this.lettering.drawVoices([...captions.map((caption) => ({ ...caption, isCaption: true })), ...speech], frame.time);
  }
}
