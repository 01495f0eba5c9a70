/** Tells a host what happens: the actions that it is to perform, the activities that it may show, and the story's journal. */
import type * as api from "../api";
import { linesSaid } from "../dialogue/said";
import { capitalise, describeEvent } from "../logic/describe";
import { castOf } from "../logic/script";
import type { World } from "../logic/world";
import type { Entry } from "../play/journal";
import { type Activity, WALK } from "../world/activity";
import type { Performer } from "../world/executor";
import type { RunningWorld } from "../world/running-world";
import { eventFor } from "./projects";

export class Announcer implements Performer {
  readonly happened: api.Happening[] = [];
  /** The actions that are being performed, by their numbers. */
  readonly actions = new Map<number, Activity>();

  constructor(private readonly world: World) {}

  perform(activity: Activity, level: number, { time }: RunningWorld): void {
    const { world } = this;
    const { announcement: id, plan, operator, cast, controller: by, outer, actor } = activity;
    if (!plan) {
      const text = capitalise(describeEvent(world, operator, cast));
      const event = operator === WALK ? undefined : operator.id;
      const who = world.entities[actor].id;
      this.happened.push({
        type: "activity",
        time: time / 1000,
        id,
        by: by as api.Activity["by"],
        who,
        event,
        cast: castOf(world, activity),
        text,
        level,
        within: outer?.announcement || undefined,
      });
      return;
    }
    const lines = linesSaid(world, plan.event, plan.before).map(({ speaker = -1, tags = [], ...line }) => ({
      id: line.id,
      speaker: world.entities[speaker]?.id,
      text: line.text,
      seconds: line.ms / 1000,
      tags: [...tags],
    }));
    const seconds = Math.max(0, plan.end - time) / 1000;
    this.actions.set(id, activity);
    this.happened.push({
      type: "action",
      time: time / 1000,
      id,
      ...eventFor(world, plan.event, plan.before),
      lines,
      seconds,
      level,
    });
  }

  /** An action that has been reported on needs no telling to stop. */
  halt({ announcement: id, plan, report }: Activity, { time }: RunningWorld): void {
    this.actions.delete(id);
    if (!plan || report === "awaited")
      this.happened.push({ type: plan ? "halt" : "activity-end", time: time / 1000, id });
  }

  say({ announcement: activity }: Activity, speaker: number, text: string, ms: number, { time }: RunningWorld): void {
    this.happened.push({
      type: "chatter",
      time: time / 1000,
      activity,
      speaker: this.world.entities[speaker].id,
      text,
      seconds: ms / 1000,
    });
  }

  note({ time, type, text, arc, card, line, speaker, reason }: Entry): void {
    this.happened.push({
      type,
      time: time / 1000,
      text,
      arc,
      card,
      ...(type === "refusal" && { line, speaker, reason }),
    });
  }
}
