/** The narrative's leaf: takes an arc one step on, by telling what is sure to come next, or by taking a way from there. */
import { type Prompter, Telling } from "../controllers/story/telling";
import { accountOf, captionOf, labelOf } from "../dialogue/said";
import { responseTo } from "../interaction/playbook";
import { withoutNeedlessWalks } from "../interaction/players-deeds";
import { describeTrouble, lookAhead, needsPlayer, opening, positionBy, type Trouble } from "../interaction/troubles";
import { approximateIn } from "../logic/approximate";
import { capitalise, describeEvent, describeFormula } from "../logic/describe";
import { holds, outcomeOf } from "../logic/evaluate";
import type { Formula } from "../logic/formula";
import { isWhereabouts, lifeHelps } from "../logic/passing-time";
import { isPlayersDeed } from "../logic/player";
import { eventsIn, type Occurrence } from "../logic/script";
import type { World } from "../logic/world";
import { isAchieved } from "../story/achieved";
import { openWays, stretchFrom, type Way } from "../story/flow";
import { waitBefore } from "../story/waits";
import { asSentence } from "../writing/sentences";
import { addedIn } from "./arc-repair";
import type { Blackboard } from "./blackboard";
import { authoredIdsIn, type Thread } from "./thread";

/** An arc that takes more steps than this at one moment is going round in a circle. */
const MOST_STEPS_AT_ONCE = 2000;

export function nearTroubleOf({ playbook, state, doings }: Blackboard, { position }: Thread): Trouble | undefined {
  return lookAhead(playbook.world, position, state, doings, 0).troubles.find(({ isNear }) => isNear);
}

/** Whether what fails is something that time or a routine may yet make so. Where the story's own cast is, is not. */
export function awaitsLife(world: World, { fault, beat, line }: Trouble): boolean {
  if (fault.type === "need") return lifeHelps(world, fault.need);
  const until = fault.type === "until" && line.find(({ id, until }) => id === beat && until)?.until;
  return !!until && (lifeHelps(world, until) || [...approximateIn([until])].some((each) => isWhereabouts(world, each)));
}

/** Whether time has undone something that is needed for a deed that it waits for the player to do. */
function hasLapsed({ playbook: { world }, state }: Blackboard, { awaited }: Thread): boolean {
  return awaited.some(({ operator, cast }) =>
    operator.needs.some((need) => lifeHelps(world, { op: "not", of: need }) && !holds(need, [...cast], state)),
  );
}

/** What life may yet bring about is left until its own beat. */
function presentTroubleOf(board: Blackboard, thread: Thread): Trouble | undefined {
  const trouble = nearTroubleOf(board, thread);
  return trouble && awaitsLife(board.playbook.world, trouble) && trouble.beat !== thread.beat ? undefined : trouble;
}

/** What its next beat waits for, while that is not so. */
function waitOf({ playbook, state }: Blackboard, { position }: Thread): Formula | undefined {
  const wait = waitBefore(playbook.world, { steps: position.queue.slice(0, 1) });
  return wait && !holds(wait, [], state) ? wait : undefined;
}

function prompterFor(board: Blackboard, thread: Thread): Prompter {
  const { playbook, running, journal, doings, seen } = board;
  const { world } = playbook;
  const note = (type: "event" | "skip", { card, folded }: Occurrence, text: string): void => {
    if (!folded && text !== "") journal.note({ type, text, arc: thread.id, beat: thread.beat, card });
  };
  return {
    cue(event) {
      if (!isAchieved(world, event, board.state, doings)) return isPlayersDeed(world, event) ? "wait" : undefined;
      note(
        "skip",
        event,
        asSentence(`${captionOf(world, event, running.state)}: that is already so`, world.source.writtenIn),
      );
      return "skip";
    },
    ended(event, before) {
      if (thread.awaited.length === 0) thread.deadline = thread.blocked = undefined;
      if (event.card !== undefined) seen.add(`${thread.id}/${event.card}`);
      note("event", event, event.isSilent ? "" : accountOf(world, event, before));
    },
  };
}

export function tellingOf(board: Blackboard, thread: Thread): Telling {
  return new Telling(thread.queue, board.running, board.sharing, prompterFor(board, thread));
}

function hasWaited(
  { running: { time }, playbook, attended }: Blackboard,
  thread: Thread,
  seconds = playbook.settings.patience,
): boolean {
  thread.deadline ??= time + Math.round(seconds * 1000);
  return time >= thread.deadline && attended !== thread.id;
}

function timeOut({ playbook: { world } }: Blackboard, thread: Thread): void {
  const [{ operator, cast }] = thread.awaited;
  const cause = `The story waited in vain for “${describeEvent(world, operator, cast)}”.`;
  const answer = responseTo(world, thread.flow, thread.beat);
  for (let each: Thread | undefined = thread; each; each = each.parent) each.isAlone = true;
  thread.conflict = {
    need: "repair",
    cause,
    response: answer && thread.flow.arc.responses?.indexOf(answer),
    origin: "waiting",
  };
}

