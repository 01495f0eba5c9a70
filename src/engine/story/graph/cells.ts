/** The variables of an analysis. A cell is one fact, one value, or all the atoms of which a single-valued fact has one. */
import type { Predicate, Value } from "../../logic/formula";
import { ANYTHING, type Interval } from "../../logic/intervals";
import { cellOf, type State } from "../../logic/state";
import type { Level } from "./diagram";
import type { Uses } from "./uses";

/** What an open slot leaves unknown. Without options, it could be anything. */
export interface Fog {
  options?: Known[];
}

/** For a single-valued fact, the entity that is its value, or NOBODY. */
export type Known = boolean | Value;
/** An interval is a number that a loop has taken too far to follow one step at a time. */
export type Content = Known | Fog | Interval;

export const NOBODY = -1;
export const isSpan = (content: Content): content is Interval => Array.isArray(content);

export const spanOf = (content: Content): Interval =>
  isSpan(content) ? content : typeof content === "number" ? [content, content] : ANYTHING;

export class Cell {
  /** By their codes. The first is what it has where the analysis begins. */
  readonly contents: Content[];
  /** Highest first. It gets them when it first differs between two routes. */
  levels?: Level[];
  /** The cell that decided whether it was first changed. */
  near?: Cell;
  isSpread?: boolean;
  private readonly codes = new Map<Known, number>();
  private readonly doubts = new Map<string, number>();

  constructor(
    readonly index: number,
    readonly predicate: Predicate,
    readonly args: number[],
    /** The last part of the arc that can read it. */
    readonly lastPart: number,
    start: Known,
  ) {
    this.contents = [start];
    this.codes.set(start, 0);
  }

  knows(content: Known): boolean {
    return this.codes.has(content);
  }

  codeOf(content: Content): number {
    const key = typeof content === "object" ? JSON.stringify(content) : "";
    const known = typeof content === "object" ? this.doubts.get(key) : this.codes.get(content);
    if (known !== undefined) return known;
    const code = this.contents.push(content) - 1;
    if (typeof content === "object") this.doubts.set(key, code);
    else this.codes.set(content, code);
    return code;
  }
}

export function contentIn(state: State, predicate: Predicate, args: number[]): Known {
  if (predicate.range) return state.read(predicate, args);
  return predicate.single < 0
    ? state.has(predicate, args)
    : (state.occupant(predicate, args)?.[predicate.single] ?? NOBODY);
}

/** Cells are made as they are first written. Any other is as it was at the start. */
export class Cells {
  readonly all: Cell[] = [];
  /** By their last part. */
  readonly expiring: Cell[][] = [];
  private readonly byPredicate: Map<number | string, Cell>[] = [];
  /** Lowest first: the cells that are changed in one place, and those that are changed all over the arc. */
  private readonly local: Cell[] = [];
  private readonly spread: Cell[] = [];

  constructor(
    readonly start: State,
    readonly uses: Uses,
  ) {}

  find(predicate: Predicate, args: number[]): Cell | undefined {
    return this.byPredicate[predicate.index]?.get(cellOf(predicate, args));
  }

  of(predicate: Predicate, args: number[]): Cell {
    const known = this.find(predicate, args);
    if (known) return known;
    const lastPart = this.uses.lastPart(predicate, args);
    const cell = new Cell(this.all.length, predicate, args, lastPart, contentIn(this.start, predicate, args));
    (this.byPredicate[predicate.index] ??= new Map()).set(cellOf(predicate, args), cell);
    this.all.push(cell);
    if (lastPart >= 0) (this.expiring[lastPart] ??= []).push(cell);
    return cell;
  }

  isSpread(cell: Cell): boolean {
    return (cell.isSpread ??= this.uses.isSpread(cell.predicate, cell.args));
  }

  /**
   * The order of the levels decides the diagrams' size. A new cell goes on top, where the next beats reach it soonest, or
   * beside the one that it depends on. One that is changed everywhere, as a score is, stays above them all.
   */
  levelsOf(cell: Cell): Level[] {
    if (cell.levels) return cell.levels;
    const { predicate, near } = cell;
    const isSpread = this.isSpread(cell);
    const list = isSpread ? this.spread : this.local;
    const at = (near && list.lastIndexOf(near) + 1) || list.length;
    cell.levels = (predicate.range && !this.uses.isTally(predicate) ? [true, false] : [true]).map((isFirst) => ({
      order: 0,
      variable: cell.index,
      isFirst,
    }));
    list.splice(at, 0, cell);
    for (let place = at; place < list.length; place++)
      for (const [i, level] of (list[place].levels ?? []).entries())
        level.order = (isSpread ? 2 ** 29 : 0) + place * 2 - i;
    return cell.levels;
  }
}
