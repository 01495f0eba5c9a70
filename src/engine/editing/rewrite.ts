/**
 * The one walk over every reference in a row, those inside conditions too. Finding usages, renaming, deleting and
 * gathering a pack are all this walk with a different answer to "what is this called now?". It also meets what a row
 * relies on without naming it, as a Hand over step relies on the fact for carrying.
 */
import { amountWanted, SELF } from "../logic/wants";
import type { GenerationSettings } from "../model/generation";
import { type Id, lookup, type Table } from "../model/ids";
import type { Desire } from "../model/life";
import type { Look } from "../model/look";
import type { Kind, Rule } from "../model/project";
import type { Ref, Row, TableName } from "../model/tables";
import { StoryRewriter } from "./rewrite-story";
import { each, given, maybe, type Names, namesOf, NO_NAMES, withWords } from "./rewrite-text";

export class Rewriter extends StoryRewriter {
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

  private look = (look: Look): Look => ({
    ...look,
    model: maybe(look.model, this.to("assets")),
    portrait: maybe(look.portrait, this.to("assets")),
  });

  private mix = (mix: Table<number>): Table<number> => {
    this.require("membership");
    return this.byId("events", mix);
  };

  private want = (text: string): string => {
    const wanted = amountWanted(text);
    if (!wanted) return this.text(this.ownNames)(text);
    const amount = this.expression(this.ownNames)(wanted.amount);
    return amount === wanted.amount ? text : `${wanted.direction} ${amount}`;
  };

  private get ownNames(): Names {
    return (lookup(this.project.objects, SELF) ?? lookup(this.project.areas, SELF))
      ? NO_NAMES
      : withWords(NO_NAMES, SELF);
  }

  private motives({ goals, mistakes }: Pick<Kind, "goals" | "mistakes">): Pick<Kind, "goals" | "mistakes"> {
    return {
      goals: given(goals, (all) => each(all, this.want)),
      mistakes: this.texts(mistakes, this.ownNames, "effect"),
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
      ...this.motives(kind),
      look: given(kind.look, this.look),
    }),
    facts: (fact, ref) => {
      const names = namesOf(ref, fact.roles);
      if (fact.counter ?? fact.text) this.hooks.meet?.("amount", names, true);
      if (fact.builtIn === "together" || fact.builtIn === "route") this.require("location");
      return {
        ...fact,
        sentence: this.sentence(names)(fact.sentence),
        opposite: given(fact.opposite, this.sentence(names)),
        roles: given(fact.roles, (roles) => this.roles(ref, roles)),
        single: maybe(fact.single, (role) => this.ask(ref, role)),
        means: given(fact.means, this.text(names)),
        afterwards: this.texts(fact.afterwards, names, "effect"),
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
      ...this.motives(object),
      mix: maybe(object.mix, this.mix),
      look: given(object.look, this.look),
    }),
    secrets: (secret) => ({
      ...secret,
      fact: this.text(NO_NAMES, "effect")(secret.fact),
      instead: maybe(secret.instead, this.text(NO_NAMES, "effect")),
      knownBy: each(secret.knownBy, this.to("objects")),
    }),
    intentions: (intention) => intention,
    affordances: this.affordance,
    events: this.event,
    rules: (rule) => this.rule(rule),
    arcs: (arc, ref) => this.arc(arc, ref),
    endings: (ending) => ending,
    history: this.historyRule,
    causes: this.cause,
    assets: (asset) => asset,
  };

  row<T extends TableName>(ref: Ref<T>, row: Row<T>): Row<T> | undefined {
    return this.rewritten(ref, row, this.byTable[ref.table]);
  }
}
