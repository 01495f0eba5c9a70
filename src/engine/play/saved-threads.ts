/** The arcs that are under way, written down and read back. */
import { playersDeeds } from "../interaction/players-deeds";
import { opening } from "../interaction/troubles";
import { ownInteraction } from "../logic/player";
import { repeated } from "../logic/repetition";
import { reporting } from "../logic/resolve";
import { castOf, DRAFT, eventsIn, type Occurrence, type ScriptBeat } from "../logic/script";
import type { World } from "../logic/world";
import { findCard } from "../model/arcs";
import { lookup } from "../model/ids";
import { InputError, type Problem } from "../model/problem";
import type { Flow, Stop } from "../story/flow";
import { occurrenceOf, readCard } from "../story/read-card";
import type { SaveReader } from "../world/save-reader";
import { restoreEvent, saveActivity } from "../world/saved-activity";
import type { Blackboard } from "./blackboard";
import { tellingOf } from "./narration";
import { patched } from "./patching";
import type { SavedThread } from "./saved-game";
import { Thread } from "./thread";

type SavedEvent = SavedThread["queue"][number]["events"][number];

type PlainFields = Pick<Thread, "deadline" | "repair" | "isAlone" | "isSuspended" | "fitted" | "blocked" | "conflict">;

/** Those that are saved just as they are. */
function plainFieldsOf({
  deadline,
  repair,
  isAlone,
  isSuspended,
  fitted,
  blocked,
  conflict,
}: PlainFields): PlainFields {
  return { deadline, repair, isAlone, isSuspended, fitted, blocked, conflict };
}

export function saveOccurrence(world: World, event: Occurrence): SavedEvent {
  const { operator, card, inserted, folded, endsWith } = event;
  const deeds = [playersDeeds(world).get(operator.id), ownInteraction(world, operator)?.operator];
  return {
    event: operator.id,
    cast: castOf(world, event),
    amounts: operator.amounts,
    times: operator.repeats?.times,
    chosen: event.chosen.map((slot) => operator.roles[slot].id),
    card,
    inserted,
    folded,
    isDeed: deeds.includes(operator.repeats?.once ?? operator) || undefined,
    endsWith,
  };
}

export function saveThread({ running }: Blackboard, thread: Thread): SavedThread {
  const { world, executor } = running;
  const { id, parent, flow, last, stretch, telling } = thread;
  const saveEvent = (event: Occurrence): SavedEvent => {
    const activity = executor.planned.get(event);
    return {
      ...saveOccurrence(world, event),
      isAwaited: telling?.waiting.has(event) || undefined,
      progress: activity && saveActivity(running, activity),
    };
  };
  return {
    arc: id,
    parent: parent?.id,
    queue: thread.position.queue.map((beat) => ({
      id: beat.id,
      until: beat.until && true,
      events: beat.events.map(saveEvent),
    })),
    last: flow.stops[last]?.beat.id,
    stretch,
    kept: telling?.claims?.save() ?? [],
    ways: thread.ways.map((way) => way.id),
    isTold: telling?.status === "running",
    ...plainFieldsOf(thread),
  };
}

function deedOf(world: World, { event, cast, times }: SavedEvent): Pick<Occurrence, "operator" | "cast"> {
  const operator = playersDeeds(world).get(event);
  const entities = operator?.roles.map(({ id }) => world.entityById.get(lookup(cast, id) ?? "")?.index ?? -1) ?? [];
  if (!operator || entities.includes(-1)) throw new InputError(`The player can no longer do "${event}".`);
  return { operator: repeated(operator, times), cast: entities };
}

/** `stops` are those whose ways it may be of. */
export function restoreOccurrence(
  world: World,
  flow: Flow | undefined,
  stops: Stop[],
  saved: SavedEvent,
  lost: Problem[],
): Occurrence | undefined {
  const { chosen = [], card, inserted = false, folded, endsWith, isDeed, event, cast, amounts, times } = saved;
  const silent = eventsIn(
    [flow?.opening, ...stops.flatMap(({ ways }) => ways)].flatMap((way) => way?.steps ?? []),
  ).find((each) => each.card === card);
  if (silent) return { ...silent };
  const writing = flow && !folded ? findCard(flow.arc, card ?? "")?.card : undefined;
  const found = reporting(lost, "threads", () => {
    if (isDeed) return deedOf(world, saved);
    if (writing && event === DRAFT) return readCard(world, writing, flow?.counts);
    const casting = { event, cast, amounts, times };
    return writing?.event === event
      ? readCard(world, { ...writing, ...casting, chosen: undefined }, flow?.counts)
      : occurrenceOf(world, casting);
  });
  const slots = found?.operator.roles.flatMap((role, slot) => (chosen.includes(role.id) ? slot : [])) ?? [];
  return found && { ...found, chosen: slots, card, inserted, folded, endsWith, writing };
}

export function restoreThread(board: Blackboard, reader: SaveReader, saved: SavedThread): Thread | undefined {
  const { playbook, running } = board;
  const flow = saved.arc === playbook.reactions?.id ? playbook.reactions : playbook.flows.get(saved.arc);
  if (!flow) return void reader.lost.add(`The arc "${saved.arc}" is no longer played.`);
  const { stretch = [], ways = [], kept = [] } = saved;
  const thread = Object.assign(new Thread(flow, board.threadOf(saved.parent)), plainFieldsOf(saved), { stretch });
  const lost: Problem[] = [];
  const sources = new Map<Occurrence, SavedEvent>();
  thread.queue = saved.queue.map(({ id, until, events }): ScriptBeat => {
    const stop = flow.stops.find(({ beat }) => beat.id === id);
    return {
      id,
      until: until && stop ? (stop.steps.at(-1)?.until ?? opening(stop).at(0)?.until) : undefined,
      events: events.flatMap((each) => {
        const event = restoreOccurrence(flow.world, flow, stop ? [stop] : [], each, lost);
        if (event) sources.set(event, each);
        return event ?? [];
      }),
    };
  });
  thread.last = flow.stops.findIndex(({ beat }) => beat.id === saved.last);
  thread.ways = flow.stops[thread.last]?.ways.filter(({ id }) => ways.includes(id)) ?? [];
  const goesOn = reader.isEdited ? patched(board, thread, saved, reader) : true;
  if (thread.last < 0 && thread.queue.length > 0)
    throw new InputError(`The arc "${saved.arc}" has beats to come, and its "last" is none of its own.`, "threads");
  for (const { message } of lost) reader.lost.add(message);
  if (!saved.isTold || !goesOn) return thread;
  const telling = (thread.telling = tellingOf(board, thread));
  telling.claims?.restore(kept);
  for (const event of thread.queue.at(0)?.events ?? []) {
    const { isAwaited, progress } = sources.get(event) ?? {};
    if (isAwaited) telling.waiting.add(event);
    if (!progress) continue;
    const { plan } = restoreEvent(running, reader, progress, "story", event);
    telling.claims?.take(plan);
  }
  return thread;
}
