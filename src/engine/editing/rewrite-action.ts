/** The part of the walk in `rewrite.ts` that covers events and affordances, which is all that levels of detail need of it. */
import { WITNESS } from "../logic/witnesses";
import type { Id, Table } from "../model/ids";
import { factMeaning } from "../model/meanings";
import type { Action, Affordance, Behavior, Meaning, Role, StoryEvent } from "../model/project";
import type { Ref } from "../model/tables";
import type { Line } from "../model/writing";
import { each, given, maybe, type Names, namesOf, NO_NAMES, unlessGone, within, withWords } from "./rewrite-text";
import { WordRewriter } from "./rewrite-words";

const isApproach = (node: Behavior): boolean =>
  ["go-to", "sit", "pick-up", "hand-over"].includes(node.type) || (node.type === "put-down" && node.to !== undefined);

export class ActionRewriter extends WordRewriter {
  /** The part that is being walked works differently without this fact. */
  protected heed(meaning: Meaning): void {
    this.hooks.rely?.({ meaning });
  }

  /** The part that is being walked cannot work without this fact. */
  protected require(meaning: Meaning): void {
    this.heed(meaning);
    const id = factMeaning(this.project.facts, meaning);
    if (id !== undefined && this.rename({ table: "facts", id }) === undefined) this.drop();
  }

  /** A line outlives its speaker. `others` are the names that it may have beside the event's roles. */
  protected lines(lines: Line[] | undefined, roles: Names, others: Names, words = this.words): Line[] | undefined {
    const speakers = within(others, roles);
    return lines?.map((line) => ({
      ...line,
      who: maybe(line.who, (who) => this.term(who, speakers)),
      text: words(speakers)(line.text),
      ...this.terms(line, speakers),
    }));
  }

  /** A line or a way outlives its condition, and any of its effects. */
  protected terms({ when, effects }: Pick<Line, "when" | "effects">, names: Names): Pick<Line, "when" | "effects"> {
    return {
      ...(when !== undefined && { when: maybe(when, this.text(names)) }),
      ...(effects && { effects: this.texts(effects, names, "effect") }),
    };
  }

  /** A role that is gone is left out. So is a participant, where slots may be open. */
  protected cast(owner: Ref, cast: Table<Id>, names: Names, mayBeOpen: boolean): Table<Id> {
    const entries = Object.entries(cast).flatMap(([role, name]) => {
      const id = unlessGone(() => this.ask(owner, role));
      const participant = id && (mayBeOpen ? unlessGone(() => this.term(name, names)) : this.term(name, names));
      return participant ? [[id, participant]] : [];
    });
    return Object.fromEntries(entries);
  }

  /** A card's. One that its event no longer has is left out. */
  protected amounts(owner: Ref, amounts: Table<number> | undefined): Table<number> | undefined {
    const entries = each(Object.entries(amounts ?? {}), ([id, amount]): [Id, number] => [this.ask(owner, id), amount]);
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }

  /** An intention is of no use without the affordances that serve it. */
  protected intended(intention: Id): Id {
    this.hooks.rely?.({ intention });
    return this.to("intentions")(intention);
  }

  protected roles(owner: Ref, roles: Role[]): Role[] {
    return each(roles, (role) => ({ ...role, id: this.ask(owner, role.id) })).map((role) => ({
      ...role,
      kind: given(role.kind, this.to("kinds")),
    }));
  }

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
      if (node.type === "say") return { ...node, who: term(node.who), text: this.words(names)(node.text) };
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
      seenBy: maybe(action.seenBy, this.text(withWords(names, WITNESS))),
      byPlayer: maybe(action.byPlayer, (role) => this.ask(ref, role)),
    };
  }

  readonly affordance = (affordance: Affordance, ref: Ref): Affordance => {
    const names = namesOf(ref, affordance.roles);
    return {
      ...this.action(ref, affordance),
      serves: maybe(affordance.serves, this.to("intentions")),
      sentence: given(affordance.sentence, this.words(names)),
      suitability: maybe(affordance.suitability, this.expression(names, true)),
      atomic: given(affordance.atomic, (atomic) => ({
        ...atomic,
        effects: this.texts(atomic.effects, names, "effect"),
      })),
    };
  };

  readonly event = (event: StoryEvent, ref: Ref): StoryEvent => ({
    ...this.action(ref, event),
    amounts: given(event.amounts, (all) => each(all, (amount) => ({ ...amount, id: this.ask(ref, amount.id) }))),
    sentence: given(event.sentence, this.words(namesOf(ref, event.roles))),
    lines: this.lines(event.lines, namesOf(ref, event.roles), NO_NAMES, this.usualLine),
  });

  /** The very same row if `walk` changes nothing in it, and undefined if it cannot stand without something that is gone. */
  rewritten<T>(ref: Ref, row: T, walk: (row: T, ref: Ref) => T): T | undefined {
    const before = this.changes;
    const after = unlessGone(() => walk(row, ref));
    return this.changes > before ? after : row;
  }
}
