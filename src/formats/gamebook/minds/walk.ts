/**
 * Walks every route through a hypertext with the engine's own minds, and notes what each event leads to from each
 * situation in which it can be met. A condition on anything that is not followed may go either way.
 */
import { calculate, compare, COMPARISONS, OPERATIONS, type Operation } from "../../../engine/logic/arithmetic";
import { type Atom, atomKey, type Literal } from "../../../engine/logic/formula";
import type { Deed, Mind } from "../../../engine/logic/mind";
import { LIMITS } from "../../../engine/model/limits";
import { getOrAdd } from "../../../engine/structures/cached";
import { allOf, type Expression, type Variable } from "../expressions";
import type { Passage, Step, Way } from "../passage";
import type { Followed } from "./followed";

export type Known = Literal["value"];

/** All the minds that are alike in what is followed. */
export interface Situation {
  number: number;
  mind: Mind;
  /** From the start, by `atomKey`. */
  changes: Map<string, Literal>;
}

/** For each event, the situation after it by the one before. */
export type Outcomes = Map<Deed, Map<Situation, Situation>>;

export interface Chart {
  first: Passage;
  /** The steps that stand for events. */
  marks: Map<Step, Deed>;
  /** What each variable stands for, apart from the hypertext's own. */
  atoms: Map<Variable, Atom>;
  /** Those of its own that say which arcs are under way. */
  bookmarks: Variable[];
}

interface Position {
  situation: Situation;
  /** In the order of the chart's. */
  bookmarks: (Known | undefined)[];
}

export const valueIn = (mind: Mind, { predicate, args }: Atom): Known =>
  predicate.range ? mind.read(predicate, args) : mind.may(predicate, args, true);

const isOperation = (op: string): op is Operation => op in OPERATIONS;

/** Undefined where it turns on what is not known. */
function worth(whole: Expression, read: (variable: Variable) => Known | undefined): Known | undefined {
  if (typeof whole !== "object") return whole;
  if (whole.op === "variable") return read(whole);
  if ("parts" in whole) {
    const decisive = whole.op === "or";
    const parts = whole.parts.map((part) => worth(part, read));
    return parts.includes(decisive) ? decisive : parts.includes(undefined) ? undefined : !decisive;
  }
  if ("of" in whole) {
    const inner = worth(whole.of, read);
    return whole.op === "not" && inner !== undefined ? !inner : inner;
  }
  if (!("left" in whole)) return undefined;
  const left = worth(whole.left, read);
  const right = worth(whole.right, read);
  if (left === undefined || right === undefined || typeof left === "boolean" || typeof right === "boolean")
    return undefined;
  const sign = COMPARISONS.find((each) => each === whole.op);
  return sign ? compare(sign, left, right) : isOperation(whole.op) ? calculate(whole.op, left, right) : undefined;
}

/** Nothing, where there are too many situations. */
export function walk(chart: Chart, followed: Followed, start: Mind): Outcomes | undefined {
  const outcomes: Outcomes = new Map();
  const situations = new Map<string, Situation>();

  function situationOf(mind: Mind): Situation {
    const changes = new Map(followed.changes(start, mind).map((literal) => [atomKey(literal), literal]));
    const key = [...changes].map(([atom, { value }]) => `${atom}=${JSON.stringify(value)}`).sort();
    return getOrAdd(situations, key.join(), () => ({ number: situations.size, mind, changes }));
  }

  const worthAt = ({ situation, bookmarks }: Position, expression: Expression): Known | undefined =>
    worth(expression, (variable) => {
      const atom = chart.atoms.get(variable);
      if (!atom) return bookmarks[chart.bookmarks.indexOf(variable)];
      return followed.has(atom) ? valueIn(situation.mind, atom) : undefined;
    });

  const keyOf = ({ situation, bookmarks }: Position): string => `${situation.number} ${bookmarks}`;

  function afterStep(position: Position, step: Step): Position[] {
    const deed = chart.marks.get(step);
    if (deed) {
      const known = getOrAdd(outcomes, deed, () => new Map<Situation, Situation>());
      return [
        { ...position, situation: getOrAdd(known, position.situation, ({ mind }) => situationOf(mind.after(deed))) },
      ];
    }
    if (!("variable" in step) || !chart.bookmarks.includes(step.variable)) return [position];
    const applies = worthAt(position, step.when);
    const bookmarks = position.bookmarks.with(chart.bookmarks.indexOf(step.variable), worthAt(position, step.value));
    return [...(applies === true ? [] : [position]), ...(applies === false ? [] : [{ ...position, bookmarks }])];
  }

  function afterSteps(position: Position, steps: Step[]): Position[] {
    let positions = [position];
    for (const step of steps) {
      const next = positions.flatMap((each) => afterStep(each, step));
      positions = [...new Map(next.map((each) => [keyOf(each), each])).values()].slice(0, LIMITS.exportedVisits + 1);
    }
    return positions;
  }

  /** The ways that may be taken. */
  function waysOn(position: Position, { diverts, options, fallbacks }: Passage): Way[] {
    const mayBeOpen = ({ when }: Way): boolean => worthAt(position, when) !== false;
    const isOpen = ({ when }: Way): boolean => worthAt(position, when) === true;
    const upToOpen = (ways: Way[]): Way[] => ways.slice(0, ways.findIndex(isOpen) + 1 || undefined).filter(mayBeOpen);
    if (diverts.some(isOpen)) return upToOpen(diverts);
    const offered = options.map((option) => ({
      ...option,
      when: allOf([option.when, !option.once || { op: "=", left: option.once, right: 0 }]),
    }));
    const isAsked = offered.some((option) => !option.needsOthers && isOpen(option));
    return [...upToOpen(diverts), ...offered.filter(mayBeOpen), ...(isAsked ? [] : upToOpen(fallbacks))];
  }

  const seen = new Map<Passage, Set<string>>();
  const visits: [Passage, Position][] = [];
  function visit(passage: Passage, position: Position): void {
    const keys = getOrAdd(seen, passage, () => new Set<string>());
    if (keys.size < keys.add(keyOf(position)).size) visits.push([passage, position]);
  }
  visit(chart.first, { situation: situationOf(start), bookmarks: chart.bookmarks.map((each) => each.start) });
  for (const [passage, before] of visits) {
    for (const position of afterSteps(before, passage.steps))
      for (const { sets = [], to } of waysOn(position, passage))
        for (const after of afterSteps(position, sets)) visit(to, after);
    if (situations.size > LIMITS.exportedMinds || visits.length > LIMITS.exportedVisits) return undefined;
  }
  return outcomes;
}
