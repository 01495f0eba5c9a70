/**
 * What has happened on the way to a state, which is all that it takes to work out what anyone believes there. A state
 * keeps one only in a world where that can matter. A change that was no event is taken to have been seen by everyone.
 */
import { LIMITS } from "../model/limits";
import { constant } from "./arithmetic";
import { type Effect, factsIn, type Literal, type Predicate } from "./formula";
import { type Deed, type Mind, startingMind } from "./mind";
import { conditionsOf, reactionsIn } from "./reactions";
import type { Memory, State } from "./state";
import { domainOf } from "./vocabulary";
import type { World } from "./world";

export const NOBODY = -1;

/** An event that makes some statements so. Everyone sees it, unless it is `by` someone, or by NOBODY. */
export function announcing(literals: Literal[], by?: number): Deed {
  const effects = literals.map(({ predicate, args, value }): Effect => {
    const change = typeof value === "boolean" ? undefined : ({ sign: "=", amount: constant(value) } as const);
    return { predicate, args, value: value !== false, each: [], change };
  });
  const cast = by === undefined || by < 0 ? [] : [by];
  const roles = cast.map((who) => ({ id: "", domain: domainOf("", [who]) }));
  const event = { label: "", roles, seenBy: cast.length > 0 ? undefined : String(by === undefined) };
  return {
    operator: { id: "", event, roles, needs: [], effects, doubtful: [], restraints: [], cost: 0, ms: 0 },
    cast,
    facts: literals,
    by,
  };
}

export const hasMinds = ({ wants, reactions, beliefs, secrets }: World): boolean =>
  wants.size + reactions.length + beliefs.size + secrets.length > 0;

const isDrive = ({ range, isApproximate }: Predicate): unknown => range && isApproximate;

export class History implements Memory {
  readonly length: number;
  private known?: Mind;
  /** What came of the last changes that were no event. */
  private later?: History;

  /** The first of all has the world's start, before any reaction. */
  constructor(
    readonly world: World,
    readonly state: State,
    readonly last?: { before: History; deed: Deed },
  ) {
    this.length = last ? last.before.length + 1 : 0;
  }

  /** The first first. */
  links(isEnough: (link: History) => unknown = () => false): History[] {
    const links: History[] = [this];
    for (const link of links) if (link.last && !isEnough(link)) links.push(link.last.before);
    return links.reverse();
  }

  get origin(): State {
    return this.links()[0].state;
  }

  get deeds(): Deed[] {
    return this.links().flatMap(({ last }) => last?.deed ?? []);
  }

  get mind(): Mind {
    const depth = reactionsIn(this.world).areTangled ? LIMITS.tangledBeliefs : Infinity;
    const mindAt = (link: History): Mind =>
      (link.known ??= link.last
        ? mindAt(link.last.before).after(link.last.deed)
        : startingMind(link.world, link.state, depth));
    for (const link of this.links(({ known }) => known)) mindAt(link);
    return mindAt(this);
  }

  /** Brought up to a state that has this history, and may have been changed since. Only some `facts` may matter. */
  upTo(state: State, facts = this.world.predicates): History {
    const { world, later } = this;
    const changesFrom = (link: History): Literal[] =>
      state.changesSince(world.reactions.length > 0 ? link.mind.state : link.state, facts);
    const changes = changesFrom(this);
    if (changes.length === 0) return this;
    if (facts !== world.predicates)
      return new History(world, this.state.copy().apply(changes), { before: this, deed: announcing(changes) });
    if (later && changesFrom(later).length === 0) return later;
    return (this.later = new History(world, state.copy(), { before: this, deed: announcing(changes) }));
  }

  beliefsIn(state: State): Mind {
    return this.upTo(state).mind;
  }

  happen(state: State, deed: Deed, outcome: Literal[]): void {
    const { world } = this;
    if (!hasMinds(world)) return void state.apply(outcome);
    // Drives are always changing, and would make up most of a game's history.
    const hasDrives = world.reactions.length === 0 && world.predicates.some(isDrive);
    const read = hasDrives && factsIn(conditionsOf(deed.operator));
    const before = this.upTo(
      state,
      read ? world.predicates.filter((fact) => !isDrive(fact) || read.has(fact)) : undefined,
    );
    state.apply(outcome);
    const next = new History(world, read ? before.state.copy().apply(outcome) : state.copy(), { before, deed });
    if (world.reactions.length > 0) state.apply(next.mind.state.changesSince(state, world.predicates));
    state.memory = next;
  }
}

/** How a world's start came about. */
export const historyOf = (world: World, state = world.start): History =>
  state.memory instanceof History ? state.memory.upTo(state) : new History(world, state);

/** The start as the reactions leave it. It remembers what happens from there on. */
export function settledStart(world: World): State {
  const history = new History(world, world.start);
  const start = (world.reactions.length > 0 ? history.mind.state : world.start).copy();
  start.memory = history;
  return start;
}
