/** An arc as text. */
import type { Id } from "../model/ids";
import type { Exit } from "../model/play";
import type { Arc, Beat, Card } from "../model/project";
import { isBare, isConditional, runsOn, steeringOf } from "../model/steering";
import { escapedInBrackets, escapedName, escapedPlainly } from "./escapes";
import { idLike, labelKey, type Vocabulary } from "./names";
import { hasContent, isUnwrittenEnd, nestingAt } from "./nesting";
import * as rows from "./print-rows";
import { joined } from "./print-rows";
import type { Origin } from "./statement";

export const INDENT = "    ";

export interface Printed {
  rows: string[];
  /** For each row, those of its statements. */
  origins: Origin[][];
  /** The `indent` that each beat would be given, were this text typed. */
  indents: Map<Id, number | undefined>;
}

/** The rows from `from` up to `to`, from whose end the story goes on at `onward`. */
interface Stretch {
  from: number;
  to: number;
  onward: number;
  depth: number;
}

/** Such ways are written as [if] and [else]. */
function isBlock({ exits = [], picks }: Beat): boolean {
  const isOffered = ({ choice, after, default: isDefault }: Exit): boolean =>
    (choice ?? after) !== undefined || isDefault === true;
  return !picks && !exits.some(isOffered) && isConditional(exits[0]) && !isConditional(exits[exits.length - 1]);
}

/** Its lines and effects say all of it. */
const needsNoHeading = ({ event, text, fails, needed, origin, lines = [], effects = [] }: Card): boolean =>
  event === undefined &&
  !text &&
  !fails &&
  !needed &&
  !origin &&
  lines.length + effects.length > 0 &&
  !lines.at(0)?.note;

class Printer {
  readonly printed: Printed = { rows: [], origins: [], indents: new Map() };
  /** The beats that a row names by their ids, and those that are led to without a word. */
  readonly anchored = new Set<Id>();
  readonly implied = new Set<Id>();
  private readonly rowOf: Map<Id, number>;
  private readonly labelled = new Map<string, Id>();
  /** The rows at which the bodies of a fork's ways are over. */
  private readonly afterForks = new Set<number>();
  /** What the last row ended, if a row like it would be read as more of the same. */
  private open?: "card" | "options" | "storylets" | "heading";

  /** `earlier` has been through the same arc, and so knows what the rows further on will need. */
  constructor(
    private readonly world: Vocabulary,
    private readonly beats: Beat[],
    private readonly earlier?: Printer,
  ) {
    this.rowOf = new Map(beats.map(({ id }, row) => [id, row]));
    for (const { id, label } of beats.toReversed()) if (label?.trim()) this.labelled.set(labelKey(label), id);
    this.stretch({ from: 0, to: beats.length, onward: beats.length, depth: 0 });
  }

  private add(depth: number, row: string, note: string | undefined, ...origins: Origin[]): void {
    for (const each of [...rows.noteRows(note), row]) {
      this.printed.rows.push(each && INDENT.repeat(depth) + each);
      this.printed.origins.push([]);
    }
    this.printed.origins[this.printed.rows.length - 1] = origins;
    this.open = undefined;
  }

  private nameOf(id: Id): string {
    const label = this.beats[this.rowOf.get(id) ?? -1]?.label;
    if (label && this.labelled.get(labelKey(label)) === id) return rows.targetName(label);
    if (!this.rowOf.has(id) && !this.labelled.has(labelKey(id)) && idLike(id, "") === id) return id;
    this.anchored.add(id);
    return `^${id}`;
  }

  /** Whether a way at the end of a body gets to `id` without saying so. A label is named, unless the story runs on into it. */
  private isImplied(id: Id, onward: number, namesLabels = true): boolean {
    const target = this.beats.at(onward);
    const isNamed = namesLabels && target?.label !== undefined && !runsOn(this.beats[onward - 1]);
    if (target?.id !== id || isNamed) return false;
    this.implied.add(id);
    return true;
  }

  private card(beat: Beat, card: Card, depth: number): void {
    const isFirst = card === beat.cards[0];
    const isHeaded = !isFirst || Boolean(beat.when) || !needsNoHeading(card);
    const origin = { beat, card };
    let note = card.note;
    if (isHeaded)
      this.add(depth, joined(isFirst ? rows.ifOf(beat.when) : "&", rows.cardRow(this.world, card)), note, origin);
    else if (this.open === "card") this.add(0, "", undefined);
    if (isHeaded) note = undefined;
    const inner = depth + Number(isHeaded);
    for (const line of card.lines ?? []) {
      this.add(inner, rows.lineRow(this.world, line, rows.rolesOn(this.world, card)), note || line.note, {
        ...origin,
        line,
      });
      note = undefined;
    }
    for (const effect of card.effects ?? []) {
      this.add(inner, rows.effectRow(effect), note, origin);
      note = undefined;
    }
    this.open = isHeaded ? undefined : "card";
  }

