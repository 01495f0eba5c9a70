/**
 * People put right what they find that the player has spoilt. They go by what they believe, so a deed that nobody saw or
 * has noticed since stirs nobody. A reaction is played as an arc is, and only if every arc can go on after it.
 */
import { judge } from "../interaction/judgement";
import { beatsOf } from "../interaction/repairer";
import { capitalise, describeEvent, describeFormula } from "../logic/describe";
import { holds, supportOf } from "../logic/evaluate";
import { atomKey, type Formula } from "../logic/formula";
import type { Budget } from "../logic/grounding/budget";
import { announcing, historyOf } from "../logic/history";
import { eventsIn, needingReasons } from "../logic/script";
import type { State } from "../logic/state";
import { amountWanted, goalOf } from "../logic/wants";
import type { World } from "../logic/world";
import type { Flow } from "../story/flow";
import { applySteps } from "../story/play-through";
import { cached } from "../structures/cached";
import type { Work } from "../structures/work";
import type { Blackboard } from "./blackboard";
import { situationOn } from "./deeds";
import { Thread } from "./thread";

interface Concern {
  who: number;
  until: Formula;
  /** Among the arcs that are spent, it stands for a reaction that has been thought of already. */
  key: string;
}

const concernsIn = cached((world: World): Concern[] =>
  [...world.wants].flatMap(([who, wants]) =>
    wants.flatMap(({ text }, rank) => {
      const entity = world.entities[who];
      return amountWanted(text) ? [] : { who, until: goalOf(text, entity, world), key: ` ${entity.id} ${rank}` };
    }),
  ),
);

const factsSetBy = cached(
  ({ stops }: Flow) =>
    new Set(
      eventsIn(stops.flatMap(({ steps }) => steps)).flatMap(({ operator }) =>
        operator.effects.map(({ predicate }) => predicate),
      ),
    ),
);

/** The first want that someone has newly found unmet by the player's doing. One that an arc is seeing to is left to it. */
function grievanceIn({ playbook: { world }, doings, spent, threads }: Blackboard, state: State): Concern | undefined {
  return concernsIn(world).find(({ who, until, key }) => {
    const deeds = holds(until, [], state)
      ? []
      : supportOf(until, false, [], state).filter((each) => doings.has(atomKey(each)));
    if (deeds.length === 0) spent.delete(key);
    const isLeft = deeds.some(({ predicate }) => !threads.some(({ flow }) => factsSetBy(flow).has(predicate)));
    return isLeft && !spent.has(key) && !holds(until, [], historyOf(world, state).mind.of(who));
  });
}

/** Gives someone who has a grievance a thread, whose conflict is to think of something. */
export function notice(board: Blackboard): void {
  const { reactions: flow, world } = board.playbook;
  if (!flow || (board.doings.size === 0 && board.spent.size === 0) || board.threadOf(flow.id)) return;
  const concern = grievanceIn(board, board.state.copy());
  if (!concern) return;
  const cause = `${world.entities[concern.who].label} finds that ${describeFormula(world, concern.until, [], false)}.`;
  const thread = Object.assign(new Thread(flow), { last: 0 });
  thread.conflict = { need: "react", cause: capitalise(cause) };
  board.threads = [thread, ...board.threads];
  board.isStale = true;
}

export function* react(board: Blackboard, thread: Thread, cause: string, state: State, budget: Budget): Work<boolean> {
  const { playbook, doings, journal, running } = board;
  const { world } = playbook;
  const concern = grievanceIn(board, state);
  if (!concern) return false;
  const beats = [{ events: [], until: concern.until }];
  const predicament = {
    arc: thread.id,
    beats,
    state,
    doings,
    readLater: new Set<never>(),
    isAlone: true,
    isFresh: true,
  };
  const rows = yield* playbook.repairer.plan(predicament, budget);
  const queue = beatsOf(rows ?? []).flatMap(({ events }) => (events.length > 0 ? { events } : []));
  const events = eventsIn(queue);
  const isOwn = events.length > 0 && events.every((event) => needingReasons(world, event).length > 0);
  const changes = applySteps(state.copy(), queue).changesSince(state, world.predicates);
  const situation = { ...situationOn(board, state), arcs: board.threads.filter((other) => other !== thread) };
  const ruling = isOwn ? yield* judge(situation, announcing(changes), changes, budget) : undefined;
  board.spent.add(concern.key);
  if (!ruling || "line" in ruling) return false;
  const told = events.filter(({ folded }) => !folded);
  const steps = told.map(({ operator, cast }) => capitalise(describeEvent(world, operator, cast)));
  journal.note({ type: "repair", text: cause, steps, arc: thread.id });
  running.existence.include(queue);
  board.sharing?.fetching.expect(
    events.flatMap(({ cast }) => cast),
    state,
  );
  thread.queue = queue;
  thread.repair = cause;
  return true;
}
