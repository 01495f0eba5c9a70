/**
 * The one walk over the words in a project. Searching, replacing, the CSV of lines and playing in another language are all
 * this walk with a different answer to "what does this say now?".
 */
import { sayingId } from "../dialogue/said";
import { symbolsUsedBy } from "../generation/grammar-syntax";
import { sentenceOf } from "../logic/describe";
import { arcsInOrder, fullCast, hasFailingCard, isUncaptioned } from "../model/arcs";
import { rulesOf } from "../model/grammar-rules";
import { type Id, lookup, rows, type Table } from "../model/ids";
import { type Exit, USUAL_PLAY } from "../model/play";
import type { Action, Affordance, Arc, Beat, Card, Project, StoryEvent } from "../model/project";
import { BLANK_DRAFT, STOCK_WORDS, stockKeysFor } from "../model/stock-words";
import type { Ref } from "../model/tables";
import { mapSayings, type Saying } from "../model/trees";
import type { Line } from "../model/writing";
import { contextOf } from "./contexts";

/** What the braces in a text may name and do. */
export interface Braces {
  /** The event or the affordance whose roles these are. A grammar's rule has the roles of every event. */
  owner?: Ref;
  roles: Id[];
  amounts?: Id[];
  /** The arc whose visits it may count. */
  arc?: Id;
  /** A variation needs somewhere to be counted, and daily life keeps its values apart. */
  allows: "all" | "values" | "names";
}

export interface Text {
  /** Where the player reads it, the id by which it is translated. What only authors read has none. */
  id?: string;
  text: string;
  /** Such as "line" or "choice". */
  sort: string;
  /** Its path in the file. */
  place: string;
  speaker?: string;
  /** `#` and brackets in it are syntax. */
  isGrammar?: boolean;
  /** Without this, it is shown as it is written. */
  braces?: Braces;
  /** It is what a player is told where the author has written nothing, and is not in the file. */
  isStock?: boolean;
}

type Where = Pick<Text, "place" | "braces">;

const idsOf = (named: { id: Id }[] = []): Id[] => named.map(({ id }) => id);

/** For a line, a choice or a card's words. */
export function bracesOn({ events }: Project, arc: Id | undefined, event: Id = ""): Braces {
  const { roles, amounts } = lookup(events, event) ?? {};
  return { owner: { table: "events", id: event }, roles: idsOf(roles), amounts: idsOf(amounts), arc, allows: "all" };
}

/** The very same object where nothing changes. */
function amended<T extends object>(before: T, fields: Partial<T>): T {
  return Object.entries(fields).every(([name, value]) => Reflect.get(before, name) === value)
    ? before
    : { ...before, ...fields };
}

function mapped<T>(list: T[], edit: (item: T, i: number) => T): T[] {
  const next = list.map(edit);
  return next.every((item, i) => item === list[i]) ? list : next;
}

function inTable<T>(table: Table<T>, edit: (row: T, id: Id) => T, order = rows(table)): Table<T> {
  return amended(table, Object.fromEntries(order.map(([id, row]) => [id, edit(row, id)])));
}

class Walk {
  constructor(
    private readonly project: Project,
    private readonly visit: (text: Text) => string,
  ) {}

  private one<T extends string | undefined>(text: T, sort: string, where: Where, more: Partial<Text> = {}): T | string {
    return text ? this.visit({ text, sort, ...where, ...more }) : text;
  }

  /** A text that has a stock wording. What the author left unwritten stays so, unless the visitor changes it. */
  private orStock(own: string | undefined, stock: string, sort: string, where: Where, id: string): string | undefined {
    if (own?.trim()) return this.one(own, sort, where, { id });
    const text = this.one(stock, sort, where, { id, isStock: true });
    return text === stock ? own : text;
  }

  private nameOf(id: Id | undefined): string | undefined {
    return id === undefined ? id : (lookup(this.project.objects, id)?.label ?? id);
  }

