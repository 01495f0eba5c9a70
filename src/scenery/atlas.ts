/** The copies of a repeated world from afar: each is one picture of its plan, and each person a dot. */
import {
  BufferAttribute,
  BufferGeometry,
  CanvasTexture,
  Color,
  Group,
  InstancedMesh,
  Matrix4,
  MeshLambertMaterial,
  PlaneGeometry,
  Points,
  PointsMaterial,
  SRGBColorSpace,
} from "three";
import type { Setting } from "../engine/logic/world";
import { between } from "../engine/space/geometry";
import { GAP_METRES, type Tiling } from "../engine/space/tiling";
import { COARSE, COUNTRY, washAt } from "./diorama";
import { PLAIN_FLOOR } from "./floors";
import { fullLook } from "./looks";

const PLAN_PIXELS = 1024;
const DOT_HEIGHT = 1.2;
const NOWHERE = -1e9;

function planOf({ space }: Setting, { bounds: { min }, step }: Tiling): CanvasTexture<OffscreenCanvas> {
  const canvas = new OffscreenCanvas(PLAN_PIXELS, PLAN_PIXELS);
  const context = canvas.getContext("2d");
  if (context) {
    context.fillStyle = COUNTRY;
    context.fillRect(0, 0, PLAN_PIXELS, PLAN_PIXELS);
    context.scale(PLAN_PIXELS / step[0], PLAN_PIXELS / step[1]);
    context.translate(GAP_METRES / 2, GAP_METRES / 2);
    for (const { area } of space.places.toSorted((a, b) => a.depth - b.depth)) {
      context.fillStyle = new Color(area.color ?? PLAIN_FLOOR).lerp(new Color(COARSE), washAt(1, 2, true)).getStyle();
      context.beginPath();
      for (const [x, z] of area.outline) context.lineTo(x - min[0], z - min[1]);
      context.fill();
    }
  }
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 4 });
}

export class Atlas {
  readonly group = new Group();
  private readonly plans: InstancedMesh<PlaneGeometry, MeshLambertMaterial>;
  private readonly dots: Points<BufferGeometry, PointsMaterial>;
  private readonly positions: BufferAttribute;
  private omitted = -1;

  /** `people` are those of one copy, by rank. */
  constructor(
    setting: Setting,
    readonly tiling: Tiling,
    private readonly people: number[],
  ) {
    const {
      count,
      bounds: { min, max },
    } = tiling;
    const [x, z] = between(min, max, 0.5);
    const plane = new PlaneGeometry(...tiling.step).rotateX(-Math.PI / 2).translate(x, 0, z);
    this.plans = new InstancedMesh(plane, new MeshLambertMaterial({ map: planOf(setting, tiling) }), count);
    for (let copy = 0; copy < count; copy++) this.lay(copy, true);
    const { entities, source } = setting;
    const own = people.flatMap((each) =>
      new Color(fullLook(source.kinds, entities[each].id, entities[each].object).color).toArray(),
    );
    const colors = new Float32Array(own.length * count).map((_, i) => own[i % own.length]);
    this.positions = new BufferAttribute(new Float32Array(colors.length).fill(NOWHERE), 3);
    const geometry = new BufferGeometry()
      .setAttribute("position", this.positions)
      .setAttribute("color", new BufferAttribute(colors, 3));
    this.dots = new Points(
      geometry,
      new PointsMaterial({ vertexColors: true, sizeAttenuation: false, depthTest: false }),
    );
    for (const part of [this.plans, this.dots]) this.group.add(Object.assign(part, { frustumCulled: false }));
  }

  private lay(copy: number, isShown: boolean): void {
    const [x, z] = this.tiling.offsetOf(copy);
    this.plans.setMatrixAt(copy, new Matrix4().setPosition(x, isShown ? 0 : NOWHERE, z));
    this.plans.instanceMatrix.needsUpdate = true;
  }

  /** Leaves out a copy that is being drawn in the round, or with -1, none. */
  show(omitted: number, pixelsPerMetre: number): void {
    this.dots.material.size = Math.min(5, pixelsPerMetre * 1.2 + 1.3);
    if (omitted === this.omitted) return;
    if (this.omitted >= 0) this.lay(this.omitted, true);
    this.omitted = omitted;
    if (omitted < 0) return;
    this.lay(omitted, false);
    this.place([omitted], new Float32Array(this.people.length * 2).fill(NaN));
  }

  /** `dots` has east and south for each person of these copies in turn. */
  place(copies: number[], dots: Float32Array): void {
    const { positions } = this;
    const each = this.people.length;
    for (const [i, copy] of copies.entries()) {
      for (let rank = 0; rank < each; rank++) {
        const x = dots[(i * each + rank) * 2];
        const z = dots[(i * each + rank) * 2 + 1];
        if (Number.isNaN(x) || copy === this.omitted) positions.setY(copy * each + rank, NOWHERE);
        else positions.setXYZ(copy * each + rank, x, DOT_HEIGHT, z);
      }
    }
    positions.needsUpdate = true;
  }

  dispose(): void {
    const { plans, dots } = this;
    for (const part of [plans.material.map, plans.material, plans.geometry, plans, dots.material, dots.geometry])
      part?.dispose();
  }
}
