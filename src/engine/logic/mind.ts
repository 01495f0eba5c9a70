/**
 * The meaning of beliefs, read straight off the lifted formulas.
 *
 * A mind is a state, and for each character another mind: the world as that character is believed to see it. The real
 * world is a mind too. Those inner minds are worked out only when they are asked for, and one that an event leaves alone
 * stays the very same object. At depth 0, everyone is taken to believe the same.
 */
import { LIMITS } from "../model/limits";
import { InputError } from "../model/problem";
import { cached, getOrAdd } from "../structures/cached";
import { heldBy } from "./beliefs";
import { could, holds, outcomeOf } from "./evaluate";
import { type Env, type Formula, freeSlots, type Literal, OPEN, type Predicate, type Value } from "./formula";
import { endlessReaction, reactionsIn } from "./reactions";
import { revealedBy } from "./revealed";
import { mustDiffer, type Occurrence } from "./script";
import type { Facts, State } from "./state";
import { witnessingIn } from "./witnesses";
import type { CompiledSecret, Operator, World } from "./world";

export interface Deed extends Pick<Occurrence, "operator" | "cast" | "card"> {
  /** For a change that was no event: what it made so, and whose doing it was. */
  facts?: Literal[];
  by?: number;
}

/** Its roles in the order in which its needs name them, each with the needs that can be tested once it is filled. */
const castingOrder = cached(({ roles, needs }: Operator): { slot: number; tests: Formula[] }[] => {
  const slots = [...new Set([...needs.flatMap(freeSlots), ...roles.keys()])];
  const placeOf = (need: Formula): number => Math.max(0, ...freeSlots(need).map((slot) => slots.indexOf(slot)));
  return slots.map((slot, place) => ({ slot, tests: needs.filter((need) => placeOf(need) === place) }));
});

export class Mind implements Facts {
  private readonly minds = new Map<number, Mind>();
  /** By the very list that is an event's cast, so that they are forgotten along with it. */
  private readonly sequels = new WeakMap<Env, Map<Operator, Mind>>();
  private atRest?: Mind;

  constructor(
    private readonly world: World,
    /** It is never changed. */
    readonly state: State,
    private readonly depth: number,
    private readonly find: (who: number) => Mind,
    /** The mind whose inner ones `find` starts from. */
    private readonly earlier?: Mind,
  ) {}

  of(who: number): Mind {
    if (this.depth === 0) return this;
    const known = this.minds.get(who);
    if (known) return known;
    // The earliest first, or a long history would overflow the stack.
    const unknown: Mind[] = [this];
    for (const { earlier } of unknown) if (earlier && !earlier.minds.has(who)) unknown.push(earlier);
    return unknown.reverse().map(({ minds, find }) => getOrAdd(minds, who, find))[unknown.length - 1];
  }

  may(predicate: Predicate, args: number[], value: boolean): boolean {
    const { believed } = predicate;
    if (!believed) return this.state.may(predicate, args, value);
    return could({ op: "atom", predicate: believed, args: args.slice(1) }, value, [], this.of(args[0]));
  }

  read(predicate: Predicate, args: number[]): Value {
    return predicate.believed
      ? this.of(args[0]).read(predicate.believed, args.slice(1))
      : this.state.read(predicate, args);
  }

  occupant(predicate: Predicate, args: number[]): number[] | undefined {
    if (!predicate.believed) return this.state.occupant(predicate, args);
    const held = this.of(args[0]).occupant(predicate.believed, args.slice(1));
    return held && [args[0], ...held];
  }

  /** Whether or not it was possible, and once every reaction is over. */
  after(deed: Deed): Mind {
    return this.justAfter(deed).settled();
  }

  private justAfter(deed: Deed): Mind {
    const { operator, cast } = deed;
    const env = cast.slice(0, operator.roles.length);
    return getOrAdd(
      getOrAdd(this.sequels, cast, () => new Map()),
      operator,
      () =>
        this.changed(outcomeOf(operator.effects, [...cast], this), (who) => {
          const mind = this.of(who);
          if (!holds(witnessingIn(this.world)(operator), [...env, who], this)) return mind;
          const news = revealedBy(operator.needs, cast, this, mind);
          return (news.length > 0 ? mind.changed(news) : mind).justAfter(deed);
        }),
    );
  }

  /** `find` gives the inner minds, before those of the literals that are beliefs are put into them. */
  private changed(literals: Literal[], find = (who: number): Mind => this.of(who)): Mind {
    const own = literals.filter(({ predicate }) => !predicate.believed);
    const state = own.length > 0 ? this.state.copy().apply(own) : this.state;
    return new Mind(this.world, state, this.depth, (who) => find(who).told(who, heldBy(who, literals)), this);
  }

  /** Whoever comes to believe something also believes that they do. */
  private told(who: number, literals: Literal[]): Mind {
    if (literals.length === 0) return this;
    return this.changed(literals, (other) => (other === who ? this.of(who).told(who, literals) : this.of(other)));
  }

