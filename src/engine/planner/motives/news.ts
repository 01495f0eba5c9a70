/** What an op or a reaction does to beliefs, in the task's numbers. Each part is grounded when it is first needed. */
import { type Assignment, constant, UNSURE } from "../../logic/arithmetic";
import { depthOf, truthOf } from "../../logic/beliefs";
import {
  type Atom,
  casesOf,
  type Env,
  forEachChoice,
  type Formula,
  isCompound,
  type Literal,
  needsAll,
  typeOf,
  valuesOf,
} from "../../logic/formula";
import { ALWAYS, NEVER } from "../../logic/grounding/circuit";
import type { GroundOp, Quantity } from "../../logic/grounding/task";
import { type Noticing, reactionsIn } from "../../logic/reactions";
import { mustDiffer } from "../../logic/script";
import { witnessingIn } from "../../logic/witnesses";
import type { Operator } from "../../logic/world";
import { cached, getOrAdd } from "../../structures/cached";
import type { MotiveTask } from "./ground-motives";

/** A change to an atom, or with an `amount` to a value, in the mind that `believers` lead to. */
export interface News {
  believers: number[];
  index: number;
  isSo: boolean;
  sign?: Assignment;
  amount?: Quantity;
  /** These are read where the event happens, as the amount is. */
  when: number[];
  /** For a surprise: it is no news to a witness in whose mind this holds. */
  unless?: number;
}

export interface GroundNoticing {
  reaction: Operator;
  place: number;
  needs: number[];
  news: News[];
}

export interface Perception {
  /** The literal of its own needs, without those that rules add. */
  possible: number;
  /** By thinker: the literal that says that they see it. */
  seen: number[];
  told: News[];
}

const plainAtom = (need: Formula): Atom | undefined => {
  const atom = need.op === "not" ? need.of : need;
  return atom.op === "atom" && !truthOf(atom.predicate).definition ? atom : undefined;
};

/** A fact of which a reaction needs the truth to be one thing, and its noticer to believe the other. */
const disputedIn = cached(({ reaction: { needs }, who }: Noticing): Atom | undefined => {
  const isContrary = (need: Formula, truth: Atom): boolean =>
    needs.some((other) => {
      const held = other.op !== need.op ? plainAtom(other) : undefined;
      return held?.predicate.believed === truth.predicate && held.args.join() === [who, ...truth.args].join();
    });
  const need = needs.find((each) => {
    const truth = plainAtom(each);
    return truth && !truth.predicate.believed && isContrary(each, truth);
  });
  return need && plainAtom(need);
});

export class NewsDesk {
  private readonly noticings = new Map<number, GroundNoticing[]>();

  constructor(private readonly problem: MotiveTask) {}

  literalOf(formula: Formula, env: Env): number {
    const { builder } = this.problem;
    const literals = builder.literalsFor([formula], [...env]);
    return literals ? builder.circuit.gate(true, literals) : NEVER;
  }

  /** Nothing, for what is the same in every mind for ever. */
  private about({ predicate, args: terms }: Atom, env: Env, news: Omit<News, "believers" | "index">): News[] {
    const { met, builder } = this.problem;
    const args = valuesOf(terms, env);
    const believers = args.splice(0, depthOf(predicate));
    const index = (predicate.range ? met.values : met.atoms).find(truthOf(predicate), args, env);
    return index >= 0 && (predicate.range ?? builder.values[index] >= 0) ? [{ believers, index, ...news }] : [];
  }

  statement({ value, ...atom }: Literal): News[] {
    const change = typeof value !== "boolean" && ({ sign: "=", amount: constant(value) } as const);
    return this.about(atom, [], { isSo: value !== false, when: [], ...change });
  }

  private toldBy({ effects }: Operator, cast: Env): News[] {
    const { builder } = this.problem;
    const env = [...cast];
    const news: News[] = [];
    for (const effect of effects.filter(({ predicate }) => predicate.believed)) {
      forEachChoice(effect.each, env, () => {
        const when = builder.literalsFor(effect.when ? [effect.when] : [], env);
        const { change } = effect;
        const amount = change && builder.circuit.quantity(change.amount, env);
        if (when) news.push(...this.about(effect, env, { isSo: effect.value, sign: change?.sign, amount, when }));
      });
    }
    return news;
  }

