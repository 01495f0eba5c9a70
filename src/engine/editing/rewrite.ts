/**
 * The one walk over every reference in a row, those inside conditions too. Finding usages, renaming, deleting and
 * gathering a pack are all this walk with a different answer to "what is this called now?".
 */
import { withoutEmptyBeats } from "../model/arcs";
import {
  type Cause,
  type GenerationSettings,
  HERE,
  type HistoryRule,
  namesIn,
  type Pattern,
  rolesOfTemplate,
  type Template,
} from "../model/generation";
import { type Id, lookup, type Table } from "../model/ids";
import type { Desire } from "../model/life";
import type { Response } from "../model/play";
import type { Look } from "../model/look";
import type { Action, Arc, Beat, Behavior, Card, Casting, Role, Rule } from "../model/project";
import { type Ref, type Row, type TableName } from "../model/tables";
import type { Line } from "../model/writing";
import {
  each,
  given,
  GONE,
  maybe,
  type Names,
  namesOf,
  NO_NAMES,
  TextRewriter,
  unlessGone,
  variables,
} from "./rewrite-text";

const patternNames = (owner: Ref, roles: Id[]): Names =>
  new Map([[HERE, null], ...roles.map((id) => [id, owner] as const)]);

export class Rewriter extends TextRewriter {
  private desire = (desire: Desire): Desire => ({
    ...desire,
    intention: this.to("intentions")(desire.intention),
    drive: given(desire.drive, this.to("facts")),
    who: given(desire.who, this.to("kinds")),
    when: given(desire.when, this.text(variables("who", "place"))),
  });

  settings({ apart, first, ...others }: Partial<GenerationSettings>): Partial<GenerationSettings> {
    const pair = ([a, b]: [Id, Id]): [Id, Id] => [this.to("kinds")(a), this.to("kinds")(b)];
    return { ...others, apart: given(apart, (pairs) => each(pairs, pair)), first: maybe(first, this.to("arcs")) };
  }

  /** A table whose keys are areas. */
  byArea<T>(table: Table<T>): Table<T> {
    return Object.fromEntries(each(Object.entries(table), ([id, value]): [Id, T] => [this.to("areas")(id), value]));
  }

