/** The facts that change without any event of a story's: by time, or by what people do in their routines. */
import { canLast } from "../model/facts";
import { lookup, rows } from "../model/ids";
import { errorAt, unlessFaulty } from "../model/problem";
import type { Affordance } from "../model/project";
import { nodesOf } from "../model/trees";
import { canMake, type Effect, factsIn, type Formula, type Predicate } from "./formula";
import { readEffects, reporting, scopeOf } from "./resolve";
import type { Setting, WorldSource } from "./world";

type Context = Setting & { source: WorldSource };

function markApproximate(predicate: Predicate): void {
  predicate.changes = predicate.isApproximate = true;
}

function markDrifting(predicate: Predicate | undefined, canBecome: (value: boolean) => boolean = () => true): void {
  if (!predicate) return;
  markApproximate(predicate);
  predicate.drifts = new Set([...(predicate.drifts ?? []), ...[true, false].filter(canBecome)]);
}

/** By each fact that lasts for a while: the effects of its running out. */
export function compileTimedFacts(context: Context): Map<Predicate, Effect[]> {
  const { predicates, problems } = context;
  const timed = new Map<Predicate, Effect[]>();
  for (const predicate of predicates) {
    const { lasts, afterwards = [], roles = [] } = predicate.fact;
    const place = `facts.${predicate.id}`;
    if (lasts === undefined) continue;
    if (!canLast(predicate.fact)) {
      const message = "Only a plain fact that is true or false, and that events can change, can last for a while.";
      problems.push(errorAt(`${place}.lasts`, message));
      continue;
    }
    const effects = afterwards.flatMap(
      (text, i) =>
        reporting(problems, `${place}.afterwards[${i}]`, () => readEffects(text, scopeOf(context, roles))) ?? [],
    );
    timed.set(predicate, effects);
    for (const each of [{ predicate }, ...effects]) markApproximate(each.predicate);
  }
  return timed;
}

/** Marks the drives, and whatever the affordances of routines set. Their faults are reported where they are compiled. */
export function markWhatLifeChanges(context: Context): void {
  const { predicates, source, builtIn } = context;
  for (const predicate of predicates) {
    const rate = predicate.fact.counter?.perHour;
    if (rate) markDrifting(predicate, (value) => value === rate > 0);
  }
  const used = new Set<Affordance | undefined>();
  for (const [, affordance] of rows(source.affordances)) if (affordance.serves !== undefined) used.add(affordance);
  for (const affordance of used) {
    if (!affordance) continue;
    const { roles, effects = [], atomic, tree } = affordance;
    const texts = [...effects, ...(atomic?.effects ?? [])];
    markDrifting(builtIn.location);
    for (const { node } of tree ? nodesOf(tree) : []) {
      if (node.type === "set") texts.push(node.effect);
      if (node.type === "call") used.add(lookup(source.affordances, node.affordance));
      if ("item" in node) markDrifting(builtIn.carrying);
    }
    for (const text of texts)
      for (const effect of unlessFaulty(() => readEffects(text, scopeOf(context, roles))) ?? [])
        markDrifting(effect.predicate, (value) => effect.predicate.single >= 0 || canMake(effect, value));
  }
}

/** The approximate facts that some conditions read. */
export function approximateIn(formulas: Formula[]): Set<Predicate> {
  return new Set([...factsIn(formulas)].filter(({ isApproximate }) => isApproximate));
}