  private isNews({ predicate, args, value }: Literal): boolean {
    if (predicate.believed && this.depth === 0) return false;
    if (predicate.believed)
      return this.of(args[0]).isNews({ predicate: predicate.believed, args: args.slice(1), value });
    return !Object.is(this.state.valueAt(predicate, args), value);
  }

  /** What a reaction does in the first cast in which it would change something. `env` may fill a role beforehand. */
  private reactionOf(reaction: Operator, env: Env, place = 0): Literal[] | undefined {
    const step = castingOrder(reaction).at(place);
    if (!step) {
      const outcome = reaction.needs.every((need) => holds(need, env, this)) && outcomeOf(reaction.effects, env, this);
      return outcome && outcome.some((literal) => this.isNews(literal)) ? outcome : undefined;
    }
    const { slot, tests } = step;
    const given = env[slot];
    const { domain } = reaction.roles[slot];
    for (const entity of given === OPEN ? domain.members : domain.has.has(given) ? [given] : []) {
      env[slot] = entity;
      if (reaction.roles.some((_, other) => env[other] === entity && mustDiffer(reaction, slot, other))) continue;
      const outcome = tests.every((need) => holds(need, env, this)) && this.reactionOf(reaction, env, place + 1);
      if (outcome) return outcome;
    }
    env[slot] = given;
    return undefined;
  }

  /** Someone's mind once they have noticed all that they can, by the reactions that come before a place. */
  private noticing(who: number, end = Infinity, count = 0): Mind {
    for (const { reaction, who: noticer, place } of reactionsIn(this.world).noticing) {
      if (place >= end || (noticer >= 0 && noticer !== who)) continue;
      const env = reaction.roles.map((_, slot) => (~slot === noticer ? who : OPEN));
      // What is obvious can be noticed only where they are wrong about it.
      const errors = reaction.notices && this.of(who).state.changesSince(this.state, [reaction.notices]);
      for (const own of errors?.map(({ args }) => [who, ...args]) ?? [env]) {
        const outcome = this.reactionOf(reaction, own);
        if (outcome && count >= LIMITS.reactions) throw new InputError(endlessReaction(reaction));
        if (outcome) return this.changed(outcome).noticing(who, end, count + 1);
      }
    }
    return this.of(who);
  }

  /** Likewise, by all of them, and once the reactions within it are over. */
  private aware(who: number): Mind {
    let mind = this.noticing(who);
    for (let count = 0; count < LIMITS.reactions; count++) {
      const settled = mind.settled();
      if (settled === mind) break;
      mind = new Mind(this.world, this.state, this.depth, () => settled).noticing(who);
    }
    return mind;
  }

  /** After the first general reaction that can happen, if any can. */
  private reacted(count: number): Mind | undefined {
    const { world, state, depth } = this;
    for (const reaction of reactionsIn(world).general) {
      const mind = new Mind(world, state, depth, (who) => this.noticing(who, world.reactions.indexOf(reaction)));
      const env = reaction.roles.map(() => OPEN);
      const outcome = mind.reactionOf(reaction, env);
      if (outcome && count >= LIMITS.reactions) throw new InputError(endlessReaction(reaction));
      if (outcome) return mind.changed(outcome);
    }
    return undefined;
  }

  /** Reactions happen from the outside in: first here, and then within each mind. */
  settled(count = 0): Mind {
    if (this.atRest) return this.atRest;
    const aware = new Mind(this.world, this.state, this.depth, (who) => this.aware(who), this);
    const next = this.reacted(count) ?? (reactionsIn(this.world).areTangled ? aware.reacted(count) : undefined);
    return (this.atRest = next ? next.settled(count + 1) : (aware.atRest = aware));
  }
}

/** `depth` only has to be finite where reactions are tangled. */
export function startingMind(world: World, start: State, depth: number): Mind {
  const shared = new Map<string, Mind>();
  function mindWith(known: CompiledSecret[], errors: Literal[], mistakes: Literal[], left: number): Mind {
    const own = [...errors, ...mistakes.filter(({ predicate }) => !predicate.believed)];
    function make(): Mind {
      const state = start.copy();
      for (const secret of world.secrets) if (!known.includes(secret)) state.apply(secret.cover);
      for (const literal of own) state.set(literal);
      const knownTo = (who: number): CompiledSecret[] => known.filter(({ knownBy }) => knownBy.has(who));
      return new Mind(world, state, left, (who) => mindWith(knownTo(who), own, heldBy(who, mistakes), left - 1));
    }
    const isCommon = own.length + mistakes.length === 0;
    return isCommon ? getOrAdd(shared, `${left} ${known.map(({ id }) => id)}`, make) : make();
  }
  return mindWith(world.secrets, [], world.mistakes, depth).settled();
}
