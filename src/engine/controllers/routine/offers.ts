/** Compiles the affordances that serve an intention, and those that they use. */
import { lengthOf } from "../../behavior/seek";
import { clausesOf } from "../../detail/operators-at";
import { withinBounds } from "../../logic/bounds";
import {
  dependingOn,
  eachStoredFact,
  type Effect,
  type Formula,
  freeSlots,
  type Predicate,
  type Term,
} from "../../logic/formula";
import { markedLevel } from "../../logic/level-mark";
import { parseCondition } from "../../logic/parse";
import { relativeChangeOf } from "../../logic/relative-change";
import {
  inScope,
  readCondition,
  readEffects,
  reporting,
  resolveKind,
  resolveTerm,
  type Scope,
  scopeOf,
} from "../../logic/resolve";
import { atNode, HANDLING_MS, stagingStep, toMs } from "../../logic/routine";
import { readSuitability } from "../../logic/suitability";
import type { World } from "../../logic/world";
import { type Id, lookup, rows } from "../../model/ids";
import { levelOfKind } from "../../model/kinds";
import { LIMITS } from "../../model/limits";
import type { Gesture } from "../../model/look";
import { InputError, type Problem } from "../../model/problem";
import type { Behavior } from "../../model/project";
import { nodesOf } from "../../model/trees";
import {
  type ActivityTree,
  type Change,
  type Intent,
  type Leaf,
  lengthOfLeaf,
  type Levelled,
  type Offer,
  type Sum,
} from "../../world/breakdown";

const PLACINGS = new Set(["go-to", "sit", "hold", "pass"]);

/** Returns the time at which the tree ends. */
function listPlacings(tree: ActivityTree, at: number, placings: Offer["placings"]): number {
  if (tree.type === "sequence") return tree.children.reduce((time, child) => listPlacings(child, time, placings), at);
  if (tree.type === "leaf" && PLACINGS.has(tree.leaf.type)) placings.push({ leaf: tree.leaf, at });
  return at + lengthOf(tree, lengthOfLeaf);
}

const hasSubtask = (tree: Behavior): boolean =>
  nodesOf(tree).some(({ node }) => node.type === "achieve" || node.type === "call");

function changeOf(effects: Effect[]): Change {
  const adds = new Set<Predicate>();
  for (const { predicate, change } of effects) {
    if (!change || predicate.range?.type !== "number") continue;
    if (change.sign !== "=") adds.add(predicate);
    eachStoredFact(dependingOn(change.amount), (read) => read === predicate && adds.add(predicate));
  }
  return { effects, fits: withinBounds(effects), adds };
}

/** One change for each level at which there is more to it. */
function byLevel(clauses: Levelled<Effect[]>[]): Levelled<Change>[] {
  return [...new Set(clauses.map(({ level }) => level))]
    .sort((a, b) => a - b)
    .map((level) => ({ level, of: changeOf(clauses.flatMap((each) => (each.level <= level ? each.of : []))) }));
}

/** Of an effect that adds a fixed amount to a number, whether or not it stops at the end of its range. */
function sumIn(text: string, [effect]: Effect[], scope: Scope): Sum | undefined {
  const written = inScope(parseCondition(text), scope);
  const { range } = effect?.predicate ?? {};
  const change = written.op === "compare" && range?.type === "number" ? relativeChangeOf(written, range) : undefined;
  if (change?.amount.op !== "constant") return undefined;
  return { predicate: effect.predicate, args: effect.args, total: change.sign * Number(change.amount.value) };
}

export class Offers {
  readonly intents = new Map<Id, Intent>();
  readonly all: Offer[] = [];
  readonly byId = new Map<Id, Offer>();
  /** What their needs read, so that a change to it may cut someone's activity short. */
  readonly needed = new Set<Predicate>();
  /** All that they read or set. */
  readonly used = new Set<Predicate>();