  private lines(lines: Line[] | undefined, where: Where, cast?: Table<Id>): Line[] | undefined {
    const about = ({ id, who }: Line): Partial<Text> => ({
      id,
      speaker: this.nameOf(lookup(cast, who ?? "") ?? who),
      isGrammar: !cast,
    });
    const at = (i: number): Where => ({ ...where, place: `${where.place}.lines[${i}]` });
    return (
      lines &&
      mapped(lines, (line, i) =>
        amended(line, { text: this.one(line.text, "line", at(i), about(line)), note: this.note(line, at(i)) }),
      )
    );
  }

  private note({ note }: { note?: string }, { place }: Where): string | undefined {
    return this.one(note, "note", { place });
  }

  private card(arc: Id, card: Card, where: Where): Card {
    const stock = card.event === undefined && !isUncaptioned(card) ? BLANK_DRAFT : "";
    const braces = bracesOn(this.project, arc, card.event);
    return amended(card, {
      text: this.orStock(card.text, stock, "action", { ...where, braces }, `arcs.${arc}.${card.id}`),
      lines: this.lines(card.lines, { ...where, braces }, fullCast(card)),
      note: this.note(card, where),
    });
  }

  private beat(arc: Id, beat: Beat, where: Where): Beat {
    const { id, exits } = beat;
    const choices = bracesOn(this.project, arc);
    function at(i: number): Where {
      return { ...where, place: `${where.place}.exits[${i}]`, braces: choices };
    }
    const way = (exit: Exit, i: number): Exit =>
      amended(exit, {
        choice: this.one(exit.choice, "choice", at(i), { id: `arcs.${arc}.${id}.${exit.id}` }),
        note: this.note(exit, at(i)),
      });
    return amended(beat, {
      act: this.one(beat.act, "act", where),
      label: this.one(beat.label, "branch", where),
      note: this.note(beat, where),
      cards: mapped(beat.cards, (card, i) => this.card(arc, card, { ...where, place: `${where.place}.cards[${i}]` })),
      exits: exits && mapped(exits, way),
    });
  }

  private arc = (arc: Arc, id: Id): Arc => {
    const where = { place: `arcs.${id}` };
    const { responses } = arc;
    return amended(arc, {
      label: this.one(arc.label, "name", where),
      beats: mapped(arc.beats, (beat, row) => this.beat(id, beat, { place: `arcs.${id}.beats[${row}]` })),
      responses:
        responses &&
        mapped(responses, (response) =>
          amended(response, {
            line: this.one(response.line, "line", where, { id: `arcs.${id}.response.${response.id}` }),
          }),
        ),
    });
  };

  private action<T extends Action & Pick<StoryEvent, "sentence" | "lines" | "amounts"> & Pick<Affordance, "serves">>(
    table: "events" | "affordances",
    action: T,
    id: Id,
  ): T {
    const where = { place: `${table}.${id}` };
    const names = { owner: { table, id }, roles: idsOf(action.roles), amounts: idsOf(action.amounts) };
    const allowing = (allows: Braces["allows"]): Where => ({ ...where, braces: { ...names, allows } });
    const inTree = allowing(action.serves === undefined ? "values" : "names");
    const saying = (step: Saying): Saying =>
      amended(step, {
        text: this.one(step.text, "line", inTree, { id: sayingId(table, id, step.id), speaker: step.who }),
      });
    const isTold = table === "events" || action.byPlayer !== undefined;
    const stock = isTold ? sentenceOf({ event: action }) : "";
    const fields = {
      label: this.one(action.label, "name", where),
      sentence: this.orStock(action.sentence, stock, "action", allowing("values"), `${table}.${id}`),
      lines: this.lines(action.lines, allowing("all")),
      tree: action.tree && mapSayings(action.tree, saying),
    };
    return amended<T>(action, fields as Partial<T>);
  }

