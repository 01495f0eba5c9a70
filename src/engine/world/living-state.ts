/**
 * The state of a world in which people walk by themselves, and weigh what they could do. The area that a walker is in
 * follows from the time: they are stored as at the end of their walk.
 */
import type { Predicate } from "../logic/formula";
import { SENSES } from "../logic/senses";
import type { State } from "../logic/state";
import type { Value } from "../model/facts";
import { distance } from "../space/geometry";
import { legAt } from "./body";
import { DAY_MS, HOUR_MS, WorldState } from "./world-state";

export class LivingState extends WorldState {
  /** The area that the facts have something in, if it is on the move. */
  private areaOnTheWay(entity: number): number | undefined {
    const { bodies, calendar, membrane, levels } = this.around;
    if (bodies.all[entity]?.holder !== undefined || !bodies.all[entity]) return undefined;
    const walk = bodies.walkOf(bodies.baseOf(entity));
    const area = walk?.areas?.[legAt(walk, calendar.time).leg];
    return area === undefined || area < 0 || membrane.isOpen(levels, area) ? area : membrane.floorOf(area);
  }

  override has(predicate: Predicate, args: number[]): boolean {
    const area = predicate === this.location ? this.areaOnTheWay(args[0]) : undefined;
    return area === undefined ? this.stored.has(predicate, args) : area === args[1];
  }

  override occupant(predicate: Predicate, args: number[]): number[] | undefined {
    const area = predicate === this.location && predicate.single === 1 ? this.areaOnTheWay(args[0]) : undefined;
    if (area === undefined) return this.stored.occupant(predicate, args);
    return area < 0 ? undefined : [args[0], area];
  }

  override read(predicate: Predicate, args: number[]): Value {
    return predicate.index < 0 ? this.sense(predicate, args) : super.read(predicate, args);
  }

  private sense(predicate: Predicate, [one, other]: number[]): number {
    const { around } = this;
    if (predicate === SENSES.chance) return around.draw(one);
    if (predicate === SENSES.hour) return ((around.dawn + around.calendar.time) % DAY_MS) / HOUR_MS;
    return distance(around.bodies.positionOf(one), around.bodies.positionOf(other));
  }

  protected override withoutDrives(): State {
    const { location: predicate } = this;
    const state = this.stored.copy();
    if (!predicate?.isApproximate) return state;
    const { bodies, membrane } = this.around;
    for (let entity = 0; entity < bodies.all.length; entity++) {
      const area = this.areaOnTheWay(entity);
      if (area === undefined) continue;
      const end = bodies.all[bodies.baseOf(entity)].area;
      for (const each of end < 0 ? [] : [end, membrane.floorOf(end)])
        state.set({ predicate, args: [entity, each], value: false });
      if (area >= 0) state.set({ predicate, args: [entity, area], value: true });
    }
    return state;
  }
}
