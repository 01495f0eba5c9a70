/**
 * The one walk over every reference in a row, those inside conditions too. Finding usages, renaming, deleting and
 * gathering a pack are all this walk with a different answer to "what is this called now?". It also meets what a row
 * relies on without naming it, as a Hand over step relies on the fact for carrying.
 */
import type { GenerationSettings } from "../model/generation";
import { type Id, lookup, type Table } from "../model/ids";
import type { Desire } from "../model/life";
import type { Look } from "../model/look";
import type { Action, Behavior, Role, Rule } from "../model/project";
import type { Ref, Row, TableName } from "../model/tables";
import { StoryRewriter } from "./rewrite-story";
import { each, given, maybe, type Names, namesOf, NO_NAMES, unlessGone, withWords } from "./rewrite-text";

const isApproach = (node: Behavior): boolean =>
  ["go-to", "sit", "pick-up", "hand-over"].includes(node.type) || (node.type === "put-down" && node.to !== undefined);

export class Rewriter extends StoryRewriter {
  /** An intention is of no use without the affordances that serve it. */
  private intended(intention: Id): Id {
    this.hooks.rely?.({ intention });
    return this.to("intentions")(intention);
  }

  private desire = (desire: Desire): Desire => ({
    ...desire,
    intention: this.intended(desire.intention),
    drive: given(desire.drive, this.to("facts")),
    who: given(desire.who, this.to("kinds")),
    when: given(desire.when, this.text(withWords(NO_NAMES, "who", "place"))),
  });

  settings({ apart, first, ...others }: Partial<GenerationSettings>): Partial<GenerationSettings> {
    const pair = ([a, b]: [Id, Id]): [Id, Id] => [this.to("kinds")(a), this.to("kinds")(b)];
    return { ...others, apart: given(apart, (pairs) => each(pairs, pair)), first: maybe(first, this.to("arcs")) };
  }

  /** A table whose keys are the ids of rows. */
  byId<T>(of: TableName, table: Table<T>): Table<T> {
    return Object.fromEntries(each(Object.entries(table), ([id, value]): [Id, T] => [this.to(of)(id), value]));
  }

  private roles(owner: Ref, roles: Role[]): Role[] {
    return each(roles, (role) => ({ ...role, id: this.ask(owner, role.id) })).map((role) => ({
      ...role,
      kind: given(role.kind, this.to("kinds")),
    }));
  }

  private look = (look: Look): Look => ({
    ...look,
    model: maybe(look.model, this.to("assets")),
    portrait: maybe(look.portrait, this.to("assets")),
  });

  private mix = (mix: Table<number>): Table<number> => {
    this.require("membership");
    return this.byId("events", mix);
  };

  private tree =
    (names: Names) =>
    (node: Behavior): Behavior => {
      const term = (name: string): string => this.term(name, names);
      if ("children" in node) return { ...node, children: each(node.children, this.tree(names)) };
      if ("child" in node) return { ...node, child: this.tree(names)(node.child) };
      if ("test" in node) return { ...node, test: this.text(names)(node.test) };
      if ("effect" in node) return { ...node, effect: this.text(names, "effect")(node.effect) };
      if ("cast" in node) {
        const owner: Ref = { table: "affordances", id: node.affordance };
        const cast = this.counted(node.cast, this.hooks.recast?.(owner.id, node.cast) ?? node.cast);
        return { ...node, affordance: this.ask(owner), cast: this.cast(owner, cast, names, false) };
      }
      if ("intention" in node) {
        const intention = this.intended(node.intention);
        return { ...node, intention, with: given(node.with, (things) => each(things, term)) };
      }
      if (!("who" in node)) return node;
      if (node.type === "say") return { ...node, who: term(node.who), text: this.sentence(names)(node.text) };
      // These are the facts that logic/routine.ts writes into a step's needs and effects.
      if ("item" in node) {
        this.require("carrying");
        this.heed("location");
      }
      if (isApproach(node)) this.heed("together");
      return {
        ...node,
        who: term(node.who),
        ...("to" in node && node.to !== undefined && { to: term(node.to) }),
        ...("item" in node && { item: term(node.item) }),
      };
    };

  private action<T extends Action>(ref: Ref, action: T): T {
    const names = namesOf(ref, action.roles);
    return {
      ...action,
      roles: this.roles(ref, action.roles),
      needs: this.texts(action.needs, names),
      effects: this.texts(action.effects, names, "effect"),
      tree: maybe(action.tree, this.tree(names)),
    };
  }

