/** Fires history rules: forwards until nothing more follows, and backwards from a fact that is wanted. */
import { capitalise } from "../logic/describe";
import { type Env, type Formula, valuesOf } from "../logic/formula";
import type { StartingFact } from "../logic/start";
import type { Cause, Stage } from "../model/generation";
import { lookup } from "../model/ids";
import { LIMITS } from "../model/limits";
import { InputError } from "../model/problem";
import { Expander } from "./grammar";
import type { Ground } from "./ground";
import type { Ledger, Region } from "./ledger";
import { castsOf, type Compiled, envFor, existence, groundIn, groundsOf, type Rule, unify } from "./patterns";

/** How long a chain of rules may be, when reasoning backwards. */
const DEEPEST = 6;

/** Expands a pattern's texts and fills in its names. The names come last, so that nothing in them is read as grammar. */
export function wordsFor(
  ledger: Ledger,
  { names, place }: Pick<Compiled, "names" | "place">,
  env: Env,
  draw: () => number,
): (text: string) => string {
  const expander = new Expander(ledger.project.grammar ?? {}, draw);
  const nameOf = (whole: string, name: string): string =>
    ledger.world.entities[env[names.indexOf(name)]]?.label ?? whole;
  return (text) => {
    try {
      return expander.expand(text).replace(/\{([^{}]*)\}/g, nameOf);
    } catch (error) {
      throw error instanceof InputError && !error.place ? new InputError(error.reason, place) : error;
    }
  };
}

export class History {
  private tried = 0;
  private firings: Rule[] = [];

  constructor(
    private readonly ledger: Ledger,
    private readonly ground: Ground,
    private readonly rules: Rule[],
  ) {}

  /** The limits are for one area. */
  begin(): void {
    this.tried = 0;
    this.firings = [];
  }

  casts(pattern: Compiled, region: Region, given = envFor(pattern, region), needs = pattern.needs): Env[] {
    return castsOf(this.ledger, pattern, needs, region, given, () => {
      if (++this.tried > LIMITS.castsTried)
        throw new InputError(
          `More than ${LIMITS.castsTried} casts were tried in one area. Give it fewer roles, or narrower ones.`,
          pattern.place,
        );
    });
  }

  /** Makes what a pattern makes, into `env`, and answers with those things' existence. Undefined if there is no room. */
  private make(
    { source, names, place }: Compiled,
    region: Region,
    env: Env,
    say: (text: string) => string,
  ): string[] | undefined {
    const { entities, source: world } = this.ledger.world;
    const made: string[] = [];
    for (const making of source.makes ?? []) {
      const { id, kind, count = 1, around, label = `the ${lookup(world.kinds, kind)?.label.toLowerCase()}` } = making;
      const area = entities[env[making.in === undefined ? 0 : names.indexOf(making.in)]];
      const home = this.ledger.regionOf(area);
      if (!area.area)
        throw new InputError(`"${id}" cannot be made in "${making.in}", since ${area.label} is no area.`, place);
      for (let i = 0; i < count; i++) {
        const words = making.label === undefined ? label : say(label);
        const thing = this.ground.make(home ?? region, making, words, area, around ? (i + 0.5) / count : undefined);
        if (!thing) return undefined;
        if (i === 0) env[names.indexOf(id)] = thing.index;
        made.push(existence(thing));
      }
    }
    return made;
  }

