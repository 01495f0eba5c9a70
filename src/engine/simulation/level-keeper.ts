/** Keeps each copy's levels up to date with the observers and the controllers, and tells whoever a switch concerns. */
import type { Agents } from "../controllers/goals/agents";
import { Focus, type Watched } from "../detail/focus";
import type { Membrane } from "../detail/membrane";
import type { Viewing } from "../detail/observability";
import type { SwitchLog } from "../detail/switch-log";
import type { Demand, Switch } from "../detail/switcher";
import type { World } from "../logic/world";
import { inherited } from "../model/kinds";
import type { Segment } from "../space/geometry";
import { edgesOfBox, occludersOf } from "../space/sight";
import type { Tiling } from "../space/tiling";
import { Agenda, type Calendar } from "../world/calendar";
import type { RunningWorld } from "../world/running-world";

export class LevelKeeper implements Watched {
  readonly focus: Focus;

  /** By copy. */
  readonly copies: RunningWorld[] = [];
  /** These come with the background. */
  agents?: Agents;
  log?: SwitchLog;
  private readonly dwelling: Agenda;
  private readonly reshaping: Agenda;
  private readonly occluding: { entity: number; size: [number, number] }[];

  /** With `fixed`, every area has that level, whoever looks. */
  constructor(
    private readonly world: World,
    private readonly calendar: Calendar,
    membrane: Membrane,
    tiling: Tiling | undefined,
    viewing: Viewing,
    fixed?: number,
  ) {
    this.focus = new Focus(membrane, tiling, this, viewing, fixed);

    this.dwelling = new Agenda(calendar, "dwell", () => this.look());
    this.reshaping = new Agenda(calendar, "reshape", (copy) => this.reshape(copy));
    this.occluding = world.entities.flatMap(({ index, object }) => {
      const size = object && inherited(world.source.kinds, object.kind, "occludes");
      return size ? { entity: index, size } : [];
    });
  }

  look(): void {
    this.dwelling.by(this.focus.look(this.calendar.time));
  }

  watch(changes: Partial<Viewing>): void {
    this.focus.watch(changes);
    this.agents?.newSlice();
    this.look();
  }

  /** What is demanded in a copy has changed. Unless `atOnce`, the levels wait until it is nobody's turn. */
  review(copy: number, atOnce: boolean): void {
    if (!atOnce) return this.reshaping.by(this.calendar.time, copy);
    if (copy > 0) return this.reshape(copy);
    this.focus.touch(copy);
    this.look();
  }

  private reshape(copy: number): void {
    if (copy >= this.copies.length) return;
    this.focus.touch(copy);
    this.focus.show(copy);
  }

  /** The outlines of the objects that block the view. */
  blocks(): Segment[] {
    return this.occluding.flatMap(({ entity, size }) => {
      const { position, heading } = this.copies[0].bodies.all[entity];
      return position ? edgesOfBox(size, heading, position) : [];
    });
  }

  scene(): Segment[] {
    return [...occludersOf(this.world.space, this.copies[0].openDoorways()), ...this.blocks()];
  }

  demands(copy: number): Demand[] {
    return this.copies[copy].control.controllers.flatMap(
      (controller) => controller.demands?.(this.focus.settings) ?? [],
    );
  }

  ceilings(copy: number): [area: number, level: number][] {
    if (copy > 0 || !this.agents) return [];
    this.agents.refine();
    return this.agents.ceilings();
  }

  switched(copy: number, switches: Switch[], ceilings: [area: number, level: number][]): void {
    const { executor, control, levels, time, membrane } = this.copies[copy];
    executor.version++;
    if (copy === 0 && time > 0) this.log?.note(time, switches, levels, membrane.heads, ceilings);
    for (const activity of [...executor.planned.values()]) executor.restage(activity);
    for (const controller of control.controllers) controller.switched?.(switches);
  }
}
