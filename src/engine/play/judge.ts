/** Decides what comes of an interaction, at the moment when it would take effect. */
import { type Playbook, priorityOf, responseTo } from "../interaction/playbook";
import { canGoOn, describeTrouble, lookAhead, type Outlook, type Trouble } from "../interaction/troubles";
import { holds } from "../logic/evaluate";
import { atomKey, type Literal } from "../logic/formula";
import { keepingEvents, type Occurrence } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Id } from "../model/ids";
import type { Response } from "../model/play";
import { type Doings, isDoneBetween } from "../story/achieved";
import type { Flow } from "../story/flow";
import type { Deed } from "../story/interactions";
import type { Thread } from "./thread";

/** In play, looking ahead must be quick. What it misses is repaired when it is met. */
const MOST_WORK = 300_000;

export interface Court {
  readonly playbook: Playbook;
  readonly state: State;
  readonly threads: Thread[];
  readonly doings: Doings;
  /** How often the story has repaired itself after each interaction. */
  readonly mischief: ReadonlyMap<Id, number>;
  mayBegin(flow: Flow): boolean;
}

export interface Harm {
  thread: Thread;
  trouble: Trouble;
  response?: Response;
}

export type Ruling = { harms: Harm[] } | { line: string; why: string; thread: Thread };

/** The events that a thread waits for, whose work some changes have done. */
export const satisfiedBy = (world: World, { awaited }: Thread, before: State, after: State): Occurrence[] =>
  awaited.filter((event) => isDoneBetween(world, event, before, after));

export const outlookOf = (
  world: World,
  thread: Thread,
  state: State,
  doings: Doings,
  queue = thread.position.queue,
): Outlook => lookAhead(world, { ...thread.position, queue }, state, doings, MOST_WORK);

export const troublesOf = (
  world: World,
  thread: Thread,
  state: State,
  doings: Doings,
  queue = thread.position.queue,
): Trouble[] => outlookOf(world, thread, state, doings, queue).troubles;

export function judge(court: Court, deed: Deed, changes: Literal[]): Ruling {
  const { playbook, state, threads, mischief } = court;
  const { world, settings, triggered } = playbook;
  const after = state.copy().apply(changes);
  const doings = new Set([...court.doings, ...changes.map(atomKey)]);
  const begun = triggered.filter((flow) => court.mayBegin(flow) && holds(flow.trigger, [], after));
  const harms: Harm[] = [];
  for (const thread of changes.length > 0 ? threads.filter(({ last }) => last >= 0) : []) {
    const { position } = thread;
    const done = satisfiedBy(world, thread, state, after);
    const queue = keepingEvents(position.queue, (event) => !done.includes(event));
    const troubles = troublesOf(world, thread, after, doings, queue);
    const old = troublesOf(world, thread, state, court.doings);
    const trouble = troubles.find(({ key }) => !old.some((known) => known.key === key));
    const response = trouble && responseTo(world, thread.flow, thread.beat, deed);
    const refuse = (why: string, line = settings.refusal): Ruling => ({ line, why, thread });
    if (trouble && response?.line !== undefined) return refuse(describeTrouble(world, trouble), response.line);
    if (trouble) harms.push({ thread, trouble, response });
    if (response?.ending !== undefined) continue;
    if (trouble && (mischief.get(deed.operator.id) ?? 0) >= settings.repeats)
      return refuse(`the story has put up with it ${settings.repeats} times`);
    // Where the author has an arc for what the player has done, that decides what comes of it.
    if (response?.repair !== undefined || begun.some((flow) => priorityOf(flow) > thread.priority)) continue;
    if (
      !canGoOn(playbook, { ...position, queue }, troubles, after, doings) &&
      canGoOn(playbook, position, old, state, court.doings)
    )
      return refuse(
        trouble
          ? `${describeTrouble(world, trouble)}, and no repair was found`
          : "the story could not have gone on without the player",
      );
  }
  return { harms };
}
