/** All of a running world but its story, as plain data, and back: its state, its levels, its controllers and its calendar. */
import * as v from "valibot";
import type { Focus } from "../detail/focus";
import { UNSEEN } from "../detail/observability";
import type { World } from "../logic/world";
import { LIMITS } from "../model/limits";
import { level, record, text, whole } from "../model/schema-parts";
import type { RunningWorld } from "../world/running-world";
import { number, point, SaveReader, time } from "../world/save-reader";
import { restoreState, saveState } from "../world/saved-state";
import type { Origin, Simulation } from "./simulation";

/** Of each area that is not at rest at level 1: its level, what that comes from, and how well it is seen. */
function saveLevels({ switchers, active }: Focus, copy: number): unknown {
  const { levels, wanted, aims, called, held, foreseen, since, seen, isStale } = switchers[copy];
  const areas = levels.flatMap((_, area) => {
    const row = [levels, wanted, aims, called, held, foreseen].map((list) => list[area]);
    const view = (seen[area] ?? UNSEEN) === UNSEEN ? undefined : seen[area];
    const changed = since[area] > -Infinity ? since[area] : undefined;
    return view || changed !== undefined || row.some((each) => each > 1)
      ? { area, levels: row, since: changed, seen: view }
      : [];
  });
  return { areas, isStale, isActive: active.has(copy) };
}

export function snapshotOf({ levelKeeper, focus, calendar }: Simulation, copies = levelKeeper.copies.length): unknown {
  return {
    observers: focus.viewing.observers,
    isFixed: focus.fixed !== undefined,
    ...focus.lingering?.save(),
    copies: levelKeeper.copies.slice(0, copies).map((running) => ({
      state: saveState(running),
      levels: saveLevels(focus, running.copy),
      controllers: Object.fromEntries(
        running.control.controllers.flatMap((each) => (each.save ? [[each.name, each.save()]] : [])),
      ),
    })),
    calendar: calendar.entries.map(({ time: due, agenda, subject }) => [due, agenda.name, subject]),
  };
}

function schemaFor({ area }: SaveReader) {
  const row = v.object({
    area,
    levels: v.pipe(v.array(level), v.length(6)),
    since: v.optional(time),
    seen: v.optional(v.object({ proximity: number, visibility: number, total: number })),
  });
  const levels = v.object({ areas: v.array(row), isStale: v.boolean(), isActive: v.boolean() });
  return v.object({
    observers: v.optional(
      v.pipe(v.array(v.object({ position: point, heading: number })), v.maxLength(LIMITS.observers)),
    ),
    isFixed: v.optional(v.boolean()),
    copies: v.array(
      v.object({ state: v.unknown(), levels: v.optional(levels), controllers: record(text, v.unknown()) }),
    ),
    calendar: v.array(v.strictTuple([time, text, whole(0)])),
  });
}

type Snapshot = v.InferOutput<ReturnType<typeof schemaFor>>;

function restoreLevels(focus: Focus, copy: number, saved: Snapshot["copies"][number]["levels"]): void {
  const switcher = focus.switchers[copy];
  const { levels, wanted, aims, called, held, foreseen } = switcher;
  if (!saved) return;
  for (const { area, levels: row, since, seen } of saved.areas.filter((each) => each.area >= 0)) {
    for (const [i, list] of [levels, wanted, aims, called, held, foreseen].entries()) list[area] = row[i];
    if (since !== undefined) switcher.since[area] = since;
    if (seen) switcher.seen[area] = seen;
  }
  switcher.isStale = saved.isStale;
  if (saved.isActive) focus.active.add(copy);
}