  readonly perceptionOf = cached(({ operator, cast }: GroundOp): Perception => {
    const { world, thinkers } = this.problem;
    if (!operator) return { possible: ALWAYS, seen: thinkers.map(() => NEVER), told: [] };
    const witnessing = witnessingIn(world)(operator);
    return {
      possible: this.literalOf({ op: "and", parts: operator.needs }, cast),
      seen: thinkers.map((who) => this.literalOf(witnessing, [...cast.slice(0, operator.roles.length), who])),
      told: this.toldBy(operator, cast),
    };
  });

  private revealed(formula: Formula, wanted: boolean, env: Env, when: number[]): News[] {
    const literalOf = (part: Formula, own: Env): number => this.literalOf(wanted ? part : { op: "not", of: part }, own);
    if (formula.op === "not") return this.revealed(formula.of, !wanted, env, when);
    if (isCompound(formula)) {
      return casesOf(formula, env).flatMap(([part, own]) => {
        const guard = needsAll(formula, wanted) ? ALWAYS : literalOf(part, own);
        return guard === NEVER ? [] : this.revealed(part, wanted, own, guard === ALWAYS ? when : [...when, guard]);
      });
    }
    if (formula.op === "atom") return plainAtom(formula) ? this.about(formula, env, { isSo: wanted, when }) : [];
    if (formula.op !== "compare") return [];
    const read = [formula.left, formula.right].find((side) => side.op === "value");
    if (!read) return [];
    const isExact = typeOf(read) === "text" || formula.sign === (wanted ? "=" : "!=");
    const amount = isExact ? this.problem.builder.circuit.quantity(read, env) : constant(UNSURE);
    return this.about(read, env, { isSo: true, sign: "=", amount, when, unless: literalOf(formula, env) });
  }

  /** What a witness learns who thought it impossible. */
  readonly surpriseOf = cached(({ operator, cast }: GroundOp): News[] =>
    this.revealed({ op: "and", parts: operator?.needs ?? [] }, true, cast, []),
  );

  private castsOf(noticing: Noticing, terms: number[], entities: number[]): GroundNoticing[] {
    const { reaction, place } = noticing;
    const given = new Map<number, number>();
    for (const [i, term] of terms.entries()) {
      const fits = term >= 0 ? term === entities[i] : reaction.roles[~term].domain.has.has(entities[i]);
      if (!fits || (given.get(~term) ?? entities[i]) !== entities[i]) return [];
      if (term < 0) given.set(~term, entities[i]);
    }
    const env = reaction.roles.map((_, slot) => given.get(slot) ?? 0);
    const open = reaction.roles.flatMap(({ domain }, slot) => (given.has(slot) ? [] : { slot, domain }));
    const casts: GroundNoticing[] = [];
    forEachChoice(open, env, () => {
      if (env.some((entity, a) => env.some((other, b) => entity === other && mustDiffer(reaction, a, b)))) return;
      const needs = this.problem.builder.literalsFor(reaction.needs, [...env]);
      if (needs) casts.push({ reaction, place, needs, news: this.toldBy(reaction, env) });
    });
    return casts;
  }

  /** What someone might notice while they are wrong about an atom. For -1, what they might notice whatever they believe. */
  noticingBy(who: number, atom: number): GroundNoticing[] {
    const { world, task } = this.problem;
    return getOrAdd(this.noticings, (atom + 1) * world.entities.length + who, () =>
      reactionsIn(world).noticing.flatMap((noticing) => {
        const disputed = disputedIn(noticing);
        const fact = atom < 0 ? undefined : task.atoms[atom];
        if (disputed?.predicate !== fact?.predicate) return [];
        return this.castsOf(noticing, [noticing.who, ...(disputed?.args ?? [])], [who, ...(fact?.args ?? [])]);
      }),
    );
  }
}
