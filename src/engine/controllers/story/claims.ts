import { busyIn, type Occurrence, type ScriptBeat } from "../../logic/script";
import type { Id } from "../../model/ids";
import { performersOf } from "../../world/event-effects";
import type { EventPlan } from "../../world/event-plan";
import type { Scene } from "../../world/scene";

/**
 * Whom and what a story has taken from the lower controllers. A participant is kept from its first event to its last, so
 * that nobody wanders off for a drink between two beats. A group's members are kept only while an event of the group's runs.
 */
export class Claims {
  private readonly kept = new Set<number>();
  private readonly eventsLeft = new Map<number, number>();
  private readonly borrowed = new Map<Occurrence, Set<number>>();

  constructor(
    private readonly scene: Scene,
    beats: ScriptBeat[],
  ) {
    this.revise([], beats);
  }

  /** Some beats that were to come have given way to others. */
  revise(dropped: ScriptBeat[], added: ScriptBeat[]): void {
    const count = (beats: ScriptBeat[], change: number): void => {
      for (const entity of beats.flatMap(({ events }) => events.flatMap(busyIn)))
        this.eventsLeft.set(entity, (this.eventsLeft.get(entity) ?? 0) + change);
    };
    count(dropped, -1);
    count(added, 1);
    for (const entity of this.kept) if (!this.awaits(entity)) this.kept.delete(entity);
  }

  take(plan: EventPlan): void {
    const { event } = plan;
    for (const entity of busyIn(event)) this.kept.add(entity);
    this.borrowed.set(event, new Set(performersOf(this.scene, plan)));
  }

  giveBack(event: Occurrence): void {
    this.borrowed.delete(event);
    for (const entity of busyIn(event)) {
      const left = (this.eventsLeft.get(entity) ?? 1) - 1;
      this.eventsLeft.set(entity, left);
      if (left === 0) this.kept.delete(entity);
    }
  }

  /** The ids of those whom it keeps between their events. */
  save(): Id[] {
    return Array.from(this.kept, (entity) => this.scene.world.entities[entity].id).sort();
  }

  restore(ids: Id[]): void {
    for (const { index } of ids.flatMap((id) => this.scene.world.entityById.get(id) ?? []))
      if (this.awaits(index)) this.kept.add(index);
  }

  /** Whether an event that has not ended will make it busy. */
  awaits(entity: number): boolean {
    return (this.eventsLeft.get(entity) ?? 0) > 0;
  }

  has(entity: number): boolean {
    if (this.kept.has(entity)) return true;
    for (const performers of this.borrowed.values()) if (performers.has(entity)) return true;
    return false;
  }
}
