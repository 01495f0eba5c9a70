/**
 * Sets of route states. What all of a set's states agree on is kept in a list, and only the rest in a diagram, so a chain
 * has no diagram at all. A state's weight is the length of the shortest route to it. Each set remembers what it was made
 * from, which is how a route is found again.
 */
import { differences, itemAt, type SharedVector, withItem } from "../../structures/shared-vector";
import { type Cell, type Cells, type Content, keysOf, withKey } from "./cells";
import { type Combination, type Diagram, Diagrams, END } from "./diagram";
import { Probe, VARIES } from "./probe";
import type { Visit } from "./route";

export type Origin =
  | { type: "start" }
  /** Some of the states of `from`, perhaps with what is known of the visit that their routes are on. */
  | { type: "part"; from: States; mark?: Visit }
  | { type: "split"; from: States; cell: Cell; code: number }
  | { type: "set"; from: States; cell: Cell }
  /** The two diagrams are those of the two sets, brought to the same levels. */
  | { type: "union"; from: States; other: States; ours: Diagram; theirs: Diagram };

/** It is never empty: no states are `undefined`. */
export interface States extends Diagram {
  /** Higher than that of anything that it was made from. */
  readonly serial: number;
  /** By cell: its code, none for the code 0, or VARIES if it is in the diagram. */
  readonly codes: SharedVector<number>;
  readonly origin: Origin;
  /** The cell by which it was last split. */
  readonly near?: Cell;
}

/** What a route weighs more for a step that needs the player or another arc, and for one that rests on a span. */
export const SUPPOSED = 2 ** 22;
export const DOUBTFUL = 2 ** 36;

const WORK_A_SET = 10;

export class StateSpace {
  private readonly diagrams: Diagrams;
  private serial = 0;

  constructor(
    readonly cells: Cells,
    readonly spend: (work: number) => void,
  ) {
    this.diagrams = new Diagrams(spend);
  }

  private made({ weight, node }: Diagram, codes: SharedVector<number>, origin: Origin, near?: Cell): States {
    this.spend(WORK_A_SET);
    return { weight, node, codes, origin, near, serial: ++this.serial };
  }

  /** The one state in which the analysis begins. */
  start(): States {
    return this.made({ weight: 0, node: END }, [], { type: "start" });
  }

  /** The same states, a step further along their routes. */
  marked(from: States, weight: number, mark?: Visit, near = from.near): States {
    return this.made({ weight: from.weight + weight, node: from.node }, from.codes, { type: "part", from, mark }, near);
  }

  /** The same states, where what follows no longer depends on how they were last split. */
  rejoined(from: States): States {
    return from.near ? this.made(from, from.codes, { type: "part", from }) : from;
  }

  /** Parts in each of which the cell has one content. */
  split(from: States, cell: Cell): States[] {
    if (itemAt(from.codes, cell.index) !== VARIES) return [from];
    let parts: [number, Diagram][] = [[0, from]];
    for (const level of this.cells.levelsOf(cell))
      parts = parts.flatMap(([code, diagram]) =>
        this.diagrams.split(diagram, level).map(([key, part]): [number, Diagram] => [withKey(code, key), part]),
      );
    const near = this.cells.uses.isSpread(cell.predicate, cell.args) ? from.near : cell;
    return parts.map(([code, part]) =>
      this.made(part, withItem(from.codes, cell.index, code || undefined), { type: "split", from, cell, code }, near),
    );
  }

  /** Undefined where the states differ in it. */
  contentOf({ codes }: States, cell: Cell): Content | undefined {
    return cell.contents[itemAt(codes, cell.index) ?? 0];
  }

  set(states: States, cell: Cell, content: Content): States {
    const code = cell.codeOf(content);
    cell.near ??= states.near;
    const setIn = (from: States): States =>
      (itemAt(from.codes, cell.index) ?? 0) === code
        ? from
        : this.made(
            from,
            withItem(from.codes, cell.index, code || undefined),
            { type: "set", from, cell },
            states.near,
          );
    return this.union(this.split(states, cell).map(setIn)) ?? states;
  }