  /** One with any fault is not on offer. */
  constructor(
    private readonly world: World,
    private readonly problems: Problem[],
  ) {
    const { intentions, affordances } = world.source;
    for (const [id, { label }] of rows(intentions)) this.intents.set(id, { id, label, offers: [] });
    for (const [id, { serves }] of rows(affordances)) if (serves !== undefined) this.offerOf(id);
    for (const offer of this.all) {
      const known = problems.length;
      this.compile(offer);
      if (problems.length === known) offer.intent?.offers.push(offer);
      else {
        offer.level = Infinity;
        offer.tree = undefined;
      }
    }
    for (const offer of this.all) offer.treeMs = offer.tree ? listPlacings(offer.tree, 0, offer.placings) : 0;
  }

  intentOf(id: Id): Intent {
    const intent = this.intents.get(id);
    if (!intent) throw new InputError(`There is no intention called "${id}".`);
    return intent;
  }

  /** It is compiled later, so that affordances may use each other in any order. */
  private offerOf(id: Id): Offer {
    const known = this.byId.get(id);
    const event = lookup(this.world.source.affordances, id);
    if (known) return known;
    if (!event) throw new InputError(`There is no affordance called "${id}".`);
    const { roles, level = 1, atomic, tree, duration = 0 } = event;
    const offer: Offer = {
      index: this.all.length,
      id,
      event,
      intent: undefined,
      user: Math.min(1, roles.length - 1),
      roles: [],
      needs: [],
      effects: [],
      doubtful: [],
      restraints: [],
      cost: 1,
      checks: roles.map(() => []),
      suitability: undefined,
      level,
      opensAt: tree ? (atomic?.below ?? 1) : Infinity,
      tree: undefined,
      ms: toMs(duration),
      sums: [],
      outcome: [],
      afterwards: [],
      whole: [],
      treeMs: 0,
      placings: [],
      posture: (tree ? nodesOf(tree) : [])
        .flatMap(({ node }) => (node.type === "gesture" ? node.gesture : []))
        .find((gesture) => gesture === "lie" || gesture === "sit"),
    };
    this.byId.set(id, offer);
    this.all.push(offer);
    return offer;
  }

  private reading(formula: Formula): Formula {
    eachStoredFact(formula, (predicate) => this.used.add(predicate));
    return formula;
  }

  private effectsIn(text: string, scope: Scope): Effect[] {
    const effects = readEffects(text, scope);
    for (const { predicate } of effects) this.used.add(predicate);
    return effects;
  }

  private compile(offer: Offer): void {
    const { world, problems } = this;
    const { roles, serves, needs, effects, atomic, suitability, tree } = offer.event;
    const attempt = <T>(field: string, read: () => T): T | undefined =>
      reporting(problems, `affordances.${offer.id}.${field}`, read);
    const scope = attempt("roles", () => {
      if (roles.length === 0) throw new InputError("It needs a role for whoever uses it.");
      offer.roles = roles.map((role) => ({ ...role, domain: resolveKind(role.kind, world) }));
      return scopeOf(world, roles);
    });
    if (!scope) return;
    const clauses = <T>(
      field: string,
      texts: string[] = [],
      read: (text: string) => T,
    ): (Levelled<T> & { text: string })[] =>
      texts.flatMap(
        (whole, i) =>
          attempt(`${field}[${i}]`, () =>
            clausesOf(whole).map((text) => ({ text, level: markedLevel(text), of: read(text) })),
          ) ?? [],
      );
    for (const { level = 1, kind, domain } of offer.roles) {
      const isOfAreas = domain.members.some((member) => world.entities[member].area);
      offer.level = Math.max(offer.level, level, isOfAreas ? 1 : levelOfKind(world.source.kinds, kind));
    }
    if (serves !== undefined) offer.intent = attempt("serves", () => this.intentOf(serves));
    for (const { level, of } of clauses("needs", needs, (text) => this.reading(readCondition(text, scope)))) {
      eachStoredFact(of, (predicate) => this.needed.add(predicate));
      offer.needs.push(of);
      offer.checks[Math.max(0, ...freeSlots(of).filter((slot) => slot < roles.length && slot !== offer.user))].push({
        level,
        of,
      });
    }
    const inOneStep = clauses("atomic.effects", tree && atomic?.effects, (text) => this.effectsIn(text, scope));
    const own = clauses("effects", effects, (text) => this.effectsIn(text, scope));
    const atOnce = (tree ? inOneStep : own).filter(({ text, level, of }) => {
      const sum = level === 1 ? sumIn(text, of, scope) : undefined;
      return !(sum && offer.sums.push(sum));
    });
    offer.outcome = byLevel(atOnce);
    offer.afterwards = byLevel(tree ? own : []);
    offer.whole = byLevel([...inOneStep, ...own]);
    offer.effects = offer.whole.at(-1)?.of.effects ?? [];
    if (suitability?.trim())
      offer.suitability = attempt("suitability", () => readSuitability(suitability, scope, ~offer.user));
    if (offer.suitability) this.reading(dependingOn(offer.suitability));
    offer.tree =
      tree &&
      attempt("tree", () => {
        if (nodesOf(tree).length > LIMITS.treeNodes)
          throw new InputError(`It has more than ${LIMITS.treeNodes} nodes.`);
        return this.build(tree, scope, 1, "0");
      });
  }