  private labelled<T extends { label: string }>(name: string, table: Table<T>, isRead = false): Table<T> {
    return inTable(table, (row, id) => {
      const label = this.one(row.label, "name", { place: `${name}.${id}` }, isRead ? { id: `${name}.${id}` } : {});
      return label === row.label ? row : { ...row, label };
    });
  }

  private settings(): Project["play"] {
    const { play, objects } = this.project;
    const hasPlayer = Object.values(objects).some(({ player }) => player);
    const usual = play?.refusal ?? USUAL_PLAY.refusal;
    const where = { place: "play.refusal" };
    const refusal = hasPlayer ? this.one(usual, "line", where, { id: "play.refusal" }) : usual;
    const own = play?.words ?? {};
    const visited = stockKeysFor(hasPlayer, hasFailingCard(this.project)).map((key) => {
      const place = `play.words.${key}`;
      return [key, this.orStock(lookup(own, key), STOCK_WORDS[key], "interface", { place }, place)];
    });
    const words = amended(own, Object.fromEntries(visited.filter(([, text]) => text !== undefined)));
    const changes = { ...(refusal !== usual && { refusal }), ...(words !== own && { words }) };
    return Object.keys(changes).length > 0 ? { ...play, ...changes } : play;
  }

  whole(): Project {
    const { project } = this;
    const { grammar, events } = project;
    const said = symbolsUsedBy(
      grammar ?? {},
      Object.values(events).flatMap(({ lines = [] }) => lines.map(({ text }) => text)),
    );
    const all = Object.values(events);
    const braces: Braces = {
      roles: [...new Set(all.flatMap(({ roles }) => idsOf(roles)))],
      amounts: all.flatMap(({ amounts }) => idsOf(amounts)),
      allows: "all",
    };
    const rest = {
      arcs: inTable(project.arcs, this.arc, arcsInOrder(project)),
      endings: inTable(this.labelled("endings", project.endings, true), (ending, id) =>
        amended(ending, {
          text: this.one(ending.text, "ending", { place: `endings.${id}` }, { id: `endings.${id}.text` }),
        }),
      ),
      events: inTable(events, (event, id) => this.action("events", event, id)),
      affordances: inTable(project.affordances, (affordance, id) => this.action("affordances", affordance, id)),
      grammar:
        grammar &&
        inTable(grammar, (rules, symbol) => {
          const ids = said.has(symbol) ? rulesOf(project, symbol).map(({ id }) => `grammar.${symbol}.${id}`) : [];
          return mapped(rules, (rule, i) =>
            this.one(
              rule,
              "variation",
              { place: `grammar.${symbol}[${i}]` },
              { id: ids.at(i), isGrammar: true, braces: said.has(symbol) ? braces : undefined },
            ),
          );
        }),
      objects: this.labelled("objects", project.objects, true),
      areas: this.labelled("areas", project.areas, true),
      kinds: this.labelled("kinds", project.kinds),
      rules: this.labelled("rules", project.rules),
      intentions: this.labelled("intentions", project.intentions),
      history: this.labelled("history", project.history),
      facts: inTable(project.facts, (fact, id) => {
        const where = { place: `facts.${id}` };
        return amended(fact, {
          sentence: this.one(fact.sentence, "fact", where),
          opposite: this.one(fact.opposite, "fact", where),
        });
      }),
    };

    return amended(project, {
      ...rest,
      name: this.one(project.name, "title", { place: "name" }, { id: "story.name" }),
      description: this.one(project.description, "description", { place: "description" }, { id: "story.description" }),
      play: this.settings(),
    });
  }
}

/** Texts come in the order in which a reader meets them: the arcs, and then the world. Empty ones are passed over. */
export const mapTexts = (project: Project, visit: (text: Text) => string): Project => new Walk(project, visit).whole();

export interface ListedText extends Text {
  /** Its place, in words. */
  context: string;
}

export function textsOf(project: Project): ListedText[] {
  const texts: ListedText[] = [];
  mapTexts(project, (each) => {
    texts.push({ ...each, context: contextOf(project, each.place) });
    return each.text;
  });
  return texts;
}
