/** Turns an event's tree into one that can run, with the affordances that it calls written out in place. */
import { type Id, lookup, type Table } from "../model/ids";
import { LIMITS } from "../model/limits";
import { InputError } from "../model/problem";
import type { Action, Behavior } from "../model/project";
import type { Term } from "./formula";
import { readCondition, readEffects, resolveKind, resolveTerm, type Scope } from "./resolve";
import type { Routine, Step } from "./world";

export const toMs = (seconds: number): number => Math.round(seconds * 1000);

/** The first level of detail at which anything is acted out. */
export const STAGED_LEVEL = 2;

interface Context {
  scope: Scope;
  affordances: Table<Action>;
  /** The affordances whose trees this node is within. */
  callers: Id[];
  level: number;
  size: { nodes: number };
}

const leaf = (step: Step, { level }: Context): Routine => ({ type: "leaf", leaf: { ...step, level } });

function call(id: Id, cast: Table<Id>, context: Context): Routine {
  const affordance = lookup(context.affordances, id);
  if (!affordance) throw new InputError(`There is no affordance called "${id}".`);
  if (context.callers.includes(id)) throw new InputError(`The affordance "${id}" calls itself.`);
  if (context.callers.length >= LIMITS.calls) {
    throw new InputError(`Affordances call each other more than ${LIMITS.calls} deep.`);
  }
  const { scope } = context;
  const names = new Map<string, Term>();
  const fitting: Routine[] = [];
  for (const role of affordance.roles) {
    const name = lookup(cast, role.id);
    if (name === undefined) throw new InputError(`The call of "${id}" gives nobody for its role "${role.id}".`);
    const term = resolveTerm(name, scope);
    names.set(role.id, term);
    fitting.push({ type: "condition", test: { op: "is", term, domain: resolveKind(role.kind, scope.vocabulary) } });
  }
  const inner = { ...context, scope: { ...scope, names }, callers: [...context.callers, id] };
  const { needs = [], effects = [], tree, duration = 0 } = affordance;
  return {
    type: "sequence",
    children: [
      ...fitting,
      ...needs.map((text): Routine => ({ type: "condition", test: readCondition(text, inner.scope) })),
      tree ? build(tree, inner) : { type: "wait", ms: toMs(duration) },
      leaf({ type: "set", effects: effects.flatMap((text) => readEffects(text, inner.scope)) }, inner),
    ],
  };
}

function build(node: Behavior, outer: Context): Routine {
  if (++outer.size.nodes > LIMITS.treeNodes) {
    throw new InputError(`With its calls written out, this tree has more than ${LIMITS.treeNodes} nodes.`);
  }
  const context = { ...outer, level: Math.max(outer.level, node.level ?? 0) };
  const term = (name: Id): Term => resolveTerm(name, context.scope);
  switch (node.type) {
    case "sequence":
    case "selector":
      return { type: node.type, children: node.children.map((child) => build(child, context)) };
    case "parallel":
      return { type: node.type, until: node.until, children: node.children.map((child) => build(child, context)) };
    case "loop":
      return { type: node.type, until: node.until, child: build(node.child, context) };
    case "condition":
      return { type: node.type, test: readCondition(node.test, context.scope) };
    case "wait":
      return { type: node.type, ms: toMs(node.seconds) };
    case "call":
      return call(node.affordance, node.cast, context);
    case "set":
      return leaf({ type: node.type, effects: readEffects(node.effect, context.scope) }, context);
    case "go-to":
    case "face":
      return leaf({ type: node.type, who: term(node.who), to: term(node.to) }, context);
    case "gesture":
      return leaf({ type: node.type, who: term(node.who), gesture: node.gesture, ms: toMs(node.seconds) }, context);
    case "say":
      return leaf({ type: node.type, who: term(node.who), text: node.text, ms: toMs(node.seconds) }, context);
  }
}

export function buildRoutine(tree: Behavior, scope: Scope, affordances: Table<Action>): Routine {
  return build(tree, { scope, affordances, callers: [], level: STAGED_LEVEL, size: { nodes: 0 } });
}
