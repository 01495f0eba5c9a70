/** What the studio shows of a game. */
import { eventsIn } from "../../engine/logic/script";
import type { Id } from "../../engine/model/ids";
import type { Entry } from "../../engine/play/journal";
import { type Prompt, promptsOf } from "../../engine/play/offers";
import type { Standing } from "../../engine/play/playthrough";
import type { Thread } from "../../engine/play/thread";
import type { RunningWorld } from "../../engine/world/running-world";
import { eventLabelOf } from "./event-label";
import type { GameTake } from "./game-take";

export interface ArcReport {
  arc: Id;
  state: "playing" | "waiting" | "delayed" | "queued" | "suspended" | "stuck";
  /** Why it is delayed or stuck. */
  reason?: string;
  beat?: Id;
  repair?: string;
  /** What is sure to come, with what is under way first. */
  steps: { text: string; card?: Id; isInserted: boolean; isRunning: boolean }[];
}

export interface GameReport {
  /** Within one load, the same for as long as nothing in it changes. */
  version: string;
  standing: Standing;
  prompts: Prompt[];
  arcs: ArcReport[];
  journal: Entry[];
  /** In a replay, how many orders are still to come. */
  upcoming: number;
}

const MOST_STEPS = 12;

function stateOf({ isSuspended, last, blocked, awaited, ways }: Thread): ArcReport["state"] {
  if (isSuspended) return last < 0 ? "queued" : "suspended";
  if (blocked) return blocked.awaitsLife ? "delayed" : "stuck";
  return awaited.length + ways.length > 0 ? "waiting" : "playing";
}

function arcReportOf({ world, executor }: RunningWorld, thread: Thread): ArcReport {
  const { id, beat, repair, blocked, awaited, position } = thread;
  const steps = eventsIn(position.queue)
    .slice(0, MOST_STEPS)
    .map((event) => ({
      text: eventLabelOf(world, event),
      card: event.card,
      isInserted: event.inserted,
      isRunning: executor.planned.has(event) || awaited.includes(event),
    }));
  return { arc: id, state: stateOf(thread), reason: blocked?.reason, beat, repair, steps };
}

/** Undefined if it would be the same as the one of that version. */
export function gameReportOf({ playthrough }: GameTake, known?: string): GameReport | undefined {
  const { board, simulation, player, standing } = playthrough;
  const prompts = promptsOf(playthrough);
  const arcs = board.threads.map((thread) => arcReportOf(simulation.running, thread));
  const upcoming = playthrough.upcoming.length;
  const { count, entries } = board.journal;
  const version = JSON.stringify([
    count,
    simulation.state.version,
    player?.errand?.order,
    standing,
    upcoming,
    prompts,
    arcs,
  ]);
  return version === known ? undefined : { version, standing, prompts, arcs, journal: entries, upcoming };
}
