/** Turns an event's tree into one that can run, with the affordances that it calls written out in place. */
import { readWords } from "../dialogue/read-words";
import { type Id, lookup, type Table } from "../model/ids";
import { LIMITS } from "../model/limits";
import { InputError } from "../model/problem";
import type { Gait, Gesture } from "../model/look";
import type { Action, Behavior } from "../model/project";
import { withinBounds } from "./bounds";
import { type Effect, type Formula, type Predicate, type Term, TRUE } from "./formula";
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

const leaf = (step: Step, { level }: Pick<Context, "level">): Routine => ({ type: "leaf", leaf: { ...step, level } });

const inTurn = (children: Routine[]): Routine => ({ type: "sequence", children });

/** A step that fails where it would take a value out of its range. */
export function setting(effects: Effect[], context: Pick<Context, "level">): Routine {
  const test = withinBounds(effects);
  const set = leaf({ type: "set", effects }, context);
  return test === TRUE ? set : inTurn([{ type: "condition", test }, set]);
}

/**
 * A step that takes someone up to something. Staging never leaves an area, so in a world that knows who is together,
 * the step needs them to be, and the planner brings them there.
 */
function approaching(type: "go-to" | "sit", who: Term, to: Term, context: Context, gait?: Gait): Routine {
  const { together } = context.builtIn;
  const step = leaf({ type, who, to, gait }, context);
  return together
    ? inTurn([{ type: "condition", test: { op: "atom", predicate: together, args: [who, to] } }, step])
    : step;
}

export const HANDLING_MS = 1200;
const NO_CARRYING = "This world has no fact for carrying things. The carrying pack adds one.";

/** Picking up and handing over are acted, and also change who carries what. */
function handling(who: Term, item: Term, to: Term | undefined, context: Context): Routine {
  const { carrying, location } = context.builtIn;
  if (!carrying) throw new InputError(NO_CARRYING);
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

/** In a story a thing is put down in its holder's area, whatever it is put on. */
function puttingDown(who: Term, item: Term, to: Term | undefined, context: Context): Routine {
  const { carrying, location } = context.builtIn;
  if (!carrying) throw new InputError(NO_CARRYING);
  const effects: Effect[] = [{ predicate: carrying, args: [who, item], value: false, each: [] }];
  if (location) {
    const slot = context.scope.slots.next++;
    const when: Formula = { op: "atom", predicate: location, args: [who, ~slot] };
    const each = [{ slot, domain: location.domains[1] }];
    effects.push({ predicate: location, args: [item, ~slot], value: true, each, when });
  }
  return inTurn([
    { type: "condition", test: { op: "atom", predicate: carrying, args: [who, item] } },
    ...(to === undefined ? [] : [approaching("go-to", who, to, context)]),
    leaf({ type: "gesture", who, gesture: "crouch", ms: HANDLING_MS }, context),
    setting(effects, context),
  ]);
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
  const inner = { ...context, scope: { ...scope, names, amounts: undefined }, callers: [...context.callers, id] };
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
    case "put-down":
      return puttingDown(term(node.who), term(node.item), node.to === undefined ? undefined : term(node.to), context);
    case "achieve":
      throw new InputError("Only daily life can achieve an intention, in an affordance that serves one.");
    case "go-to":
      return approaching(node.type, term(node.who), term(node.to), context, node.gait);
    case "sit":
      return approaching(node.type, term(node.who), term(node.to), context);
    default: {
      const step = stagingStep(node, context.scope);
      return leaf(step.type === "say" ? { ...step, from: context.callers.at(-1) } : step, context);
    }
  }
}

type Staged = Exclude<Extract<Behavior, { who: Id }>, { item: Id }>;

/** A node that only acts, with its names looked up. */
export function stagingStep(node: Staged, scope: Scope): Exclude<Step, { type: "set" }> {
  const term = (id: Id): Term => resolveTerm(id, scope);
  const who = term(node.who);
  switch (node.type) {
    case "go-to":
      return { type: node.type, who, to: term(node.to), gait: node.gait };
    case "face":
    case "sit":
      return { type: node.type, who, to: term(node.to) };
    case "hold":
      return { type: node.type, who, shape: node.shape };
    case "look-at":
      return { type: node.type, who, to: term(node.to), ms: toMs(node.seconds) };
    case "show":
    case "hide":
      return { type: "appear", who, appearance: { isHidden: node.type === "hide" } };
    case "tint":
      return { type: "appear", who, appearance: { tint: node.color } };
    case "gesture":
      return { type: node.type, who, gesture: node.gesture, ms: toMs(node.seconds) };
    case "say":
      return {
        type: node.type,
        id: node.id,
        who,
        words: readWords(node.text, scope, { isLine: true }),
        ms: toMs(node.seconds),
      };
  }
}

/** Gives a fault the name of the innermost node that it was met in. */
export function atNode<T>(name: string | undefined, attempt: () => T): T {
  try {
    return attempt();
  } catch (error) {
    const lacksNode = error instanceof InputError && name !== undefined && !error.place.startsWith("node ");
    throw lacksNode ? new InputError(error.reason, [`node ${name}`, error.place].filter(Boolean).join(", ")) : error;
  }
}

/** The nodes of the event's own tree are named by their way down from the root: `0`, `0.2`, `0.2.1`. */
function build(node: Behavior, outer: Context, name?: string): Routine {
  if (++outer.size.nodes > LIMITS.treeNodes) {
    throw new InputError(`With its calls written out, this tree has more than ${LIMITS.treeNodes} nodes.`);
  }
  const context = node.level ? { ...outer, level: Math.max(outer.level, node.level) } : outer;
  const routine = atNode(name, () => buildNode(node, context, name));
  routine.name = name;
  return routine;
}

export function buildRoutine(tree: Behavior, scope: Scope, affordances: Table<Action>, { builtIn }: Setting): Routine {
  return build(
    tree,
    {
      scope,
      affordances,
      builtIn,
      callers: [],
      level: STAGED_LEVEL,
      size: { nodes: 0 },
    },
    "0",
  );
}