  private build(node: Behavior, scope: Scope, outer: number, name: string): ActivityTree {
    return atNode(name, () => this.buildNode(node, scope, Math.max(outer, node.level ?? 1), name));
  }

  private buildNode(node: Behavior, scope: Scope, level: number, name: string): ActivityTree {
    const term = (id: Id): Term => resolveTerm(id, scope);
    const child = (each: Behavior, i: number): ActivityTree => this.build(each, scope, level, `${name}.${i}`);
    const leaf = (step: Leaf): ActivityTree => ({ type: "leaf", leaf: step });
    function handling(
      gesture: Gesture,
      to: Term | undefined,
      pass: { who: Term; item: Term; holder?: Term; support?: Term },
    ): ActivityTree {
      const { who } = pass;
      const steps: Leaf[] = [
        ...(to === undefined ? [] : [{ type: "go-to", who, to, level } as const]),
        { type: "gesture", who, gesture, ms: HANDLING_MS, level, isIncidental: true },
        { type: "pass", ...pass, level },
      ];
      return { type: "sequence", children: steps.map(leaf) };
    }
    switch (node.type) {
      case "sequence":
      case "selector":
        return { type: node.type, children: node.children.map(child) };
      case "parallel":
        if (node.children.filter(hasSubtask).length > 1)
          throw new InputError("A person does one thing at a time, so only one branch may achieve or use something.");
        return { type: node.type, until: node.until, children: node.children.map(child) };
      case "loop":
        return { type: node.type, until: node.until, child: child(node.child, 0) };
      case "condition":
        return { type: node.type, test: this.reading(readCondition(node.test, scope)) };
      case "wait":
        return leaf({ type: "wait", ms: toMs(node.seconds), level });
      case "set":
        return leaf({ type: "commit", change: changeOf(this.effectsIn(node.effect, scope)), level });
      case "achieve":
        return leaf({
          type: "achieve",
          intent: this.intentOf(node.intention),
          given: (node.with ?? []).map(term),
          level,
        });
      case "call": {
        const offer = this.offerOf(node.affordance);
        const cast = offer.event.roles.map(({ id }) => {
          const given = lookup(node.cast, id);
          if (given === undefined) throw new InputError(`The call of "${offer.id}" gives nobody for its role "${id}".`);
          return term(given);
        });
        return leaf({ type: "call", offer, cast, level });
      }
      case "pick-up":
        return handling("reach", term(node.item), {
          who: term(node.who),
          item: term(node.item),
          holder: term(node.who),
        });
      case "hand-over":
        return handling("give", term(node.to), { who: term(node.who), item: term(node.item), holder: term(node.to) });
      case "put-down": {
        const support = node.to === undefined ? undefined : term(node.to);
        return handling(support === undefined ? "crouch" : "reach", support, {
          who: term(node.who),
          item: term(node.item),
          support,
        });
      }
      default:
        return leaf({ ...stagingStep(node, scope), level });
    }
  }
}
