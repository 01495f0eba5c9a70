/** What the board says of the beats and ways that no route comes to, and of a branch that runs on into the next. */
import { capitalise, describeFormula } from "../logic/describe";
import { FALSE, type Literal } from "../logic/formula";
import { lifeMakes } from "../logic/passing-time";
import type { Id } from "../model/ids";
import type { Analysis } from "./analysis";
import { wayName } from "./dead-ends";
import { type Flow, isFork, type Way } from "./flow";
import { keyOf } from "./graph/passing";
import type { Supposition } from "./graph/route";
import { shapeOf } from "./graph/shape";

/** Without `way`, it is about all of a beat's ways together. */
export interface WayWarning {
  way?: Id;
  message: string;
}

/** Of the first beat of a run that no route reaches. Nothing where a remark on the way to it says why. */
function whyUnreached({ flow, shape, passings }: Analysis, row: number): string[] {
  const above = flow.stops[row - 1]?.beat;
  if (shape.partOf[row] >= 0)
    return shape.waysTo[row].some(({ from }) => passings[from])
      ? ["No route reaches it, since the way to it is never taken."]
      : [];
  const isLedTo = flow.stops[row - 1]?.ways.some(({ to }) => to === row);
  if (isLedTo) return [];
  const isOver = above.ending !== undefined || above.exits?.length === 0;
  return [
    isOver
      ? "It comes after an ending and nothing leads to it, so it is never played."
      : "Nothing leads to it, so it is never played.",
  ];
}

/** The fork's way to the next beat, if the branch that ends at this one falls through into that. */
function neighbourOf(flow: Flow, row: number): Way | undefined {
  const { stops } = flow;
  const { waysTo } = shapeOf(flow);
  const { beat, ways } = stops[row];
  const next = stops.at(row + 1);
  const fallsThrough = ways.length === 1 && !ways[0].exit && ways[0].to === row + 1 && !beat.calls && !beat.returns;
  if (!next || !fallsThrough || waysTo[row + 1].length < 2 || (beat.indent ?? 0) > (next.beat.indent ?? 0))
    return undefined;
  let head = row;
  while (head > 0 && waysTo[head].length === 1 && waysTo[head][0].from === head - 1 && !isFork(stops[head - 1])) head--;
  // A way round a few beats to where they lead has the same shape, but leads to nothing of its own.
  const isBranch = ({ choice, to }: Way): boolean =>
    stops[to].beat.label !== undefined || (choice !== undefined && stops[to].beat.cards.length > 0);
  return waysTo[row + 1].find(
    (way) => way.exit && isBranch(way) && stops[way.from].ways.some((other) => other.to === head && isBranch(other)),
  );
}

const strays = new WeakMap<Flow, Map<number, string>>();

/** By row: where a part that is called comes to its end without returning. */
function straysIn(flow: Flow): Map<number, string> {
  const { stops, called } = flow;
  const found = new Map<number, string>();
  const returns = (first: number): boolean => called.returnsIn(first).length > 0;
  for (const entry of new Set(called.sites.map((site) => site.entry))) {
    const name = `“${stops[entry].beat.label ?? `beat ${entry + 1}`}”`;
    if (!returns(entry)) found.set(entry, `${name} is called, and never returns. End it with a return, written <-.`);
    for (const row of found.has(entry) ? [] : called.rowsFrom(entry)) {
      const below = stops.findIndex(({ beat }, other) => other > row && beat.label !== undefined);
      const isPlain = stops[row].ways.every(({ choice, when }) => choice === undefined && !when);
      if (isPlain && called.next[row].includes(below) && !returns(below))
        found.set(
          row,
          `${name} is called, and from here it runs on into “${stops[below].beat.label}” and never returns.`,
        );
    }
  }
  strays.set(flow, found);
  return found;
}

export function remarksOnReach(
  analysis: Analysis,
  row: number,
  isChangedElsewhere: (fact: Id) => boolean,
): { own?: string[]; ofWays?: WayWarning[] } {
  const { world, flow, passings, supposed } = analysis;
  const { beat, when, ways } = flow.stops[row];
  const passing = passings[row];
  if (analysis.undecided.has(row)) return {};
  if (!passing) return { own: whyUnreached(analysis, row) };
  const isFounded = ({ predicate, args, value }: Literal): boolean =>
    isChangedElsewhere(predicate.id) ||
    (typeof value === "boolean" && lifeMakes(world, predicate, value)) ||
    (flow.arc.repeats === true && analysis.space.cells.uses.isWritten(predicate, args));
  const isUnfounded = (supposition: Supposition | undefined): boolean =>
    supposition !== undefined &&
    !supposition.isByPlayer &&
    !supposition.isByWaiting &&
    !supposition.changes.every(isFounded);
  const remarks: string[] = [];
  const ofWays: WayWarning[] = [];
  if (when && beat.cards.some(({ origin }) => !origin) && (!passing.played || isUnfounded(supposed.get(beat.id))))
    remarks.push(`It is never played, since on no route is this so: ${describeFormula(world, when, [])}.`);
  for (const way of passing.passed ? ways : []) {
    if (!way.exit || (passing.onward.has(way) && !isUnfounded(supposed.get(keyOf(flow, way))))) continue;
    const { own } = way;
    const isShut =
      own && (way.condition !== FALSE || own === FALSE) && !analysis.stepper.possibly.where(passing.passed, own);
    const cause = isShut
      ? `on no route is this so: ${describeFormula(world, own, [])}`
      : "another way always comes first";
    // A way for when no option is left is a precaution, and is none the worse for never being needed.
    if (own ?? way.choice !== undefined)
      ofWays.push({
        way: way.id,
        message: `${capitalise(wayName(flow, way))} is never ${way.choice === undefined ? "taken" : "offered"}, since ${cause}.`,
      });
  }
  // Only one run of an arc is followed, and what that has used up stays so in the next.
  if (flow.arc.repeats && ways.some(({ exit }) => exit?.once) && ways.every((way) => way.when))
    ofWays.push({
      message:
        "The arc repeats, and a once-only way stays closed, so a later run may find no way open here. Add one that always is.",
    });
  const stray = (strays.get(flow) ?? straysIn(flow)).get(row);
  const neighbour = passing.passed && neighbourOf(flow, row);
  if (stray) remarks.push(stray);
  else if (neighbour) {
    const name = flow.stops[neighbour.to].beat.label ?? neighbour.choice;
    remarks.push(`This branch runs on into the next one, “${name}”. Give it an ending, or say where it leads.`);
  }
  return { own: remarks, ofWays };
}
