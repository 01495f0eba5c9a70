/** Every way in which the player can break an arc, by a deed or by doing nothing, with the repair for each. */
import { changeKey, effectTexts, stateKey } from "../logic/changes";
import { capitalise, describeEvent } from "../logic/describe";
import { holds } from "../logic/evaluate";
import { atomKey, type Literal } from "../logic/formula";
import { Budget } from "../logic/grounding/budget";
import { isPlayersDeed } from "../logic/player";
import { castOf, eventsIn, type ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Id, Table } from "../model/ids";
import type { Arc } from "../model/project";
import type { Doings } from "../story/achieved";
import type { Analysis } from "../story/analysis";
import { completedArc } from "../story/completed-arc";
import type { Flow } from "../story/flow";
import { type Deed, possibilitiesIn } from "../story/interactions";
import type { Row } from "../story/pack";
import { factsReadAfter, factsReadBy } from "../story/reads";
import { cached, getOrAdd } from "../structures/cached";
import { finish } from "../structures/work";
import { judge, type Refusal, ruleBrokenBy, spoiling } from "./judgement";
import { type Playbook, priorityOf, responseTo } from "./playbook";
import { beatsOf } from "./repairer";
import { momentsAt } from "./states-to-try";
import { describeTrouble, lookAhead, needsPlayer, newAmong, type Position, type Trouble } from "./troubles";

/** One deed, or the lack of one, just before one beat and in one of its states. */
export interface Breach {
  beat: Id;
  deed?: Deed;
  before: State;
  after: State;
  doings: Doings;
  troubles: Trouble[];
  line: ScriptBeat[];
  position: Position;
  changes: Literal[];
}

const NOTHING: Doings = new Set();
const WORK_A_LOOK = 5000;

interface Breaches {
  breaches: Breach[];
  /** Deeds after which it fails only as it did before. They may make that come sooner, or take away its last repair. */
  strains: Breach[];
  undecided: Set<number>;
}

/** A deed is a breach where some route on from there fails after it, and did not fail in that way before. */
export function breachesOf(analysis: Analysis, budget: Budget): Breaches {
  const { world, flow } = analysis;
  const breaches = new Array<Breach>();
  const strains = new Array<Breach>();
  const undecided = new Set<number>();
  const read = factsReadBy(flow);
  const tries = analysis.shape.parts
    .flatMap((part) => part.rows)
    .flatMap((row) => {
      const isOpen = world.interactions.size > 0 || needsPlayer(world, flow.stops[row].steps);
      const moments = isOpen ? momentsAt(analysis, row) : [];
      if (!moments) undecided.add(row);
      return (moments ?? []).map((moment) => ({ row, ...moment }));
    });
  for (const { row, state, position, isAtFork } of tries) {
    const stop = flow.stops[row];
    const beat = stop.beat.id;
    if (!isAtFork && needsPlayer(world, stop.steps.slice(-1)))
      breaches.push({
        beat,
        before: state,
        after: state,
        doings: NOTHING,
        troubles: [],
        line: position.queue,
        position,
        changes: [],
      });
    let known: Trouble[] | undefined;
    for (const { changes, ...deed } of possibilitiesIn(world, state)) {
      if (!changes.some(({ predicate }) => read.has(predicate))) continue;
      budget.spend(WORK_A_LOOK);
      const after = state.copy().apply(changes);
      const doings = new Set(changes.map(atomKey));
      const outlook = lookAhead(world, position, after, doings);
      if (outlook.isUndecided) undecided.add(row);
      const isForbidden = ruleBrokenBy(world, [flow.id], state, after) !== undefined;
      if (outlook.troubles.length === 0 && !isForbidden) continue;
      const old = (known ??= lookAhead(world, position, state, NOTHING).troubles);
      const troubles = newAmong(outlook.troubles, old);
      const isNew = troubles.some(({ key }) => old.every((each) => each.key !== key));
      const line = troubles.at(0)?.line ?? position.queue;
      const breach = { beat, deed, before: state, after, doings, troubles, line, position, changes };
      (isNew || isForbidden ? breaches : strains).push(breach);
    }
  }
  return { breaches, strains, undecided };
}

export interface Repair {
  /** What the planner adds or recasts, as sentences. */
  steps: string[];
  /** The added events as an arc of their own, with the state that it starts from. */
  arc: Arc;
}

/** Breaches that have one interaction, one answer from the author, and repairs made of the same events. */
export interface Conflict {
  /** Without one, the player does nothing. */
  interaction?: Id;
  /** The participants that all its cases share. */
  cast: Table<Id>;
  beats: Id[];
  cases: number;
  /** Of its first case: what the player does, and what that breaks, where. */
  deed: string;
  harm: string;
  target: { beat?: Id; card?: Id };
  /** Present where play makes the deed fail. */
  refusal?: Refusal;
  /** Absent where none was found. */
  repair?: Repair;
  /** Where the repair asks something of the player: what happens if they do not do it, or null if nothing can. */
  contingency?: Repair | null;
  /** A higher arc that the deed begins. */
  takenOverBy?: Id;
  /** Which of the arc's responses answers it. */
  response?: number;
}