  /** A line outlives its speaker. `others` are the names that it may have beside the event's roles. */
  private lines(lines: Line[] | undefined, roles: Names, others = NO_NAMES): Line[] | undefined {
    return lines?.map((line) => ({
      ...line,
      who: maybe(line.who, (who) => this.term(who, roles.has(who) ? roles : others)),
      text: this.sentence(roles)(line.text),
    }));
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

  /** A role that is gone is left out. So is a participant, where slots may be open. */
  private cast(owner: Ref, cast: Table<Id>, names: Names, mayBeOpen: boolean): Table<Id> {
    const entries = Object.entries(cast).flatMap(([role, name]) => {
      const id = unlessGone(() => this.ask(owner, role));
      const participant = id && (mayBeOpen ? unlessGone(() => this.term(name, names)) : this.term(name, names));
      return participant ? [[id, participant]] : [];
    });
    return Object.fromEntries(entries);
  }

  private tree =
    (names: Names) =>
    (node: Behavior): Behavior => {
      const term = (name: string): string => this.term(name, names);
      if ("children" in node) return { ...node, children: each(node.children, this.tree(names)) };
      if ("child" in node) return { ...node, child: this.tree(names)(node.child) };
      if ("test" in node) return { ...node, test: this.text(names)(node.test) };
      if ("effect" in node) return { ...node, effect: this.text(names)(node.effect) };
      if ("cast" in node) {
        const owner: Ref = { table: "affordances", id: node.affordance };
        return { ...node, affordance: this.ask(owner), cast: this.cast(owner, node.cast, names, false) };
      }
      if ("intention" in node) {
        const intention = this.to("intentions")(node.intention);
        return { ...node, intention, with: given(node.with, (things) => each(things, term)) };
      }
      if (!("who" in node)) return node;
      return {
        ...node,
        who: term(node.who),
        ...("to" in node && node.to !== undefined && { to: term(node.to) }),
        ...("item" in node && { item: term(node.item) }),
      };
    };

  private action<T extends Action>(ref: Ref, action: T): T {
    const names = namesOf(ref, action.roles);
    const [needs, effects] = [action.needs, action.effects].map((texts) => this.texts(texts, names));
    return {
      ...action,
      roles: this.roles(ref, action.roles),
      needs,
      effects,
      tree: maybe(action.tree, this.tree(names)),
    };
  }

  private rule(rule: Rule): Rule {
    const arc = given(rule.arc, this.to("arcs"));
    if ("always" in rule) return { ...rule, arc, always: this.text()(rule.always) };
    const avoid = each(rule.avoid, this.to("events"));
    if (avoid.length === 0 && rule.avoid.length > 0) throw GONE;
    // A role that several events share is none of theirs to rename.
    const owner: Ref = { table: "events", id: rule.avoid.length === 1 ? rule.avoid[0] : "" };
    const names = namesOf(
      owner,
      rule.avoid.flatMap((id) => lookup(this.project.events, id)?.roles ?? []),
    );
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

  private arc(arc: Arc, ref: Ref): Arc {
    const names = arc.template ? patternNames(ref, rolesOfTemplate(arc.template)) : NO_NAMES;
    const cast =
      (id: Id, mayBeOpen: boolean) =>
      (table: Table<Id>): Table<Id> =>
        this.cast({ table: "events", id }, table, names, mayBeOpen);
    const casting = ({ event, cast: own }: Casting, mayBeOpen: boolean): Casting => ({
      event: this.to("events")(event),
      cast: cast(event, mayBeOpen)(own),
    });
    /** A card that has been written on outlives its event, as a draft. */
    const staged = ({ event, chosen, moves, origin, ...card }: Card): Card => {
      const owner: Ref = { table: "events", id: event ?? "" };
      const roles = lookup(this.project.events, owner.id)?.roles;
      const own = event === undefined ? undefined : unlessGone(() => casting({ event, cast: card.cast }, true));
      if (own && event !== undefined)
        return {
          ...card,
          ...own,
          origin,
          chosen: given(chosen, cast(event, true)),
          moves: given(moves, (all) => each(all, (move) => ({ ...move, ...casting(move, false) }))),
          text: given(card.text, this.sentence(namesOf(owner, roles))),
          lines: this.lines(card.lines, namesOf(owner, roles ?? Object.keys(card.cast).map((id) => ({ id }))), names),
        };
      if (event !== undefined && (card.text ?? card.lines ?? card.note) === undefined) throw GONE;
      const lines = card.lines?.map((line) => ({
        ...line,
        who: lookup({ ...chosen, ...card.cast }, line.who ?? "") ?? line.who,
      }));
      return { ...card, cast: {}, lines: this.lines(lines, NO_NAMES, names) };
    };
    const beats = arc.beats.map((beat): Beat => {
      const cards = each(beat.cards, staged);
      const until = maybe(beat.until, this.text(names));
      const exits = given(beat.exits, (ways) =>
        ways.map((way) => ({ ...way, when: maybe(way.when, this.text(names)) })),
      );
      const ending = maybe(beat.ending, this.to("endings"));
      // Where its ending is gone, the story must not run on into the next branch.
      const stop = beat.ending === undefined || ending !== undefined ? undefined : [];
      return { ...beat, cards, until, when: maybe(beat.when, this.text(names)), exits: exits ?? stop, ending };
    });
    const left = new Set(beats.flatMap(({ cards }) => cards.map(({ id }) => id)));
    for (const card of beats.flatMap(({ cards }) => cards)) {
      card.after &&= card.after.filter((id) => left.has(id));
      if (!left.has(card.endsWith ?? "")) delete card.endsWith;
    }
    return {
      ...arc,
      trigger: maybe(arc.trigger, this.text(names)),
      assumes: this.texts(arc.assumes, names),
      beats: withoutEmptyBeats(beats),
      responses: given(arc.responses, (responses) => each(responses, this.response(names))),
      template: given(arc.template, this.template(names)),
      quest: maybe(arc.quest, ({ template, cast: own }) => ({
        template: this.to("arcs")(template),
        cast: this.cast({ table: "arcs", id: template }, own, NO_NAMES, false),
      })),
    };
  }

  private response =
    (names: Names) =>
    (response: Response): Response => ({
      ...response,
      interaction: given(response.interaction, this.to("affordances")),
      cast: given(response.cast, (cast) =>
        this.cast({ table: "affordances", id: response.interaction ?? "" }, cast, names, false),
      ),
      repair: given(response.repair, this.to("arcs")),
      ending: given(response.ending, this.to("endings")),
    });

  /** A pattern that has lost a need would fire where it should not, so it goes whole, unless the need went with a role. */
  private pattern<T extends Pattern>(pattern: T, names: Names): T {
    const { roles, makes, needs, effects, reason } = pattern;
    const own = (name: Id): Id => (names.has(name) ? this.term(name, names) : name);
    const renamed = <Part extends { id: Id }>(parts: Part[] | undefined): Part[] | undefined =>
      parts && each(parts, (part) => ({ ...part, id: own(part.id) }));
    const losesRole = [...names].some(([name, owner]) => owner && this.rename(owner, name) === undefined);
    return {
      ...pattern,
      roles: renamed(roles)?.map((role) => ({ ...role, kind: given(role.kind, this.to("kinds")) })),
      makes: renamed(makes)?.map((making) => ({
        ...making,
        kind: this.to("kinds")(making.kind),
        label: given(making.label, this.sentence(names)),
        in: maybe(making.in, own),
      })),
      needs: losesRole ? this.texts(needs, names) : needs?.map(this.text(names)),
      effects: this.texts(effects, names),
      reason: given(reason, this.sentence(names)),
    };
  }

  private template =
    (names: Names) =>
    (template: Template): Template => ({
      ...template,
      title: given(template.title, this.sentence(names)),
      sites: each(template.sites, (site) => ({ ...site, id: this.term(site.id, names) })).map((site) => ({
        ...this.pattern(site, names),
        kind: given(site.kind, this.to("kinds")),
      })),
    });

  private historyRule = (rule: HistoryRule, ref: Ref): HistoryRule => {
    const names = patternNames(ref, namesIn(rule));
    return {
      ...this.pattern(rule, names),
      explains: maybe(rule.explains, this.text(names)),
      hint: maybe(rule.hint, ({ who, text }) => ({
        who: names.has(who) ? this.term(who, names) : who,
        text: this.sentence(names)(text),
      })),
    };
  };

  private cause = (cause: Cause): Cause => {
    const gives = each(cause.gives, this.text());
    const entity = (id: Id): Id => this.term(id, NO_NAMES);
    if (gives.length === 0 && cause.gives.length > 0) throw GONE;
    return {
      ...cause,
      area: this.to("areas")(cause.area),
      gives,
      because: this.texts(cause.because),
      explains: given(cause.explains, this.text()),
      rule: maybe(cause.rule, this.to("history")),
      quest: maybe(cause.quest, this.to("arcs")),
      cast: maybe(cause.cast, (cast) => cast.map(entity)),
      hint: maybe(cause.hint, (hint) => ({ ...hint, who: entity(hint.who) })),
    };
  };

  private readonly byTable: { [T in TableName]: (row: Row<T>, ref: Ref) => Row<T> } = {
    kinds: (kind) => ({
      ...kind,
      parents: given(kind.parents, (parents) => each(parents, this.to("kinds"))),
      traits: this.texts(kind.traits),
      passable: maybe(kind.passable, this.text(variables("self", "who"))),
      desires: given(kind.desires, (desires) => each(desires, this.desire)),
      placing: given(kind.placing, (rules) =>
        each(rules, (rule) => ({ ...rule, kind: this.to("kinds")(rule.kind), at: maybe(rule.at, this.to("kinds")) })),
      ),
      look: given(kind.look, this.look),
    }),
    facts: (fact, ref) => {
      const names = namesOf(ref, fact.roles);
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
      facts: this.texts(area.facts),
    }),
    passages: (passage) => {
      const [a, b] = passage.between.map(this.to("areas"));
      return { ...passage, between: [a, b], door: maybe(passage.door, this.to("objects")) };
    },
    objects: (object) => ({
      ...object,
      kind: this.to("kinds")(object.kind),
      facts: this.texts(object.facts),
      goals: this.texts(object.goals),
      mix: given(object.mix, (mix) =>
        Object.fromEntries(each(Object.entries(mix), ([id, weight]): [Id, number] => [this.to("events")(id), weight])),
      ),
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
        atomic: given(affordance.atomic, (atomic) => ({ ...atomic, effects: this.texts(atomic.effects, names) })),
      };
    },
    events: (event, ref) => ({
      ...this.action(ref, event),
      sentence: given(event.sentence, this.sentence(namesOf(ref, event.roles))),
      lines: this.lines(event.lines, namesOf(ref, event.roles)),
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
