/** Compiles the affordances that serve an intention, and those that they use. */
import { lengthOf } from "../behavior/seek";
import { clausesOf } from "../lod/operators-at";
import type { Term } from "../logic/formula";
import { markedLevel } from "../logic/level-mark";
import { parseCondition, parseSuitability } from "../logic/parse";
import { reporting, resolveKind, resolveTerm, scopeOf } from "../logic/resolve";
import { atNode, HANDLING_MS, stagingStep, toMs } from "../logic/routine";
import type { WorldSource } from "../logic/world";
import { type Id, lookup, rows } from "../model/ids";
import { levelOfKind } from "../model/kinds";
import { LIMITS } from "../model/limits";
import { InputError, type Problem } from "../model/problem";
import type { Gesture } from "../model/look";
import type { Affordance, Behavior } from "../model/project";
import { nodesOf } from "../model/trees";
import { changeOf, type Context, numberChangeOf, testOf, valueOfAmount } from "./formulas";
import type { Column, Layout } from "./layout";
import { type Act, type Breakdown, type Deed, type Intent, lengthOfDeed, type Offer } from "./offer";

const PLACINGS = new Set(["go-to", "sit", "hold", "pass"]);
const isPlacing = (deed: Deed): deed is Deed & Act => PLACINGS.has(deed.type);

/** Returns the time at which the tree ends. */
function listPlacings(tree: Breakdown, at: number, placings: Offer["placings"]): number {
  if (tree.type === "sequence") return tree.children.reduce((time, child) => listPlacings(child, time, placings), at);
  if (tree.type === "leaf" && isPlacing(tree.leaf)) placings.push({ deed: tree.leaf, at });
  return at + lengthOf(tree, lengthOfDeed);
}

const hasSubtask = (tree: Behavior): boolean =>
  nodesOf(tree).some(({ node }) => node.type === "achieve" || node.type === "call");

export class Offers {
  readonly intents = new Map<Id, Intent>();
  readonly all: Offer[] = [];
  private readonly byId = new Map<Id, Offer>();

  /** One with any fault is not on offer. */
  constructor(
    private readonly source: WorldSource,
    private readonly layout: Layout,
    private readonly problems: Problem[],
  ) {
    for (const [id, { label }] of rows(source.intentions)) this.intents.set(id, { id, label, offers: [] });
    for (const [id, { serves }] of rows(source.affordances)) if (serves !== undefined) this.offerOf(id);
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
    const affordance = lookup(this.source.affordances, id);
    if (known) return known;
    if (!affordance) throw new InputError(`There is no affordance called "${id}".`);
    const { roles, level = 1, atomic, tree, duration = 0 } = affordance;
    const offer: Offer = {
      index: this.all.length,
      id,
      affordance,
      intent: undefined,
      actor: Math.min(1, roles.length - 1),
      roles: [],
      needs: roles.map(() => []),
      suitability: undefined,
      level,
      opensAt: tree ? (atomic?.below ?? 1) : Infinity,
      tree: undefined,
      ms: toMs(duration),
      sums: [],
      outcome: [],
      effects: [],
      limited: undefined,
      treeMs: 0,
      placings: [],
      posture: nodesOf(tree ?? { type: "sequence", children: [] })
        .flatMap(({ node }) => (node.type === "gesture" ? node.gesture : []))
        .find((gesture) => gesture === "lie" || gesture === "sit"),
    };
    this.byId.set(id, offer);
    this.all.push(offer);
    return offer;
  }