/** Its queue is first fitted to the facts. */
function tell(board: Blackboard, thread: Thread): void {
  const { world } = board.playbook;
  if (!thread.fitted) board.repair.forestall(thread, board.state);
  if (!thread.fitted && thread.repair === undefined && addedIn(thread.queue) > 0) {
    thread.conflict = { need: "shorten", cause: "Things are not as they were planned for.", origin: "telling" };
    return;
  }
  const trouble = thread.fitted === "repaired" ? undefined : presentTroubleOf(board, thread);
  thread.fitted = undefined;
  if (trouble) {
    thread.conflict = { need: "repair", cause: `${capitalise(describeTrouble(world, trouble))}.`, origin: "telling" };
    return;
  }
  const wait = waitOf(board, thread);
  if (wait) return board.block(thread, `The story waits until ${describeFormula(world, wait, [])}.`, true);
  thread.blocked = thread.deadline = undefined;
  thread.telling = tellingOf(board, thread);
}

export function enter(board: Blackboard, thread: Thread, way: Way): void {
  const { playbook, running, journal, state, doings } = board;
  const { world } = playbook;
  const { flow } = thread;
  thread.ways = [];
  thread.deadline = thread.blocked = undefined;
  board.isStale = true;
  if (way.to >= flow.stops.length) {
    for (const event of eventsIn(way.steps))
      running.apply(outcomeOf(event.operator.effects, [], running.state), "story", event);
    if (flow !== playbook.reactions) journal.note({ type: "arc", text: `“${flow.arc.label}” is over.`, arc: flow.id });
    board.threads = board.threads.filter((other) => other !== thread);
    return;
  }
  const { queue, last } = positionBy(flow, way, state);
  const junctions = stretchFrom(flow, way.to).map((row) => ({ id: flow.stops[row].beat.id, events: [] }));
  thread.queue = withoutNeedlessWalks(world, flow.id, queue, state, doings);
  thread.stretch = authoredIdsIn(flow, [...junctions, ...queue.slice(way.steps.length)]);
  thread.last = last;
  if (needsPlayer(world, queue) && !thread.parent) thread.isAlone = false;
}

/** False if it has to wait for the player's choice. */
function leave(board: Blackboard, thread: Thread): boolean {
  const { state, playbook, journal } = board;
  const stop = thread.flow.stops[thread.last];
  const ways = openWays(stop, state);
  const timed = ways.find(({ exit }) => exit?.after !== undefined);
  if (stop.beat.ending !== undefined) board.end(stop.beat.ending, thread);
  else if (ways.length === 0) {
    thread.queue = opening(stop);
    thread.ways = [];
  } else if (ways[0].choice === undefined) enter(board, thread, ways[0]);
  else if (timed && hasWaited(board, thread, timed.exit?.after)) {
    const taken = timed.choice === undefined ? "" : `, so it is “${labelOf(playbook.world, timed, state)}”`;
    journal.note({ type: "player", text: `The player made no choice${taken}.`, arc: thread.id, beat: stop.beat.id });
    enter(board, thread, timed);
  } else {
    if (!timed) thread.deadline = undefined;
    thread.ways = ways;
    thread.spin.steps = 0;
    return false;
  }
  return true;
}

/** Answers whether it took a step. */
export function narrate(board: Blackboard, thread: Thread): boolean {
  const { time } = board.running;
  const { telling, blocked } = thread;
  if (thread.isSuspended) return false;
  if (
    blocked &&
    !blocked.mayRetry &&
    (!blocked.awaitsLife || (waitOf(board, thread) ?? presentTroubleOf(board, thread)))
  )
    return false;
  if (telling?.status === "running" && !hasLapsed(board, thread)) {
    const { version } = telling;
    // The way to the deed that it waits for may have opened.
    if (blocked) thread.blocked = thread.deadline = undefined;
    telling.tick();
    if (telling.version !== version || telling.status !== "running") return true;
    if (thread.awaited.length > 0 && hasWaited(board, thread)) timeOut(board, thread);
    return thread.conflict !== undefined;
  }
  if (telling?.status === "success") thread.repair = thread.parent && thread.repair;
  thread.halt();
  thread.spin = { time, steps: thread.spin.time === time ? thread.spin.steps + 1 : 0 };
  if (thread.spin.steps > MOST_STEPS_AT_ONCE) {
    board.block(thread, `“${thread.flow.arc.label}” goes round and round without any time passing.`);
    return false;
  }
  if (thread.queue.length > 0) tell(board, thread);
  else if (thread.last < 0) enter(board, thread, thread.flow.opening);
  else return leave(board, thread);
  return true;
}
