/** Causal links: which earlier event, or else the start, gave each event what it needs, on any route. */
import { holds, supportOf } from "../logic/evaluate";
import {
  conjuncts,
  type Env,
  forEachChoice,
  type Formula,
  freeSlots,
  isFixed,
  type Literal,
  OPEN,
  TRUE,
} from "../logic/formula";
import type { Occurrence, ScriptBeat } from "../logic/script";
import { cached } from "../structures/cached";
import { differences, itemAt, type SharedVector, withItem } from "../structures/shared-vector";
import type { Cell, Content } from "./graph/cells";
import type { Exploration } from "./graph/explore";
import type { States, StateSpace } from "./graph/state-space";
import type { Watcher } from "./graph/stepping";

export interface CausalLink {
  /** Absent when it has been so since the arc began. */
  from?: Occurrence;
  /** Absent when it is the beat's own condition that needs the fact. */
  to?: Occurrence;
  beat: ScriptBeat;
  literal: Literal;
  /** The need that the literal helps to meet. Absent when it decides one of the event's effects instead. */
  need?: Formula;
}

interface Change {
  event?: Occurrence;
  cell: Cell;
  content: Content;
}

/** For each cell, the events that may have been the last to change it. */
type Changers = SharedVector<Change[]>;

/** The cases of one need that are looked at, and the changers of one cell that are kept. */
const MOST = 8;

/** The changers of a cell that nothing has changed. */
const unchanged = cached((cell: Cell): Change[] => [{ cell, content: cell.contents[0] }]);

const joined = (a: Change[], b: Change[]): Change[] => [...new Set([...a, ...b])].slice(-MOST);

const changersOf = (changers: Changers, cell: Cell): Change[] => itemAt(changers, cell.index) ?? unchanged(cell);

function serves({ cell, content }: Change, { args, value }: Literal): boolean {
  const { range, single } = cell.predicate;
  return range !== undefined || (single < 0 ? content === value : (content === args[single]) === value);
}

/** Notes what each beat reads and changes while an arc is explored, and then joins the two. */
export class LinkFinder {
  private readonly notes: (Change | Omit<CausalLink, "from">)[][] = [];

  watch(row: number, space: StateSpace): Omit<Watcher, "fails"> {
    const notes: (typeof this.notes)[number] = (this.notes[row] = []);
    function link(
      states: States,
      formula: Formula,
      env: Env,
      { beat, to, need }: Omit<CausalLink, "from" | "literal">,
      evenIfFalse = false,
    ): void {
      const cases = space.cases(states, (probe) => {
        const isSo = holds(formula, env, probe);
        return isSo || evenIfFalse ? supportOf(formula, isSo, env, probe) : [];
      });
      let count = 0;
      for (const [, support] of cases) {
        for (const literal of support) notes.push({ beat, to, need, literal });
        if (++count === MOST) break;
      }
    }
    return {
      reads(beat, to, states) {
        if (!to) return conjuncts(beat.until ?? TRUE).forEach((need) => link(states, need, [], { beat, need }));
        const env = [...to.cast];
        const isKnown = (formula: Formula): boolean =>
          !isFixed(formula) && (!to.cast.includes(OPEN) || freeSlots(formula).every((slot) => env[slot] !== OPEN));
        for (const need of to.operator.needs) if (isKnown(need)) link(states, need, env, { beat, to, need });
        for (const { when, each } of to.isSilent ? [] : to.operator.effects)
          if (when && isKnown(when))
            forEachChoice(each, env, () => link(states, when, env, { beat, to }, each.length === 0));
      },
      writes(event, writes, before) {
        for (const [cell, content] of writes) {
          const isNoted = (note: (typeof notes)[number]): boolean =>
            "cell" in note && note.cell === cell && note.event === event;
          if (space.contentOf(before, cell) !== content && !notes.some(isNoted)) notes.push({ event, cell, content });
        }
      },
    };
  }

  linksIn({ shape, passings, space }: Exploration): CausalLink[] {
    const links: CausalLink[] = [];
    const after: Changers[] = [];
    const visit = (row: number, isLast: boolean): void => {
      const [first = [], ...others] = shape.waysTo[row].flatMap((way) =>
        passings[way.from]?.onward.has(way) && after[way.from] ? [after[way.from]] : [],
      );
      let changers = first;
      for (const other of others)
        for (const index of differences(changers, other)) {
          const cell = space.cells.all[index];
          changers = withItem(changers, index, joined(changersOf(changers, cell), changersOf(other, cell)));
        }
      for (const note of this.notes[row] ?? []) {
        if ("cell" in note) {
          const { cell, content } = note;
          const stays = (change: Change): boolean =>
            change.content === content ||
            cell.predicate.range?.type === "number" ||
            passings[row]?.skipped !== undefined;
          changers = withItem(changers, cell.index, joined(changersOf(changers, cell).filter(stays), [note]));
          continue;
        }
        const { beat, to, need, literal } = note;
        if (!isLast) continue;
        const cell = space.cells.find(literal.predicate, literal.args);
        if (!cell) links.push({ to, beat, need, literal });
        for (const change of cell ? changersOf(changers, cell) : [])
          if (serves(change, literal)) links.push({ from: change.event, to, beat, need, literal });
      }
      after[row] = changers;
    };
    for (const { rows, isLoop } of shape.parts)
      for (const isLast of isLoop ? [false, true] : [true])
        for (const row of rows) if (passings[row]) visit(row, isLast);
    return links;
  }
}
