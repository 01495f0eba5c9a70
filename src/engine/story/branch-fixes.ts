/** Ways out of a dead end that change where an arc leads, and leave its cards alone. They have yet to be checked. */
import { describeFormula } from "../logic/describe";
import { eachStoredFact, type Predicate } from "../logic/formula";
import type { World } from "../logic/world";
import { authoredPart, freshIds } from "../model/arcs";
import type { Id } from "../model/ids";
import { claimId } from "../model/new-ids";
import type { Exit } from "../model/play";
import type { Arc, Beat } from "../model/project";
import { type Analysis, analysisOf, withAllFaults } from "./analysis";
import { amissIn } from "./blame";
import { conditionBetween } from "./completion/condition-text";
import { wayName } from "./dead-ends";
import type { Explanation } from "./explain";
import { flowOf, type Way } from "./flow";
import { byWay, failingAt, spreadBack, type Subsets } from "./graph/backward";
import { withinLimit } from "./graph/explore";
import type { Finding } from "./graph/passing";
import type { States } from "./graph/state-space";

interface Proposal {
  label: string;
  arc: Arc;
}

const alsoIf = (known: string | undefined, more: string): string => (known?.trim() ? `(${known}) and (${more})` : more);

class Proposer {
  constructor(
    private readonly analysis: Analysis,
    private readonly board: Arc,
  ) {}

  private withBeat(row: number, change: (beat: Beat) => Beat): Arc {
    const { id } = this.analysis.flow.stops[row].beat;
    return { ...this.board, beats: this.board.beats.map((beat) => (beat.id === id ? change(beat) : beat)) };
  }

  private withExit({ from, id }: Way, change: (exit: Exit) => Exit): Arc {
    return this.withBeat(from, (beat) => ({
      ...beat,
      exits: beat.exits?.map((exit) => (exit.id === id ? change(exit) : exit)),
    }));
  }

  /** A condition that keeps out the failing states, and its words. It speaks of what the faults rest on, if it can. */
  private barring(
    all: States | undefined,
    failing: States | undefined,
    findings: Finding[],
  ): [string, string] | undefined {
    const { analysis } = this;
    const sound = analysis.space.without(all, failing);
    const read = new Set<Predicate>();
    for (const { row, fault } of findings)
      for (const [formula] of amissIn(analysis.flow, row, fault)) eachStoredFact(formula, (fact) => read.add(fact));
    const text = sound && failing && conditionBetween(analysis, sound, failing, ({ predicate }) => read.has(predicate));
    // The counts that the arc keeps for itself mean nothing to an author.
    return text && !text.includes('visits("')
      ? [text, describeFormula(analysis.world, analysis.flow.counts.condition(text), [])]
      : undefined;
  }

  /** The last choice on the way to a fault, and the last that is to blame for it. */
  optionsBefore({ row, states }: Finding, blamed: Explanation["choices"] = []): Way[] {
    const { analysis } = this;
    const last = analysis.routeTo(row, states).findLast(({ way }) => way?.choice !== undefined)?.way;
    const stop = analysis.flow.stops.find(({ beat }) => beat.id === blamed.at(-1)?.beat);
    return [...new Set([last, stop?.ways.find(({ id }) => id === blamed.at(-1)?.way)])].filter((way) => !!way);
  }

  /** It is offered only where it does not lead there. */
  closeOption(findings: Finding[], way: Way): Proposal[] {
    const { analysis } = this;
    const { flow, space, passings } = analysis;
    const { from: row } = way;
    const passing = passings[row];
    if (!passing) return [];
    const failing: Subsets = new Map([
      [findings[0].row, space.union(findings.map((finding) => failingAt(analysis, finding)))],
    ]);
    spreadBack(analysis, failing, ({ from }) => from !== row);
    const own = byWay(analysis, passing, way, failing.get(way.to));
    const [text, words] = this.barring(byWay(analysis, passing, way, passing.onward.get(way)), own, findings) ?? [];
    if (!text) return [];
    const label = `${way.choice === undefined ? "Take" : "Offer"} ${wayName(flow, way)} only if ${words}`;
    return [{ label, arc: this.withExit(way, (exit) => ({ ...exit, when: alsoIf(exit.when, text) })) }];
  }

  skipBeat(findings: Finding[]): Proposal[] {
    const { analysis } = this;
    const [{ row }] = findings;
    const failing = analysis.space.union(findings.map((finding) => failingAt(analysis, finding)));
    const [text, words] = this.barring(analysis.passings[row]?.played, failing, findings) ?? [];
    const number = this.board.beats.findIndex(({ id }) => id === analysis.flow.stops[row].beat.id) + 1;
    return text
      ? [
          {
            label: `Play beat ${number} only if ${words}`,
            arc: this.withBeat(row, (beat) => ({ ...beat, when: alsoIf(beat.when, text) })),
          },
        ]
      : [];
  }

  /** For a fork with no way open, or a loop that cannot be left. */
  openWay({ row, fault }: Finding): Proposal[] {
    const { flow, shape } = this.analysis;
    const { ways, beat } = flow.stops[row];
    const leaves = ({ to }: Way): boolean => shape.partOf[to] !== shape.partOf[row];
    const doors = ways
      .filter((way) => way.exit && (fault.type === "closed" || leaves(way)))
      .sort((a, b) => Number(leaves(b)) - Number(leaves(a)));
    const always = doors.slice(0, 2).map((way) => ({
      label: `Always ${way.choice === undefined ? "allow" : "offer"} ${wayName(flow, way)}`,
      arc: this.withExit(way, ({ when, once, ...exit }) => exit),
    }));
    const below = flow.stops.findIndex((_, other) => other > row && shape.partOf[other] !== shape.partOf[row]);
    const to = flow.stops[doors.find(leaves)?.to ?? below]?.beat;
    if (fault.type !== "closed") return always;
    const end: Beat = { id: freshIds(this.board, "beat")(), cards: [], exits: [] };
    const id = claimId(`otherwise ${beat.id}`, new Set(beat.exits?.map((exit) => exit.id)));
    const arc = this.withBeat(row, (own) => ({ ...own, exits: [...(own.exits ?? []), { id, to: (to ?? end).id }] }));
    if (!to)
      return [{ label: "End the arc when no way is open", arc: { ...arc, beats: [...arc.beats, end] } }, ...always];
    const name =
      to.label === undefined ? `beat ${this.board.beats.findIndex((each) => each.id === to.id) + 1}` : `“${to.label}”`;
    return [{ label: `Go on to ${name} when no way is open`, arc }, ...always];
  }
}

export function branchFixes(world: World, id: Id, board: Arc, why: Explanation): Proposal[] {
  const analysis = withAllFaults(analysisOf(world, flowOf(world, id, authoredPart(board))));
  const proposer = new Proposer(analysis, board);
  const isBlamed = ({ row, fault }: Finding): boolean =>
    analysis.flow.stops[row].beat.id === why.beat &&
    (fault.type !== "need" || why.needs.includes(fault.event.operator.needs.indexOf(fault.need)));
  const findings = analysis.faults.filter(isBlamed);
  const impasse = findings.find(({ fault }) => fault.type === "closed" || fault.type === "endless");
  if (findings.length === 0) return [];
  analysis.refresh();
  const propose = (): Proposal[] => [
    ...(impasse ? proposer.openWay(impasse) : []),
    ...proposer.optionsBefore(findings[0], why.choices).flatMap((way) => proposer.closeOption(findings, way)),
    ...(impasse ? [] : proposer.skipBeat(findings)),
  ];
  return withinLimit(propose) ?? [];
}
