import { Color, DirectionalLight, Group, HemisphereLight, MathUtils } from "three";
import { type Lighting, type Point, USUAL_LIGHTING } from "../engine/model/project";

/** Night is lit as a stage would light it: blue, and still readable. */
const NIGHT = { sky: "#a9baf5", glow: 1.45, sun: "#cdd9ff", strength: 1, backdrop: "#232a45" };
const DAY = { sky: "#ffffff", glow: 1.95, sun: "#fff4e2", strength: 1.45, backdrop: "#cfe0ee" };

const SKIES = [
  { hour: 0, ...NIGHT },
  { hour: 4.5, ...NIGHT },
  { hour: 6.5, sky: "#f3d5d0", glow: 1.5, sun: "#ffb27a", strength: 1.5, backdrop: "#e8c3b0" },
  { hour: 10, ...DAY },
  { hour: 15, ...DAY },
  { hour: 18.5, sky: "#e6dcec", glow: 1.6, sun: "#ffb877", strength: 1.6, backdrop: "#8f7391" },
  { hour: 20.5, ...NIGHT },
  { hour: 24, ...NIGHT },
];

export class Lights {
  private readonly sky = new HemisphereLight("#ffffff", "#d2cbc2");
  private readonly sun = Object.assign(new DirectionalLight(), { castShadow: true });
  /** The colour of the sky beyond the world. */
  readonly backdrop = new Color();
  readonly group = new Group().add(this.sky, this.sun, this.sun.target);

  constructor() {
    Object.assign(this.sun.shadow, { radius: 2.5, intensity: 0.75 }).mapSize.set(1024, 1024);
  }

  /** Lights everything within `reach` of a point. */
  show(lighting: Partial<Lighting> | undefined, [x, z]: Point, reach: number): void {
    const { sky, sun } = this;
    const { hour, brightness } = { ...USUAL_LIGHTING, ...lighting };
    const next = Math.max(
      1,
      SKIES.findIndex((each) => each.hour >= hour),
    );
    const from = SKIES[next - 1];
    const to = SKIES[next];
    const share = MathUtils.inverseLerp(from.hour, to.hour, hour);
    sky.color.set(from.sky).lerp(new Color(to.sky), share);
    this.backdrop.set(from.backdrop).lerp(new Color(to.backdrop), share);
    sun.color.set(from.sun).lerp(new Color(to.sun), share);
    sky.intensity = MathUtils.lerp(from.glow, to.glow, share) * brightness;
    sun.intensity = MathUtils.lerp(from.strength, to.strength, share) * brightness;
    // The sun crosses from east to west, and the moon comes back.
    const angle = ((hour - 11.5) / 12) * Math.PI;
    sun.position.set(
      x - Math.sin(angle) * reach * 1.5,
      reach * (0.9 + 0.75 * Math.abs(Math.cos(angle))),
      z + reach * 0.7,
    );
    sun.target.position.set(x, 0, z);
    Object.assign(sun.shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: 1,
      far: reach * 4,
    }).updateProjectionMatrix();
  }

  dispose(): void {
    this.sun.dispose();
  }
}
