/**
 * Sets of route states. What all of a set's states agree on is kept in a list, so a chain has nothing else. The rest is a
 * product of independent factors, each a diagram, and whatever is done to a set touches only the factors that it must.
 * A state's weight is the length of the shortest route to it. Each set remembers what it was made from, which is how a
 * route is found again.
 */
import { differences, itemAt, type SharedVector, withItem } from "../../structures/shared-vector";
import type { Cell, Cells, Content } from "./cells";
import { type Diagram, END, lightest, type Node, onlyCode, sizeOf } from "./diagram";
import { type Combination, Diagrams } from "./diagrams";
import { Probe } from "./probe";
import type { Visit } from "./route";

export type Origin =
  | { type: "start" }
  /** Some of the states of `from`, perhaps with what is known of the visit that their routes are on. */
  | { type: "part"; from: States; mark?: Visit }
  /** All of them, with other codes in one cell. `earlier` has each code's old one. */
  | { type: "change"; from: States; cell: Cell; earlier: Map<number, number> | number }
  /** The two diagrams have the cells in which the two sets differ. */
  | { type: "union"; from: States; other: States; ours: Diagram; theirs: Diagram };

interface Contents {
  /** Of its lightest state. */
  readonly weight: number;
  /** By cell: its code, none for the code 0, or `~slot` if it is in the factor at that slot. */
  readonly codes: SharedVector<number>;
  /** Each is at the slot of its lowest cell. */
  readonly factors: SharedVector<Node>;
  /** The cells that were in a factor of what it was made from, and have one code here. */
  readonly settled?: [Cell, number][];
}

/** It is never empty: no states are `undefined`. */
export interface States extends Contents {
  /** Higher than that of anything that it was made from. */
  readonly serial: number;
  readonly origin: Origin;
  /** The cell by which it was last split. */
  readonly near?: Cell;
}

/** What a route weighs more for a step that needs the player or another arc, and for one that rests on a span. */
export const SUPPOSED = 2 ** 22;
export const DOUBTFUL = 2 ** 36;

const WORK_A_SET = 10;

const codeIn = ({ codes }: Contents, cell: number): number => itemAt(codes, cell) ?? 0;

const factorsOf = ({ factors }: Contents): Node[] =>
  differences(factors, []).map((slot) => itemAt(factors, slot) ?? END);

/** How many states it has. */
export const countOf = (states: States): number => factorsOf(states).reduce((count, node) => count * sizeOf(node), 1);

/** The keys of its lightest state. */
export const lightestIn = (states: States): ReturnType<typeof lightest> =>
  new Map(factorsOf(states).flatMap((node) => [...lightest(node)]));

export class StateSpace {
  private readonly diagrams: Diagrams;
  private serial = 0;

  constructor(
    readonly cells: Cells,
    readonly spend: (work: number) => void,
  ) {
    this.diagrams = new Diagrams(spend);
  }

  private made({ weight, codes, factors, settled }: Contents, origin: Origin, near?: Cell): States {
    this.spend(WORK_A_SET);
    return { weight, codes, factors, settled, origin, near, serial: ++this.serial };
  }

  /** With a diagram in place of the factors at some slots. `known` is a cell that has been taken out of those. */
  private replaced(from: Contents, slots: number[], { weight, node }: Diagram, known?: [Cell, number]): Contents {
    const settled = known ? [known] : [];
    let { codes, factors } = from;
    for (const slot of slots) factors = withItem(factors, slot, undefined);
    for (const factor of this.diagrams.factors(node)) {
      const { lowest, level } = factor;
      const code = onlyCode(factor);
      if (code !== undefined) settled.push([this.cells.all[level.variable], code]);
      else factors = withItem(factors, lowest, factor);
      // A factor that has only grown at its top is not gone through again.
      const old = slots.includes(lowest) ? itemAt(from.factors, lowest) : undefined;
      for (let own = factor; code === undefined && own !== END && own !== old; own = own.children[0])
        if (itemAt(codes, own.level.variable) !== ~lowest) codes = withItem(codes, own.level.variable, ~lowest);
    }
    for (const [{ index }, code] of settled) codes = withItem(codes, index, code || undefined);
    return { weight, codes, factors, settled };
  }

  /** The one state in which the analysis begins. */
  start(): States {
    return this.made({ weight: 0, codes: [], factors: [] }, { type: "start" });
  }

  /** The same states, a step further along their routes. */
  marked(from: States, weight: number, mark?: Visit): States {
    return this.made(
      { weight: from.weight + weight, codes: from.codes, factors: from.factors },
      { type: "part", from, mark },
      from.near,
    );
  }

  /** The same states, where what follows no longer depends on how they were last split. */
  rejoined(from: States): States {
    return from.near ? this.made({ ...from, settled: undefined }, { type: "part", from }) : from;
  }

  private nearFor(from: States, cell: Cell): Cell | undefined {
    return this.cells.isSpread(cell) ? from.near : cell;
  }

  /** Parts in each of which the cell has one content. */
  split(from: States, cell: Cell): States[] {
    const slot = ~codeIn(from, cell.index);
    if (slot < 0) return [from];
    return this.diagrams
      .split(itemAt(from.factors, slot) ?? END, this.cells.levelsOf(cell))
      .map(([code, { weight, node }]) => {
        const contents = this.replaced(from, [slot], { weight: from.weight + weight, node }, [cell, code]);
        return this.made(contents, { type: "part", from }, this.nearFor(from, cell));
      });
  }