function repairOf(world: World, rows: Row[], { line, after }: Breach): Repair {
  const before = new Map(eventsIn(line).map(({ card, cast, folded }) => [folded ? undefined : card, cast.join()]));
  const events = eventsIn(beatsOf(rows)).filter(
    ({ inserted, card, cast }) => inserted || before.get(card) !== cast.join(),
  );
  const told = events.some(({ folded }) => !folded) ? events.filter(({ folded }) => !folded) : events;
  const { beats } = completedArc(
    world,
    { label: "", order: 0, beats: [] },
    // A card can only be an event, so what the player is asked to do in other ways is left for them to do.
    rows.flatMap((row) => {
      const [events, moves] = [row.events, row.moves].map((all) =>
        all.filter(({ operator }) => world.operators.get(operator.id)?.event === operator.event),
      );
      return row.isAuthored || events.length === 0 ? [] : { ...row, events, moves };
    }),
  );
  const arc = {
    label: "",
    order: 0,
    assumes: effectTexts(world, after.changesSince(world.start, world.predicates), after),
    beats: beats.map((beat) => ({ ...beat, cards: beat.cards.map(({ origin, ...card }) => card) })),
  };
  return { steps: told.map(({ operator, cast }) => capitalise(describeEvent(world, operator, cast))), arc };
}

const shapeOf = (rows: Row[] | undefined): string =>
  rows
    ? eventsIn(rows)
        .flatMap(({ inserted, operator }) => (inserted && !operator.event.move ? operator.id : []))
        .sort()
        .join()
    : "none";

/** By a state and a deed's changes to it. The beats of many arcs come to the same ones. */
const spoiledIn = cached<Playbook, Map<string, Map<Flow, string | undefined>>>(() => new Map());
const MOST_KEPT = 2000;

function rememberedSpoiling(playbook: Playbook, state: State, changes: Literal[]): typeof spoiling {
  const all = spoiledIn(playbook);
  if (all.size >= MOST_KEPT) all.clear();
  const known = getOrAdd(all, `${stateKey(playbook.world, state)} / ${changes.map(changeKey)}`, () => new Map());
  return function* (situation, flow, own, budget) {
    if (!known.has(flow)) known.set(flow, yield* spoiling(situation, flow, own, budget));
    return known.get(flow);
  };
}

export function conflictsOf(playbook: Playbook, flow: Flow, breaches: Breach[], budget: Budget): Conflict[] {
  const { world, repairer, triggered } = playbook;
  const groups = new Map<string, Conflict>();
  for (const breach of breaches) {
    const { beat, deed, before, after, doings, troubles, line, position, changes } = breach;
    budget.spend(WORK_A_LOOK * 10);
    const readLater = factsReadAfter(flow, troubles.at(0)?.last ?? position.last);
    const plan = (beats: ScriptBeat[], isAlone: boolean): Row[] | undefined =>
      finish(repairer.plan({ arc: flow.id, beats, state: after, doings, readLater, isAlone }, new Budget()));
    const awaited = (position.queue.at(0)?.events ?? []).filter((event) => isPlayersDeed(world, event));
    const situation = {
      playbook,
      state: before,
      arcs: [{ position, priority: priorityOf(flow), beat, awaited }],
      doings: NOTHING,
      repairCounts: new Map(),
      mayBegin: (other: Flow) => other.id !== flow.id && !holds(other.trigger, [], before),
    };
    const ruling =
      deed && finish(judge(situation, deed, changes, new Budget(), rememberedSpoiling(playbook, before, changes)));
    const refusal = ruling && "line" in ruling ? ruling : undefined;
    if (ruling && "harms" in ruling && ruling.harms.length === 0) continue;
    const answer = responseTo(world, flow, beat, deed);
    const isHopeless = refusal && (answer?.line === undefined || troubles.length === 0);
    const rows = !isHopeless && troubles.every((trouble) => plan(trouble.line, false)) ? plan(line, !deed) : undefined;
    const fallback = rows && needsPlayer(world, beatsOf(rows)) ? (plan(line, true) ?? null) : undefined;
    const takenOverBy = triggered.find(
      (other) =>
        priorityOf(other) > priorityOf(flow) && holds(other.trigger, [], after) && !holds(other.trigger, [], before),
    )?.id;
    const response = answer && flow.arc.responses?.indexOf(answer);
    const asked = deed
      ? undefined
      : eventsIn(line).find((event) => !event.folded && needsPlayer(world, [{ events: [event] }]));
    const key = [deed?.operator.id, takenOverBy ?? shapeOf(rows), fallback === null, response, refusal?.line].join("|");
    const cast = deed ? castOf(world, deed) : {};
    const group = groups.get(key);
    if (group) {
      group.cases++;
      if (!group.beats.includes(beat)) group.beats.push(beat);
      group.cast = Object.fromEntries(Object.entries(group.cast).filter(([role, id]) => cast[role] === id));
      continue;
    }
    const fault = troubles.at(0)?.fault;
    const ruled = ruling && ("line" in ruling ? ruling.reason : ruling.harms[0].text);
    const unharmed = ruled ?? "the story waits for the player";
    groups.set(key, {
      interaction: deed?.operator.id,
      cast,
      beats: [beat],
      cases: 1,
      deed: deed ? capitalise(describeEvent(world, deed.operator, deed.cast)) : "The player does nothing",
      harm: asked
        ? `The story waits for “${describeEvent(world, asked.operator, asked.cast)}”`
        : capitalise(troubles.map((trouble) => describeTrouble(world, trouble))[0] ?? unharmed),
      target: {
        beat: troubles.at(0)?.beat ?? beat,
        card: fault && "event" in fault ? fault.event?.card : asked?.card,
      },
      refusal,
      repair: rows && repairOf(world, rows, breach),
      contingency: fallback && repairOf(world, fallback, breach),
      takenOverBy,
      response,
    });
  }
  return [...groups.values()];
}