  private rule(rule: Rule): Rule {
    const arc = given(rule.arc, this.to("arcs"));
    if ("always" in rule) return { ...rule, arc, always: this.text()(rule.always) };
    const avoid = each(rule.avoid, this.to("events"));
    if (avoid.length === 0 && rule.avoid.length > 0) this.drop();
    // A role that several events share is none of theirs to rename.
    const owner: Ref = { table: "events", id: rule.avoid.length === 1 ? rule.avoid[0] : "" };
    const roles = rule.avoid.flatMap((id) => lookup(this.project.events, id)?.roles ?? []);
    const names = { ...namesOf(owner, roles), owners: rule.avoid.map((id): Ref => ({ table: "events", id })) };
    const cast = given(rule.cast, (table) => this.cast(owner, table, NO_NAMES, false));
    const by = given(rule.by, (id) => this.term(id, NO_NAMES));
    return {
      ...rule,
      arc,
      avoid,
      by,
      cast,
      byKind: given(rule.byKind, this.to("kinds")),
      when: given(rule.when, this.text(names)),
    };
  }

  private readonly byTable: { [T in TableName]: (row: Row<T>, ref: Ref) => Row<T> } = {
    kinds: (kind) => ({
      ...kind,
      parents: given(kind.parents, (parents) => each(parents, this.to("kinds"))),
      traits: this.texts(kind.traits, NO_NAMES, "start"),
      // It is still a door, though nothing bars it any more.
      passable: given(kind.passable, (text) => maybe(text, this.text(withWords(NO_NAMES, "self", "who"))) ?? "true"),
      desires: given(kind.desires, (desires) => each(desires, this.desire)),
      placing: given(kind.placing, (rules) =>
        each(rules, (rule) => ({ ...rule, kind: this.to("kinds")(rule.kind), at: maybe(rule.at, this.to("kinds")) })),
      ),
      look: given(kind.look, this.look),
    }),
    facts: (fact, ref) => {
      const names = namesOf(ref, fact.roles);
      if (fact.counter) this.hooks.meet?.("amount", names, true);
      if (fact.builtIn === "together" || fact.builtIn === "route") this.require("location");
      return {
        ...fact,
        sentence: this.sentence(names)(fact.sentence),
        opposite: given(fact.opposite, this.sentence(names)),
        roles: given(fact.roles, (roles) => this.roles(ref, roles)),
        single: maybe(fact.single, (role) => this.ask(ref, role)),
        means: given(fact.means, this.text(names)),
      };
    },
    areas: (area) => ({
      ...area,
      kind: maybe(area.kind, this.to("kinds")),
      parent: maybe(area.parent, this.to("areas")),
      facts: this.texts(area.facts, NO_NAMES, "start"),
    }),
    passages: (passage) => {
      const [a, b] = passage.between.map(this.to("areas"));
      return { ...passage, between: [a, b], door: maybe(passage.door, this.to("objects")) };
    },
    objects: (object) => ({
      ...object,
      kind: this.to("kinds")(object.kind),
      facts: this.texts(object.facts, NO_NAMES, "start"),
      goals: this.texts(object.goals),
      mix: maybe(object.mix, this.mix),
      look: given(object.look, this.look),
    }),
    intentions: (intention) => intention,
    affordances: (affordance, ref) => {
      const names = namesOf(ref, affordance.roles);
      return {
        ...this.action(ref, affordance),
        serves: maybe(affordance.serves, this.to("intentions")),
        byPlayer: maybe(affordance.byPlayer, (role) => this.ask(ref, role)),
        sentence: given(affordance.sentence, this.sentence(names)),
        suitability: maybe(affordance.suitability, (text) => this.formula(text, names)),
        atomic: given(affordance.atomic, (atomic) => ({
          ...atomic,
          effects: this.texts(atomic.effects, names, "effect"),
        })),
      };
    },
    events: (event, ref) => ({
      ...this.action(ref, event),
      sentence: given(event.sentence, this.sentence(namesOf(ref, event.roles))),
      lines: this.lines(event.lines, namesOf(ref, event.roles), NO_NAMES, this.phrase),
    }),
    rules: (rule) => this.rule(rule),
    arcs: (arc, ref) => this.arc(arc, ref),
    endings: (ending) => ending,
    history: this.historyRule,
    causes: this.cause,
    assets: (asset) => asset,
  };

  /** The very same row if nothing in it changes, and undefined if it cannot stand without something that is gone. */
  row<T extends TableName>(ref: Ref<T>, row: Row<T>): Row<T> | undefined {
    const before = this.changes;
    const rewritten = unlessGone(() => this.byTable[ref.table](row, ref));
    return this.changes > before ? rewritten : row;
  }
}
