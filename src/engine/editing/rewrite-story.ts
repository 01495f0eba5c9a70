/** The part of the walk over references that goes through arcs, and the patterns that generate them. */
import { reworded } from "../dialogue/reword";
import { withoutEmptyBeats } from "../model/arcs";
import {
  type Cause,
  HERE,
  type HistoryRule,
  namesIn,
  type Pattern,
  rolesOfTemplate,
  type Template,
} from "../model/generation";
import { type Id, lookup, type Table } from "../model/ids";
import type { Response } from "../model/play";
import type { Arc, Beat, Card, Casting, Role } from "../model/project";
import { interactionRef, type Ref } from "../model/tables";
import { ActionRewriter } from "./rewrite-action";
import { each, given, GONE, maybe, type Names, namesOf, NO_NAMES, unlessGone, within, withWords } from "./rewrite-text";
import { WordRewriter } from "./rewrite-words";

const patternNames = (owner: Ref, roles: Id[]): Names =>
  withWords(
    namesOf(
      owner,
      roles.map((id) => ({ id })),
    ),
    HERE,
  );

export class StoryRewriter extends ActionRewriter {
  /** A draft has no roles, so its words name the participants themselves. */
  private drafted(card: Card, roles: Role[], cast: Table<Id>, amounts: Table<number>): Card {
    const speaker = (who: Id | undefined): Id | undefined =>
      lookup(cast, who ?? "") ?? (roles.some(({ id }) => id === who) ? undefined : who);
    const casting = new WordRewriter(this.project, ({ id }, role) => (role === undefined ? id : lookup(cast, role)));
    const own = namesOf({ table: "events", id: "" }, roles);
    const withAmounts = (text: string): string =>
      reworded(text, {
        value: (code) => String(lookup(amounts, code) ?? code),
        condition: (code) => code,
        remains: (code) => code,
      });
    const words = (text: string): string => casting.words(own)(withAmounts(text));
    return {
      ...card,
      text: given(card.text, words),
      effects: casting.texts(card.effects, own, "effect"),
      lines: card.lines?.map((line) => ({
        ...line,
        who: speaker(line.who),
        text: words(line.text),
        when: maybe(line.when, casting.text(own)),
        effects: casting.texts(line.effects, own, "effect"),
      })),
    };
  }

