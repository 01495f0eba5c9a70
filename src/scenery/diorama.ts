/** A whole world on its base, as one frame of the simulation has it. The preview, the stills and the video all show this. */
import {
  BoxGeometry,
  Group,
  type Intersection,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PlaneGeometry,
} from "three";
import type { Setting } from "../engine/logic/world";
import type { Lighting, Point } from "../engine/model/project";
import type { Occluder } from "../engine/model/viewing";
import type { Frame } from "../engine/simulation/frame";
import { between, boundsOf, distance } from "../engine/space/geometry";
import { GAP_METRES } from "../engine/space/tiling";
import { Batch, disposeMesh, type Triple } from "./batch";
import type { Sight } from "./cutaway";
import { Floors } from "./floors";
import { FOG } from "./fog";
import { Lights } from "./lights";
import { Painter } from "./painter";
import { Puppets } from "./puppets";

const BASE = "#4b505c";
export const COARSE = "#565c69";
export const COUNTRY = "#6f8a68";
const SHADOW_REACH = 12;

/** How much of its colour a floor loses. Most of a town is at the lowest level, and still has to read as a map. */
export const washAt = (level: number, topLevel: number, isTown: boolean): number =>
  topLevel > 1 ? (Math.max(0, topLevel - level) / (topLevel - 1)) ** 2 * (isTown ? 0.4 : 0.88) : 0;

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
  /** A town lies in open country instead, which its copies share. */
  private readonly country = new Mesh(
    new PlaneGeometry().rotateX(-Math.PI / 2),
    new MeshLambertMaterial({ color: COUNTRY, polygonOffset: true, polygonOffsetFactor: 2, polygonOffsetUnits: 4 }),
  );
  private readonly puppets = new Puppets();
  readonly group = new Group().add(
    this.batch.group,
    this.puppets.group,
    this.floors.group,
    this.lights.group,
    this.base,
    this.country,
  );
  private readonly painter: Painter;
  private readonly isMap: boolean;
  private readonly whole: { centre: Point; reach: number };

  constructor(readonly setting: Setting) {
    const { min, max } = boundsOf(extentOf(setting));
    const centre = between(min, max, 0.5);
    const margin = setting.space.places.length > 0 ? 0.6 : 4;
    this.base.position.set(centre[0], -0.33, centre[1]);
    this.base.scale.set(max[0] - min[0] + margin, 0.6, max[1] - min[1] + margin);
    this.country.position.set(centre[0], -0.02, centre[1]);
    this.country.scale.set(max[0] - min[0] + GAP_METRES, 1, max[1] - min[1] + GAP_METRES);
    this.whole = { centre, reach: distance(min, max) / 2 + 2 };
    this.isMap = setting.space.places.some(({ area }) => area.tile);
    if (this.isMap) this.country.material.color.set(FOG);
    this.painter = new Painter(setting, this.batch, this.puppets);
  }

  /** Floors lose their colour as their level falls from the top. From close by, shadows are sharp there and absent far off. */
  show(
    frame: Frame,
    seen: Sight,
    topLevel: number,
    lighting: Partial<Lighting> | undefined,
    occluders: Occluder[] = [],
  ): void {
    const [east, south] = frame.offset;
    const [eye, target] = [seen.eye, seen.target].map(([x, y, z]): Triple => [x - east, y, z - south]);
    this.group.position.set(east, 0, south);
    const away = Math.hypot(...eye.map((value, axis) => value - target[axis]));
    const reach = SHADOW_REACH * 2 ** Math.max(0, Math.ceil(Math.log2(away / (SHADOW_REACH * 2))));
    // Whole metres, so that the shadows' edges do not crawl as the camera tracks.
    const near: Point = [Math.round(target[0]), Math.round(target[2])];
    const focus = reach < this.whole.reach ? { centre: near, reach } : this.whole;
    this.country.visible = frame.hour !== undefined;
    this.base.visible = !this.country.visible;
    this.floors.show(this.setting.space.places, (area) =>
      this.painter.fogged[area]
        ? [FOG, 1]
        : [COARSE, washAt(frame.levels[area], topLevel, this.country.visible || this.isMap)],
    );
    this.lights.show({ ...lighting, ...(frame.hour !== undefined && { hour: frame.hour }) }, focus.centre, focus.reach);
    this.painter.paint(frame, { eye, target }, frame.copy === 0 ? occluders : []);
  }

  entityAt({ object, instanceId = -1 }: Intersection): number | undefined {
    const { entity } = object.userData;
    return typeof entity === "number" ? entity : this.batch.ownerOf(object, instanceId);
  }

  dispose(): void {
    for (const part of [this.batch, this.puppets, this.floors, this.lights]) part.dispose();
    for (const mesh of [this.base, this.country]) disposeMesh(mesh);
  }
}