  /**
   * Carries out a pattern for a cast, and records the cause. With `reasonsBackwards`, rules are asked for each effect
   * first. It must run within an attempt, as it stops half way if it cannot be done.
   */
  apply(
    pattern: Compiled,
    region: Region,
    env: Env,
    credit: Partial<Cause> & Pick<Cause, "label">,
    reasonsBackwards = false,
  ): boolean {
    const { ledger } = this;
    const { entities } = ledger.world;
    const found = pattern.sought.map(({ slot }) => entities[env[slot]]);
    const grounds = pattern.needs.flatMap((need) => groundsOf(ledger, need, [...env]));
    const say = wordsFor(
      ledger,
      pattern,
      env,
      ledger.stream(region.at, `${pattern.place} ${found.map(({ id }) => id)}`),
    );
    const gives = this.make(pattern, region, env, say);
    if (!gives) return false;
    for (const fact of pattern.effects.map((effect) => groundIn(ledger, pattern, effect, env))) {
      if (ledger.holds(fact) || (reasonsBackwards && this.achieve(fact, region, 0))) continue;
      const statement = ledger.assert(fact);
      if (statement === undefined) return false;
      gives.push(statement);
    }
    const { reason } = pattern.source;
    const hint = credit.hint && {
      who: entities[env[pattern.names.indexOf(credit.hint.who)]].id,
      text: say(credit.hint.text),
    };
    const because = [...(credit.because ?? []), ...(grounds.length > 0 ? grounds : found.map(existence))];
    ledger.addCause(region, {
      ...credit,
      label: capitalise(reason ? say(reason) : credit.label),
      gives,
      because,
      hint,
    });
    return true;
  }

  private castOf = (rule: Rule, env: Env): string[] =>
    [0, ...rule.sought.map(({ slot }) => slot)].map((slot) => this.ledger.world.entities[env[slot]].id);

  private fire(rule: Rule, region: Region, env: Env): boolean {
    const { firings, ledger } = this;
    if (firings.push(rule) > ledger.settings.firings) {
      const count = (one: Rule): number => firings.filter((other) => other === one).length;
      const [worst] = [...new Set(firings)].sort((a, b) => count(b) - count(a));
      const reason =
        `The rules fired ${ledger.settings.firings} times in one area, ` +
        `${count(worst)} of those “${worst.source.label}”, and were still going. Give it a need that stops it.`;
      throw new InputError(reason, worst.place);
    }
    const { label, hint } = rule.source;
    return this.apply(rule, region, [...env], { label, hint, rule: rule.id, cast: this.castOf(rule, env) });
  }

  /** Each rule has one chance with each cast. */
  run(stage: Stage, region: Region): void {
    const { ledger } = this;
    const settled = new Set<string>();
    for (let isGoing = true; isGoing;) {
      isGoing = false;
      for (const rule of this.rules.filter(({ source }) => source.stage === stage))
        for (const env of this.casts(rule, region)) {
          const key = [rule.id, ...this.castOf(rule, env)].join(" ");
          // An earlier firing may have undone its needs.
          if (settled.has(key) || ledger.fired.has(key) || this.casts(rule, region, env).length === 0) continue;
          settled.add(key);
          if (ledger.stream(region.at, key)() >= (rule.source.chance ?? 1)) continue;
          isGoing = ledger.attempt(() => this.fire(rule, region, env)) ?? isGoing;
        }
    }
  }

  /** Makes a fact so by the aftermath rules, whatever their chances: by one that gives it, and by others for its needs. */
  private achieve(wanted: StartingFact, region: Region, depth: number): boolean {
    const { ledger } = this;
    const rules = this.rules.filter(({ source }) => source.stage === "aftermath");
    const isGiven = (need: Formula): boolean =>
      need.op === "atom" && rules.some(({ effects }) => effects.some(({ fact }) => fact === need.predicate.id));
    const provide = (need: Formula, env: Env): boolean => {
      if (need.op !== "atom") return false;
      const args = valuesOf(need.args, env).map((index) => ledger.world.entities[index].id);
      const fact = { fact: need.predicate.id, args, value: true };
      return ledger.holds(fact) || this.achieve(fact, region, depth + 1);
    };
    for (const rule of depth < DEEPEST ? rules : [])
      for (const effect of rule.effects) {
        const given = unify(ledger, rule, effect, wanted, envFor(rule, region));
        const casts = given
          ? this.casts(
              rule,
              region,
              given,
              rule.needs.filter((need) => !isGiven(need)),
            )
          : [];
        const works = (env: Env): boolean =>
          rule.needs.filter(isGiven).every((need) => provide(need, env)) &&
          this.casts(rule, region, env).length > 0 &&
          this.fire(rule, region, env);
        if (casts.some((env) => ledger.attempt(() => works(env)))) return true;
      }
    return false;
  }
}