  protected arc(arc: Arc, ref: Ref): Arc {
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
    const staged = ({ event, chosen, moves, origin, amounts, times, ...card }: Card): Card => {
      const owner: Ref = { table: "events", id: event ?? "" };
      const roles = lookup(this.project.events, owner.id)?.roles;
      const inner = namesOf(owner, roles ?? Object.keys(card.cast).map((id) => ({ id })));
      const own = event === undefined ? undefined : unlessGone(() => casting({ event, cast: card.cast }, true));
      if (own && event !== undefined)
        return {
          ...card,
          ...own,
          origin,
          times,
          amounts: this.amounts(owner, amounts),
          chosen: given(chosen, cast(event, true)),
          moves: given(moves, (all) => each(all, (move) => ({ ...move, ...casting(move, false) }))),
          text: given(card.text, this.words(within(names, inner))),
          lines: this.lines(card.lines, inner, names),
          ...this.terms(card, within(names, inner)),
        };
      if (event !== undefined && (card.text ?? card.lines ?? card.note ?? card.effects) === undefined) throw GONE;
      const usual = lookup(this.project.events, owner.id)?.amounts?.map(({ id, usual: amount }) => [id, amount]);
      const draft =
        event === undefined
          ? card
          : this.drafted(
              card,
              roles ?? [],
              { ...chosen, ...card.cast },
              { ...Object.fromEntries(usual ?? []), ...amounts },
            );
      const text = given(draft.text, this.words(names));
      return { ...draft, cast: {}, text, lines: this.lines(draft.lines, NO_NAMES, names), ...this.terms(draft, names) };
    };
    const beats = arc.beats.map((beat): Beat => {
      const cards = each(beat.cards, staged);
      const until = maybe(beat.until, this.text(names));
      const exits = given(beat.exits, (ways) =>
        ways.map((way) => ({ ...way, choice: given(way.choice, this.words(names)), ...this.terms(way, names) })),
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
    const kept = withoutEmptyBeats(beats);
    return {
      ...arc,
      trigger: maybe(arc.trigger, this.text(names)),
      assumes: this.texts(arc.assumes, names, "effect"),
      beats: kept,
      responses: given(arc.responses, (responses) => each(responses, this.response(names, kept, arc.beats))),
      template: given(arc.template, this.template(names)),
      quest: maybe(arc.quest, ({ template, cast: own }) => ({
        template: this.to("arcs")(template),
        cast: this.cast({ table: "arcs", id: template }, own, NO_NAMES, false),
      })),
    };
  }

  private response =
    (names: Names, kept: Beat[], before: Beat[]) =>
    (response: Response): Response => ({
      ...response,
      at: given(response.at, (beats) => {
        const isLost = (id: Id): boolean =>
          before.some((beat) => beat.id === id) && !kept.some((beat) => beat.id === id);
        if (beats.length > 0 && beats.every(isLost)) throw GONE;
        return beats.filter((id) => !isLost(id));
      }),
      interaction: given(response.interaction, (id) => this.ask(interactionRef(this.project, id))),
      cast: given(response.cast, (cast) =>
        this.cast(interactionRef(this.project, response.interaction ?? ""), cast, names, false),
      ),
      repair: given(response.repair, this.to("arcs")),
      ending: given(response.ending, this.to("endings")),
    });

  /** A pattern that has lost a need would fire where it should not, so it goes whole, unless the need went with a role. */
  private pattern<T extends Pattern>(pattern: T, names: Names): T {
    const { roles, makes, needs, effects, reason } = pattern;
    const own = (name: Id): Id => (names.roles.has(name) ? this.term(name, names) : name);
    const renamed = <Part extends { id: Id }>(parts: Part[] | undefined): Part[] | undefined =>
      parts && each(parts, (part) => ({ ...part, id: own(part.id) }));
    const losesRole = [...names.roles].some(([name, owner]) => owner && this.rename(owner, name) === undefined);
    return {
      ...pattern,
      roles: renamed(roles)?.map((role) => ({ ...role, kind: given(role.kind, this.to("kinds")) })),
      makes: renamed(makes)?.map((making) => ({
        ...making,
        kind: this.to("kinds")(making.kind),
        label: given(making.label, this.phrase(names)),
        in: maybe(making.in, own),
      })),
      needs: losesRole ? this.texts(needs, names) : needs?.map(this.text(names)),
      effects: this.texts(effects, names, "statement"),
      reason: given(reason, this.phrase(names)),
    };
  }

  private template =
    (names: Names) =>
    (template: Template): Template => ({
      ...template,
      title: given(template.title, this.phrase(names)),
      sites: each(template.sites, (site) => ({ ...site, id: this.term(site.id, names) })).map((site) => ({
        ...this.pattern(site, names),
        kind: given(site.kind, this.to("kinds")),
      })),
    });

  protected historyRule = (rule: HistoryRule, ref: Ref): HistoryRule => {
    const names = patternNames(ref, namesIn(rule));
    return {
      ...this.pattern(rule, names),
      explains: given(rule.explains, this.text(names, "statement")),
      hint: maybe(rule.hint, ({ who, text }) => ({
        who: names.roles.has(who) ? this.term(who, names) : who,
        text: this.phrase(names)(text),
      })),
    };
  };

  protected cause = (cause: Cause): Cause => {
    const statement = this.text(NO_NAMES, "statement");
    const gives = each(cause.gives, statement);
    const entity = (id: Id): Id => this.term(id, NO_NAMES);
    if (gives.length === 0 && cause.gives.length > 0) throw GONE;
    return {
      ...cause,
      area: this.to("areas")(cause.area),
      gives,
      because: this.texts(cause.because, NO_NAMES, "statement"),
      explains: given(cause.explains, statement),
      rule: maybe(cause.rule, this.to("history")),
      quest: maybe(cause.quest, this.to("arcs")),
      cast: maybe(cause.cast, (cast) => cast.map(entity)),
      hint: maybe(cause.hint, (hint) => ({ ...hint, who: entity(hint.who) })),
    };
  };
}