  /** The codes that a cell has in any of the states. */
  codesIn(states: States, cell: Cell): number[] {
    const code = codeIn(states, cell.index);
    return code >= 0
      ? [code]
      : [...this.diagrams.codesIn(itemAt(states.factors, ~code) ?? END, this.cells.levelsOf(cell))];
  }

  /** Undefined where the states differ in it. */
  contentOf(states: States, cell: Cell): Content | undefined {
    return cell.contents[codeIn(states, cell.index)];
  }

  private withCodes(from: States, cell: Cell, codes: Map<number, number>): Contents | undefined {
    const slot = ~codeIn(from, cell.index);
    if (slot < 0)
      return codes.has(~slot)
        ? { ...from, codes: withItem(from.codes, cell.index, codes.get(~slot) || undefined), settled: undefined }
        : undefined;
    const left = this.diagrams.recoded(itemAt(from.factors, slot) ?? END, this.cells.levelsOf(cell), codes);
    return left && this.replaced(from, [slot], { weight: from.weight + left.weight, node: left.node });
  }

  /** Those in which a cell has one of some codes. */
  keeping(from: States, cell: Cell, codes: number[]): States | undefined {
    const contents =
      codes.length > 0 ? this.withCodes(from, cell, new Map(codes.map((code) => [code, code]))) : undefined;
    return contents && this.made(contents, { type: "part", from }, this.nearFor(from, cell));
  }

  /** With each code of a cell replaced, all at once. Undefined if that would make two of them the same. */
  recoded(from: States, cell: Cell, codes: Map<number, number>): States | undefined {
    const earlier = new Map([...codes].map(([old, code]) => [code, old]));
    const contents = earlier.size === codes.size ? this.withCodes(from, cell, codes) : undefined;
    return contents && this.made(contents, { type: "change", from, cell, earlier }, from.near);
  }

  set(states: States, cell: Cell, content: Content): States {
    const code = cell.codeOf(content);
    cell.near ??= states.near;
    const setIn = (from: States): States => {
      const { weight, codes, factors } = from;
      const earlier = codeIn(from, cell.index);
      if (earlier === code) return from;
      return this.made(
        { weight, factors, codes: withItem(codes, cell.index, code || undefined) },
        { type: "change", from, cell, earlier },
        states.near,
      );
    };
    return codeIn(states, cell.index) >= 0
      ? setIn(states)
      : (this.union(this.split(states, cell).map(setIn)) ?? states);
  }

  /** Forgets the cells that only the parts of the arc from `first` up to `next` could read. */
  expired(states: States, first: number, next: number): States {
    const { expiring } = this.cells;
    const gone: Cell[] = [];
    for (let part = first; part < next && part < expiring.length; part++)
      for (const cell of expiring[part] ?? []) if (itemAt(states.codes, cell.index) !== undefined) gone.push(cell);
    // From the top down, each is at the root of its factor by its turn.
    gone.sort((a, b) => (b.levels?.[0].order ?? -1) - (a.levels?.[0].order ?? -1));
    return gone.reduce((rest, cell) => this.set(rest, cell, cell.contents[0]), states);
  }

  /** One diagram of all that a set has in some cells and slots, and the slots that that takes in. */
  private gathered(states: States, cells: number[], differing: number[]): [Diagram, number[]] {
    const slots = differing.filter((slot) => itemAt(states.factors, slot));
    const nodes = slots.map((slot) => itemAt(states.factors, slot) ?? END);
    for (const index of cells) {
      const code = codeIn(states, index);
      const single =
        code < 0
          ? undefined
          : this.diagrams.variable(this.cells.levelsOf(this.cells.all[index]), [[code, { weight: 0, node: END }]]);
      if (single) nodes.push(single.node);
    }
    nodes.sort((a, b) => a.level.order - b.level.order);
    return [
      { weight: states.weight, node: nodes.reduce((below, node) => this.diagrams.product(node, below), END) },
      slots,
    ];
  }

  private combined(
    a: States,
    b: States,
    how: Combination,
    weight = b.weight,
  ): [Contents | undefined, ours: Diagram, theirs: Diagram] {
    const cells = differences(a.codes, b.codes);
    const differing = differences(a.factors, b.factors);
    for (const index of cells) this.cells.levelsOf(this.cells.all[index]);
    const [ours, slots] = this.gathered(a, cells, differing);
    const [theirs] = this.gathered(b, cells, differing);
    const result = this.diagrams.combined(ours, { weight, node: theirs.node }, how);
    return [result && this.replaced(a, slots, result), ours, theirs];
  }

  either(from: States | undefined, other: States | undefined): States | undefined {
    if (!from || !other || other === from) return from ?? other;
    const [both = from, ours, theirs] = this.combined(from, other, "union");
    return this.made(both, { type: "union", from, other, ours, theirs }, from.near);
  }

  /** By halves, so that a thousand parts cost little more than their size. */
  union(parts: (States | undefined)[], first = 0, next = parts.length): States | undefined {
    const middle = (first + next) >> 1;
    return next - first < 2
      ? parts[first]
      : this.either(this.union(parts, first, middle), this.union(parts, middle, next));
  }

  private part(from: States, other: States, how: Combination, weight?: number): States | undefined {
    const [left] = this.combined(from, other, how, weight);
    return left && this.made(left, { type: "part", from }, from.near);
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

  /** The cells in which the states differ. */
  variedIn(states: States): Cell[] {
    return differences(states.codes, []).flatMap((index) => (codeIn(states, index) < 0 ? this.cells.all[index] : []));
  }
}
