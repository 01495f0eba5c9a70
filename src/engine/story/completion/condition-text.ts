/** Writes a short condition that holds in some route states and in none of some others. */
import { constant } from "../../logic/arithmetic";
import { conditionText } from "../../logic/changes";
import type { Formula, Value } from "../../logic/formula";
import { printName, printValue, printValueOf } from "../../logic/print-atoms";
import { not } from "../../logic/simplify";
import { type Cell, type Content, NOBODY, spanOf } from "../graph/cells";
import type { Exploration } from "../graph/explore";
import type { States } from "../graph/state-space";

interface Clause {
  text: string;
  formula: Formula;
}

/** A condition with more alternatives than this is of no use to anyone. */
const MOST_ALTERNATIVES = 64;

const visitsOf = (name = ""): string => `visits(${name.includes(".") ? `"${name}"` : printName(name)})`;

class Writer {
  constructor(private readonly exploration: Exploration) {}

  private contentsIn(states: States, cell: Cell): Content[] {
    return this.exploration.space.codesIn(states, cell).map((code) => cell.contents[code]);
  }

  private compared({ predicate, args }: Cell, sign: "=" | "<" | "<=" | ">=", value: Value): Clause {
    const { world, flow } = this.exploration;
    const name =
      predicate === world.tallies.predicate
        ? visitsOf(flow.counts.names.get(args[0]))
        : printValueOf({ fact: predicate.id, args: args.map((arg) => world.entities[arg].id) });
    return {
      text: `${name} ${sign} ${printValue(value)}`,
      formula: { op: "compare", sign, left: { op: "value", predicate, args }, right: constant(value) },
    };
  }

  private stated({ predicate, args }: Cell, value: boolean, entity?: number): Clause {
    const own = entity === undefined ? args : args.with(predicate.single, entity);
    const atom: Formula = { op: "atom", predicate, args: own };
    return {
      text: conditionText(this.exploration.world, { predicate, args: own, value }),
      formula: value ? atom : not(atom),
    };
  }

  /** A bound is put at a number that the arc itself uses, if one will do. */
  private bounds(cell: Cell, ours: Content[], theirs: Content[]): Clause[] {
    const { marks } = this.exploration.space.cells.uses.reckoningOf(cell.predicate, cell.args);
    const least = Math.min(...ours.map((content) => spanOf(content)[0]));
    const most = Math.max(...ours.map((content) => spanOf(content)[1]));
    const above = Math.min(...theirs.map((content) => spanOf(content)[0]).filter((end) => end > most));
    const below = Math.max(...theirs.map((content) => spanOf(content)[1]).filter((end) => end < least));
    const top = marks.find((mark) => mark > most && mark <= above);
    return [
      ...(above === Infinity
        ? []
        : [top === undefined ? this.compared(cell, "<=", most) : this.compared(cell, "<", top)]),
      ...(below === -Infinity
        ? []
        : [this.compared(cell, ">=", marks.find((mark) => mark > below && mark <= least) ?? least)]),
    ];
  }

  /** What can be said of a cell that is so in all of `ours`. */
  private clausesOn(cell: Cell, states: States, others: States): Clause[] {
    const { range, single } = cell.predicate;
    const ours = this.contentsIn(states, cell);
    const [only] = ours.length === 1 ? ours : [];
    if (range?.type === "number") return this.bounds(cell, ours, this.contentsIn(others, cell));
    if (typeof only === "string") return [this.compared(cell, "=", only)];
    if (typeof only === "boolean") return [this.stated(cell, only)];
    if (single < 0) return [];
    const rivals = this.contentsIn(others, cell).filter(
      (content) => typeof content === "number" && content !== NOBODY && !ours.includes(content),
    );
    const denials = rivals.map((entity) => this.stated(cell, false, Number(entity)));
    const claim = typeof only === "number" && only !== NOBODY ? [this.stated(cell, true, only)] : [];
    return denials.length === 1 ? [...denials, ...claim] : [...claim, ...denials];
  }

  private where(states: States | undefined, clauses: Clause[]): States | undefined {
    return clauses.reduce((left, { formula }) => this.exploration.stepper.possibly.where(left, formula), states);
  }

  /** Clauses that together hold in some of the states, and for choice in all, but in none of the others. */
  private alternative(states: States, others: States, cells: Cell[]): Clause[] | undefined {
    const { space } = this.exploration;
    const clauses: Clause[] = [];
    let ours = states;
    let left: States | undefined = others;
    for (const narrows of [false, true])
      for (const cell of cells) {
        if (!left) break;
        const [part] = narrows ? space.split(ours, cell).sort((a, b) => a.weight - b.weight) : [ours];
        for (const clause of this.clausesOn(cell, part, left)) {
          const fewer: States | undefined = this.where(left, [clause]);
          if (space.without(left, fewer)) clauses.push(clause);
          left = fewer;
        }
        ours = part;
      }
    if (left) return undefined;
    return clauses.reduceRight((kept, clause) => {
      const rest = kept.filter((other) => other !== clause);
      return this.where(others, rest) ? kept : rest;
    }, clauses);
  }

  write(states: States, others: States, preferred: (cell: Cell) => boolean): string | undefined {
    const { space } = this.exploration;
    const cells = space.variedIn(space.union([states, others]) ?? states).reverse();
    const rank = (cell: Cell): number =>
      cell.predicate.believed ? 3 : space.cells.uses.isTally(cell.predicate) ? 2 : preferred(cell) ? 0 : 1;
    cells.sort((a, b) => rank(a) - rank(b));
    const alternatives: Clause[][] = [];
    for (let left: States | undefined = states; left;) {
      const clauses = alternatives.length < MOST_ALTERNATIVES ? this.alternative(left, others, cells) : undefined;
      if (!clauses) return undefined;
      alternatives.push(clauses);
      left = space.without(left, this.where(left, clauses));
    }
    return alternatives.map((clauses) => clauses.map(({ text }) => text).join(" and ")).join(" or ");
  }
}

/** It speaks of the `preferred` cells if it can. Undefined if there is no such condition of a useful length. */
export function conditionBetween(
  exploration: Exploration,
  states: States,
  others: States,
  preferred: (cell: Cell) => boolean = () => true,
): string | undefined {
  return new Writer(exploration).write(states, others, preferred);
}