  private compile(offer: Offer): void {
    const { layout, problems, source } = this;
    const { roles, serves, needs, effects = [], atomic, suitability, tree }: Affordance = offer.affordance;
    const attempt = <T>(field: string, read: () => T): T | undefined =>
      reporting(problems, `affordances.${offer.id}.${field}`, read);
    const scope = attempt("roles", () => {
      if (roles.length === 0) throw new InputError("It needs a role for whoever uses it.");
      offer.roles = roles.map(({ kind, shared = false }) => ({
        domain: resolveKind(kind, layout.setting),
        isShared: shared,
      }));
      return scopeOf(layout.setting, roles);
    });
    if (!scope) return;
    const context: Context = { ...scope, layout, actor: ~offer.actor };
    const eachClause = (field: string, texts: string[] = [], read: (text: string, level: number) => unknown): void =>
      texts.forEach((text, i) =>
        attempt(`${field}[${i}]`, () => clausesOf(text).forEach((clause) => read(clause, markedLevel(clause)))),
      );
    for (const [slot, { level = 1, kind }] of roles.entries()) {
      const isOfAreas = offer.roles[slot].domain.members.some((member) => member < layout.areas);
      offer.level = Math.max(offer.level, level, isOfAreas ? 1 : levelOfKind(source.kinds, kind));
    }
    if (serves !== undefined) offer.intent = attempt("serves", () => this.intentOf(serves));
    eachClause("needs", needs, (text, level) => {
      const reads = { facts: layout.needed, slots: new Set<number>() };
      const of = testOf(parseCondition(text), { ...context, reads });
      const slots = [...reads.slots].filter((slot) => slot < roles.length && slot !== offer.actor);
      offer.needs[Math.max(0, ...slots)].push({ level, of });
    });
    function addAtomic(text: string, level: number): void {
      const effect = parseCondition(text);
      const change = numberChangeOf(effect, context);
      if (change?.amount.op === "constant" && !change.isAbsolute && level === 1) {
        const { column, args, at, sign, amount } = change;
        offer.sums.push({ column, args, at, total: sign * Number(amount.value) });
      } else offer.outcome.push({ level, of: changeOf(effect, context) });
    }
    eachClause("atomic.effects", tree && atomic?.effects, addAtomic);
    eachClause("effects", effects, (text, level) =>
      tree ? offer.effects.push({ level, of: changeOf(parseCondition(text), context) }) : addAtomic(text, level),
    );
    const limited = new Set<Column>();
    const changes = [...((tree && atomic?.effects) ?? []), ...effects].flatMap(clausesOf).flatMap((text) => {
      const of = reporting([], "", () => changeOf(parseCondition(text), { ...context, limited }));
      return of ? [{ level: markedLevel(text), of }] : [];
    });
    if (limited.size > 0) offer.limited = changes;
    if (suitability?.trim())
      offer.suitability = attempt("suitability", () => valueOfAmount(parseSuitability(suitability), context));
    offer.tree =
      tree &&
      attempt("tree", () => {
        if (nodesOf(tree).length > LIMITS.treeNodes)
          throw new InputError(`It has more than ${LIMITS.treeNodes} nodes.`);
        return this.build(tree, context, 1, "0");
      });
  }

  private build(node: Behavior, context: Context, outer: number, name: string): Breakdown {
    return atNode(name, () => this.buildNode(node, context, Math.max(outer, node.level ?? 1), name));
  }

  private buildNode(node: Behavior, context: Context, level: number, name: string): Breakdown {
    const term = (id: Id): Term => resolveTerm(id, context);
    const child = (each: Behavior, i: number): Breakdown => this.build(each, context, level, `${name}.${i}`);
    const leaf = (deed: Deed): Breakdown => ({ type: "leaf", leaf: deed });
    function handling(
      gesture: Gesture,
      to: Term | undefined,
      pass: Omit<Extract<Act, { type: "pass" }>, "type">,
    ): Breakdown {
      const { who } = pass;
      const deeds: Deed[] = [
        ...(to === undefined ? [] : [{ type: "go-to", who, to, level } as const]),
        { type: "gesture", who, gesture, ms: HANDLING_MS, level, isIncidental: true },
        { type: "pass", ...pass, level },
      ];
      return { type: "sequence", children: deeds.map(leaf) };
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
        return { type: node.type, test: testOf(parseCondition(node.test), context) };
      case "wait":
        return leaf({ type: "wait", ms: toMs(node.seconds), level });
      case "set":
        return leaf({ type: "set", change: changeOf(parseCondition(node.effect), context), level });
      case "achieve":
        return leaf({
          type: "achieve",
          intent: this.intentOf(node.intention),
          given: (node.with ?? []).map(term),
          level,
        });
      case "call": {
        const offer = this.offerOf(node.affordance);
        const cast = offer.affordance.roles.map(({ id }) => {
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
        return leaf({ ...stagingStep(node, context), level });
    }
  }
}