/** Puts the activities in the order that they began, and tells a host again of those that it can see. */
function announceAgain(running: RunningWorld): void {
  const { executor } = running;
  const { activities, planned, performer } = executor;
  const all = [...activities.values()].sort((a, b) => a.id - b.id);
  const events = [...planned.values()].sort((a, b) => a.id - b.id);
  activities.clear();
  planned.clear();
  for (const activity of all) activities.set(activity.id, activity);
  for (const activity of events) planned.set(activity.plan.event, activity);
  for (const activity of all.flatMap(({ chain }) => chain))
    if (activity.announcement > 0)
      performer?.perform(
        activity,
        activity.plan ? executor.levelOf(activity) : running.levelAt(activity.actor),
        running,
      );
}

/** After an edit, whatever no longer fits is put right. */
function mend(running: RunningWorld): void {
  const { executor, world, bodies } = running;
  const moved = new Set(
    [...executor.planned.values()].flatMap(({ firstBodies = [] }) => firstBodies.map(([entity]) => entity)),
  );
  for (const entity of world.entities.keys()) {
    const { position, holder, area, walk } = bodies.all[entity];
    const isVague = !position && holder === undefined && area >= 0;
    if (!isVague && !moved.has(entity) && !(walk?.areas && running.time < walk.end)) running.settle(entity);
  }
  for (const activity of executor.activities.values()) executor.book(activity);
}

/**
 * `restoreStory` is called once the state is there. With `keepsViewing`, the observers and the mode of detail that the
 * simulation was given count for more than the saved ones. Answers whether the run goes on exactly as it would have.
 */
export function restoreSnapshot(
  simulation: Simulation,
  reader: SaveReader,
  data: unknown,
  keepsViewing: boolean,
  restoreStory?: () => void,
): boolean {
  const { levelKeeper, focus, calendar } = simulation;
  const saved = reader.read(schemaFor(reader), data, "world");
  const copies = levelKeeper.copies.slice(0, saved.copies.length);

  const { observers = focus.viewing.observers } = saved;
  if (!keepsViewing && saved.isFixed === false) focus.unfix();
  const isSeenAlike =
    saved.isFixed === (focus.fixed !== undefined) &&
    (!keepsViewing || JSON.stringify(observers) === JSON.stringify(focus.viewing.observers));
  if (!keepsViewing) focus.watch({ observers });
  for (const running of copies) {
    const { state, levels } = saved.copies[running.copy];
    restoreState(running, reader, state, `world.copies[${running.copy}].state`);
    restoreLevels(focus, running.copy, levels);
  }
  focus.lingering?.restore(reader, data, copies.length);
  restoreStory?.();
  for (const { control, copy } of copies)
    for (const controller of control.controllers) {
      const own = saved.copies[copy].controllers[controller.name];
      if (own !== undefined) controller.restore?.(reader, own);
    }
  const agendas = new Map(calendar.agendas.map((agenda) => [agenda.name, agenda]));
  for (const [due, name, subject] of saved.calendar) {
    const agenda = agendas.get(name);
    const own = agenda?.isByEntity ? reader.renumbered[subject] : subject;
    if (own >= 0) agenda?.set(due, own);
  }
  for (const running of copies) announceAgain(running);
  if (!reader.isEdited && isSeenAlike) return true;
  for (const running of copies) {
    const switcher = focus.switchers[running.copy];
    if (focus.fixed !== undefined) switcher.fix(focus.fixed);
    else if (saved.isFixed) switcher.fix(1);
    switcher.isStale = true;
    if (reader.isEdited) mend(running);
    for (const activity of [...running.executor.planned.values()]) running.executor.restage(activity);
  }
  return false;
}

/** The past for a simulation that goes on from another, in the world as it is after an edit. Its script is not gone on with. */
export function pastOf(earlier: Simulation, world: World): Origin["past"] {
  const data: unknown = JSON.parse(JSON.stringify(snapshotOf(earlier)));
  const reader = new SaveReader(
    world,
    earlier.world.entities.map(({ id }) => id),
    true,
  );
  return { time: earlier.time, restore: (simulation) => restoreSnapshot(simulation, reader, data, true) };
}
