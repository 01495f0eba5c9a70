/** A whole world on its base, as one frame of the simulation has it. The preview, the stills and the video all show this. */
import { BoxGeometry, Group, type Intersection, Mesh, MeshBasicMaterial } from "three";
import type { Setting } from "../engine/logic/world";
import type { Lighting, Occluder, Point } from "../engine/model/project";
import type { Frame } from "../engine/simulation/frame";
import { between, boundsOf, distance } from "../engine/space/geometry";
import { Batch } from "./batch";
import type { Sight } from "./cutaway";
import { Floors } from "./floors";
import { Lights } from "./lights";
import { Painter } from "./painter";
import { Puppets } from "./puppets";

const [BASE, COARSE] = ["#4b505c", "#565c69"];
const SHADOW_REACH = 12;

export function extentOf({ space, entities }: Setting): Point[] {
  return [
    ...space.places.flatMap(({ area }) => area.outline),
    ...entities.flatMap(({ object }) => (object?.position ? [object.position] : [])),
  ];
}

export class Diorama {
  private readonly batch = new Batch<number>();
  private readonly floors = new Floors();
  readonly lights = new Lights();
  private readonly base = new Mesh(new BoxGeometry(), new MeshBasicMaterial({ color: BASE }));
  private readonly puppets = new Puppets();
  readonly group = new Group().add(
    this.batch.group,
    this.puppets.group,
    this.floors.group,
    this.lights.group,
    this.base,
  );
  private readonly painter: Painter;
  private readonly whole: { centre: Point; reach: number };

  constructor(readonly setting: Setting) {
    const { min, max } = boundsOf(extentOf(setting));
    const [centre, margin] = [between(min, max, 0.5), setting.space.places.length > 0 ? 0.6 : 4];
    this.base.position.set(centre[0], -0.33, centre[1]);
    this.base.scale.set(max[0] - min[0] + margin, 0.6, max[1] - min[1] + margin);
    this.whole = { centre, reach: distance(min, max) / 2 + 2 };
    this.painter = new Painter(setting, this.batch, this.puppets);
  }

  /** Floors lose their colour as their level falls from the top. From close by, shadows are sharp there and absent far off. */
  show(
    frame: Frame,
    sight: Sight,
    topLevel: number,
    lighting: Partial<Lighting> | undefined,
    occluders: Occluder[] = [],
  ): void {
    const { eye, target } = sight;
    const isClose =
      this.whole.reach > SHADOW_REACH &&
      Math.hypot(...eye.map((value, axis) => value - target[axis])) < SHADOW_REACH * 2;
    // Whole metres, so that the shadows' edges do not crawl as the camera tracks.
    const near: Point = [Math.round(target[0]), Math.round(target[2])];
    const focus = isClose ? { centre: near, reach: SHADOW_REACH } : this.whole;
    const coarseness = (area: number): number => (topLevel > 1 ? (topLevel - frame.levels[area]) / (topLevel - 1) : 0);
    this.floors.show(this.setting.space.places, COARSE, (area) => coarseness(area) ** 2 * 0.88);
    this.lights.show(lighting, focus.centre, focus.reach);
    this.painter.paint(frame, sight, occluders);
  }

  entityAt({ object, instanceId = -1 }: Intersection): number | undefined {
    const { entity } = object.userData;
    return typeof entity === "number" ? entity : this.batch.ownerOf(object, instanceId);
  }

  dispose(): void {
    for (const part of [this.batch, this.puppets, this.floors, this.lights, this.base.geometry, this.base.material])
      part.dispose();
  }
}