  /** All but where the story goes. Answers with the beat's note, if no row here could take it. */
  private content(beat: Beat, depth: number): string | undefined {
    const { id, act, label, until, cards } = beat;
    const steering = steeringOf(beat);
    const takesNote = until !== undefined || !["next", "jump", "fork"].includes(steering);
    const isAnchored = this.earlier?.anchored.has(id) || (steering === "next" && !hasContent(beat));
    const isLabelled = label !== undefined || isAnchored || (Boolean(beat.note) && act === undefined && !takesNote);
    let note = beat.note;
    const add = (row: string): void => {
      this.add(depth, row, note, { beat });
      note = undefined;
    };
    const isAtTop = this.printed.rows.length === 0 || this.open === "heading";
    if ((act !== undefined || isLabelled) && !isAtTop) this.add(0, "", undefined);
    if (act !== undefined) add(joined("#", act && escapedPlainly(act)));
    const anchor = (isAnchored || label === undefined) && `^${id}`;
    if (isLabelled)
      add(joined("==", label !== undefined && (label || anchor) && escapedName(escapedPlainly(label)), anchor));
    for (const card of cards) this.card(beat, card, depth);
    if (until !== undefined)
      add(joined(cards.length > 0 ? "&" : rows.ifOf(beat.when), `[by now ${until && escapedInBrackets(until)}]`));
    return note;
  }

  /** The row that a body's only beat is written as, at the end of its option. */
  private inlineEnd([from, to]: [number, number]): string | undefined {
    const beat = this.beats[from];
    const isAlone = to === from + 1 && !hasContent(beat) && !beat.note && !this.earlier?.anchored.has(beat.id);
    return isAlone && ["stop", "ending"].includes(steeringOf(beat)) ? rows.endRow(this.world, beat.ending) : undefined;
  }

  /** Answers with the row after the bodies of its ways. */
  private fork(row: number, { to, onward: outer, depth }: Stretch): number {
    const beat = this.beats[row];
    const { exits = [], picks = false } = beat;
    const { bodies, after } = nestingAt(this.beats, this.rowOf, row, to, depth);
    const onward = after < to ? after : outer;
    const sort = isBlock(beat) ? undefined : picks ? "storylets" : "options";
    if (sort && this.open === sort) this.add(depth, "-", undefined);
    for (const [i, exit] of exits.entries()) {
      const head = sort ? rows.optionRow(exit, picks) : rows.branchRow(exit, i === 0);
      const body = bodies.get(exit);
      const end = body && this.inlineEnd(body);
      const isSpare = !sort && i === exits.length - 1 && isBare(exit) && isConditional(exits[i - 1]);
      if (!body && isSpare && this.isImplied(exit.to, onward, false)) continue;
      if (body && end) {
        this.add(depth, `${head} ${end}`, exit.note, { beat, exit }, { beat: this.beats[body[0]] });
        this.printed.indents.set(exit.to, depth + 1);
      } else if (body) {
        this.add(depth, head, exit.note, { beat, exit });
        this.open = "heading";
        this.stretch({ from: body[0], to: body[1], onward, depth: depth + 1 });
      } else {
        const jump = !this.isImplied(exit.to, onward) && `-> ${this.nameOf(exit.to)}`;
        this.add(depth, joined(head, jump), exit.note, { beat, exit });
      }
    }
    this.open = sort;
    return after;
  }

  /** False for a way to the nameless beat that comes next anyway, which is written as an option without words. */
  private jump(row: number, { from, to, onward, depth }: Stretch): boolean {
    const beat = this.beats[row];
    const [exit] = beat.exits ?? [];
    const isLast = row === to - 1;
    const followsCall = row > from && steeringOf(this.beats[row - 1]) === "call" && !this.afterForks.has(row);
    const isSpare = isLast && onward !== to && (hasContent(beat) || followsCall) && isBare(exit);
    if (isSpare && this.isImplied(exit.to, onward)) return true;
    const next = this.beats.at(isLast ? onward : row + 1);
    if (next?.id === exit.to && next.label === undefined) return false;
    this.add(depth, joined(`-> ${this.nameOf(exit.to)}`, rows.suffixesOf(exit)), exit.note, { beat, exit });
    return true;
  }

  private stretch(stretch: Stretch): void {
    const { from, to, depth } = stretch;
    for (let row = from; row < to; row++) {
      const beat = this.beats[row];
      const isImplied = this.implied.has(beat.id) && !this.earlier?.anchored.has(beat.id);
      if (depth === 0 && isImplied && isUnwrittenEnd(this.beats, row)) return;
      this.printed.indents.set(beat.id, depth > 0 || this.afterForks.has(row) ? depth : undefined);
      const note = this.content(beat, depth);
      const steering = steeringOf(beat);
      if (steering === "ending" || steering === "stop")
        this.add(depth, rows.endRow(this.world, beat.ending), note, { beat });
      else if (steering === "return") this.add(depth, "<-", note, { beat });
      else if (steering === "call") this.add(depth, `-> ${this.nameOf(beat.calls ?? "")} ->`, note, { beat });
      else if (steering === "fork" || (steering === "jump" && !this.jump(row, stretch))) {
        row = this.fork(row, stretch) - 1;
        this.afterForks.add(row + 1);
      }
    }
  }
}

export function printArc(world: Vocabulary, { beats }: Arc): Printed {
  const first = new Printer(world, beats);
  return (first.anchored.size > 0 ? new Printer(world, beats, first) : first).printed;
}