  /** Forgets the cells that only the parts of the arc from `first` up to `next` could read. */
  expired(states: States, first: number, next: number): States {
    const { expiring } = this.cells;
    const gone: Cell[] = [];
    for (let part = first; part < next && part < expiring.length; part++)
      for (const cell of expiring[part] ?? []) if (itemAt(states.codes, cell.index) !== undefined) gone.push(cell);
    // From the top down, each is at the root by its turn.
    gone.sort((a, b) => (b.levels?.[0].order ?? -1) - (a.levels?.[0].order ?? -1));
    return gone.reduce((rest, cell) => this.set(rest, cell, cell.contents[0]), states);
  }

  /** The two diagrams, with levels for every cell in which the two sets differ. */
  private aligned(a: States, b: States): [ours: Diagram, theirs: Diagram, codes: SharedVector<number>] {
    const cells = differences(a.codes, b.codes).map((index) => this.cells.all[index]);
    for (const cell of cells) this.cells.levelsOf(cell);
    // From the bottom up, so that no new level has to be made again.
    cells.sort((one, other) => this.cells.levelsOf(one)[0].order - this.cells.levelsOf(other)[0].order);
    const widened = (states: States): Diagram =>
      cells.reduce((diagram: Diagram, cell) => {
        const code = itemAt(states.codes, cell.index) ?? 0;
        const levels = this.cells.levelsOf(cell);
        return code === VARIES
          ? diagram
          : keysOf(levels, code).reduceRight((so, key, i) => this.diagrams.inserted(so, levels[i], key), diagram);
      }, states);
    return [widened(a), widened(b), cells.reduce((codes, { index }) => withItem(codes, index, VARIES), a.codes)];
  }

  /** In pairs, so that a thousand parts cost little more than their size. */
  union(all: (States | undefined)[]): States | undefined {
    let parts = all.filter((states) => states !== undefined);
    while (parts.length > 1)
      parts = parts.flatMap((from, i) => {
        const other = parts[i + 1];
        if (i % 2 === 1) return [];
        if (!other || other === from) return from;
        const [ours, theirs, codes] = this.aligned(from, other);
        const both = this.diagrams.combined(ours, theirs, "union") ?? ours;
        return this.made(both, codes, { type: "union", from, other, ours, theirs }, from.near);
      });
    return parts.at(0);
  }

  private part(from: States, other: States, how: Combination, otherWeight = other.weight): States | undefined {
    const [ours, { node }, codes] = this.aligned(from, other);
    const left = this.diagrams.combined(ours, { weight: otherWeight, node }, how);
    return left && this.made(left, codes, { type: "part", from }, from.near);
  }

  both(a: States | undefined, b: States | undefined): States | undefined {
    return a === b ? a : a && b && this.part(a, b, "both");
  }

  without(a: States | undefined, b: States | undefined): States | undefined {
    return a === b ? undefined : a && b ? this.part(a, b, "lighter", -Infinity) : a;
  }

  /** Those that are not among the known ones, or are reached sooner than was known. */
  news(states: States | undefined, known: States | undefined): States | undefined {
    return states === known ? undefined : states && known ? this.part(states, known, "lighter") : states;
  }

  /** Parts of the states, for each of which `ask` has one answer. It must change nothing, as it is asked again and again. */
  *cases<T>(states: States, ask: (probe: Probe) => T): Generator<[part: States, answer: T, probe: Probe]> {
    const waiting = [states];
    for (let part = waiting.pop(); part; part = waiting.pop()) {
      const probe = new Probe(this.cells, part.codes);
      const answer = ask(probe);
      if (!probe.varied) yield [part, answer, probe];
      else for (const each of this.split(part, probe.varied).sort((a, b) => b.weight - a.weight)) waiting.push(each);
    }
  }

  /** Each of the states by itself. */
  singles(states: States): States[] {
    return this.variedIn(states).reduce((parts, cell) => parts.flatMap((part) => this.split(part, cell)), [states]);
  }

  /** The cells in which the states may differ. */
  variedIn({ codes }: States): Cell[] {
    return differences(codes, []).flatMap((index) => (itemAt(codes, index) === VARIES ? this.cells.all[index] : []));
  }
}
