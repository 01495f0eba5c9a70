/** Turns an event's tree into one that can run, with the affordances that it calls written out in place. */
import { type Id, lookup, type Table } from "../model/ids";
import { LIMITS } from "../model/limits";
import { InputError } from "../model/problem";
import type { Action, Behavior, Gait, Gesture } from "../model/project";
import { withinBounds } from "./counters";
import { type Effect, type Predicate, type Term, TRUE } from "./formula";
import { readCondition, readEffects, resolveKind, resolveTerm, type Scope } from "./resolve";
import type { Routine, Setting, Step } from "./world";

export const toMs = (seconds: number): number => Math.round(seconds * 1000);

/** The first level of detail at which anything is acted out. */
export const STAGED_LEVEL = 2;

interface Context {
  scope: Scope;
  affordances: Table<Action>;
  builtIn: Setting["builtIn"];
  /** The affordances whose trees this node is within. */
  callers: Id[];
  level: number;
  size: { nodes: number };
}

const leaf = (step: Step, { level }: Context): Routine => ({ type: "leaf", leaf: { ...step, level } });

const inTurn = (children: Routine[]): Routine => ({ type: "sequence", children });

function setting(effects: Effect[], context: Context): Routine {
  const [test, set] = [withinBounds(effects), leaf({ type: "set", effects }, context)];
  return test === TRUE ? set : inTurn([{ type: "condition", test }, set]);
}

/**
 * A step that takes someone up to something. Staging never leaves an area, so in a world that knows who is together,
 * the step needs them to be, and the planner brings them there.
 */
function approaching(type: "go-to" | "sit", who: Term, to: Term, context: Context, gait?: Gait): Routine {
  const [{ together }, step] = [context.builtIn, leaf({ type, who, to, gait }, context)];
  return together
    ? inTurn([{ type: "condition", test: { op: "atom", predicate: together, args: [who, to] } }, step])
    : step;
}

const HANDLING_MS = 1200;

/** Picking up and handing over are acted, and also change who carries what. */
function handling(who: Term, item: Term, to: Term | undefined, context: Context): Routine {
  const { carrying, location } = context.builtIn;
  if (!carrying) throw new InputError("This world has no fact for carrying things. The carrying pack adds one.");
  const gesture = (by: Term, name: Gesture): Routine =>
    leaf({ type: "gesture", who: by, gesture: name, ms: HANDLING_MS }, context);
  const effect = (predicate: Predicate, args: Term[], value: boolean): Effect => ({ predicate, args, value, each: [] });
  const taken = effect(carrying, [to ?? who, item], true);
  const approach = approaching("go-to", who, to ?? item, context);
  if (to !== undefined) {
    return inTurn([
      { type: "condition", test: { op: "atom", predicate: carrying, args: [who, item] } },
      approach,
      leaf({ type: "face", who: to, to: who }, context),
      { type: "parallel", until: "all", children: [gesture(who, "give"), gesture(to, "take")] },
      setting([taken], context),
    ]);
  }
  const slot = context.scope.slots.next++;
  const lifted = location
    ? [{ ...effect(location, [item, ~slot], false), each: [{ slot, domain: location.domains[1] }] }]
    : [];
  return inTurn([approach, gesture(who, "crouch"), setting([taken, ...lifted], context)]);
}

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
      setting(
        effects.flatMap((text) => readEffects(text, inner.scope)),
        inner,
      ),
    ],
  };
}

function buildNode(node: Behavior, context: Context, name: string | undefined): Routine {
  const term = (id: Id): Term => resolveTerm(id, context.scope);
  const child = (each: Behavior, i: number): Routine => build(each, context, name && `${name}.${i}`);
  switch (node.type) {
    case "sequence":
    case "selector":
      return { type: node.type, children: node.children.map(child) };
    case "parallel":
      return { type: node.type, until: node.until, children: node.children.map(child) };
    case "loop":
      return { type: node.type, until: node.until, child: child(node.child, 0) };
    case "condition":
      return { type: node.type, test: readCondition(node.test, context.scope) };
    case "wait":
      return { type: node.type, ms: toMs(node.seconds) };
    case "call":
      return call(node.affordance, node.cast, context);
    case "set":
      return setting(readEffects(node.effect, context.scope), context);
    case "pick-up":
    case "hand-over":
      return handling(term(node.who), term(node.item), "to" in node ? term(node.to) : undefined, context);
    case "go-to":
      return approaching(node.type, term(node.who), term(node.to), context, node.gait);
    case "sit":
      return approaching(node.type, term(node.who), term(node.to), context);
    case "face":
      return leaf({ type: node.type, who: term(node.who), to: term(node.to) }, context);
    case "hold":
      return leaf({ type: node.type, who: term(node.who), shape: node.shape }, context);
    case "look-at":
      return leaf({ type: node.type, who: term(node.who), to: term(node.to), ms: toMs(node.seconds) }, context);
    case "show":
    case "hide":
      return leaf({ type: "appear", who: term(node.who), appearance: { isHidden: node.type === "hide" } }, context);
    case "tint":
      return leaf({ type: "appear", who: term(node.who), appearance: { tint: node.color } }, context);
    case "gesture":
      return leaf({ type: node.type, who: term(node.who), gesture: node.gesture, ms: toMs(node.seconds) }, context);
    case "say":
      return leaf({ type: node.type, who: term(node.who), text: node.text, ms: toMs(node.seconds) }, context);
  }
}

/** The nodes of the event's own tree are named by their way down from the root: `0`, `0.2`, `0.2.1`. */
function build(node: Behavior, outer: Context, name?: string): Routine {
  if (++outer.size.nodes > LIMITS.treeNodes) {
    throw new InputError(`With its calls written out, this tree has more than ${LIMITS.treeNodes} nodes.`);
  }
  try {
    const routine = buildNode(node, node.level ? { ...outer, level: Math.max(outer.level, node.level) } : outer, name);
    routine.name = name;
    return routine;
  } catch (error) {
    const lacksNode = error instanceof InputError && name !== undefined && !error.place.startsWith("node ");
    throw lacksNode ? new InputError(error.reason, [`node ${name}`, error.place].filter(Boolean).join(", ")) : error;
  }
}

export function buildRoutine(tree: Behavior, scope: Scope, affordances: Table<Action>, { builtIn }: Setting): Routine {
  return build(tree, { scope, affordances, builtIn, callers: [], level: STAGED_LEVEL, size: { nodes: 0 } }, "0");
}
