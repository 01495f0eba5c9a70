/** Completes an arc that has one route. The planner's answer for that route is the whole answer. */
import type { Budget } from "../../logic/grounding/budget";
import type { Script } from "../../logic/script";
import type { World } from "../../logic/world";
import { authoredPart, endRow, freshIds, idsOn, isPlanners } from "../../model/arcs";
import { withBoardIds } from "../../model/board-ids";
import type { Id } from "../../model/ids";
import type { Arc, Beat } from "../../model/project";
import type { Found } from "../../planner/solve-task";
import { validate } from "../../planner/validate";
import { completedArc } from "../completed-arc";
import { type Flow, flowOf, stretchFrom } from "../flow";
import { pack } from "../pack";
import { withInsertions } from "./insertions";

export function onlyScript(flow: Flow): Script {
  const rows = flow.stops.length > 0 ? stretchFrom(flow, 0) : [];
  return { arc: flow.id, beats: rows.flatMap((row) => flow.stops[row].steps) };
}

/** The planner's beats lose the conditions that they had while the arc branched. */
export function unguarded(arc: Arc): Arc {
  const isGuarded = (beat: Beat): boolean => beat.when !== undefined && isPlanners(beat);
  const bare = ({ when, ...beat }: Beat): Beat => beat;
  return arc.beats.some(isGuarded)
    ? { ...arc, beats: arc.beats.map((beat) => (isGuarded(beat) ? bare(beat) : beat)) }
    : arc;
}

/** A plan becomes a story here, and goes no further unless the validator passes it. */
export function storyFrom(world: World, arc: Arc, script: Script, found: Found, budget: Budget): Arc {
  // Saved games name the ids that are counted here, and those were counted without a last beat that is only an ending.
  const tail = arc.beats.slice(endRow(arc));
  const body = { ...arc, beats: arc.beats.slice(0, endRow(arc)) };
  const told = completedArc(world, body, pack(world, script, found, budget));
  const isTaken = (beat: Beat): boolean => tail.includes(beat) && idsOn(told).includes(beat.id);
  const own = authoredPart(arc);
  const renamed = new Map(
    own.beats
      .slice(-1)
      .flatMap(({ id }) =>
        tail.some(isTaken) ? [[id, freshIds({ ...arc, beats: [...arc.beats, ...told.beats] }, "beat")()] as const] : [],
      ),
  );
  const frame = withBoardIds(own, renamed);
  const kept = new Set(frame.beats.map(({ id }) => id));
  const before = new Map<Id, Beat[]>();
  const cards = new Map<Id, Beat["cards"]>();
  let waiting: Beat[] = [];
  for (const beat of told.beats) {
    if (!kept.has(beat.id)) waiting.push(beat);
    else {
      before.set(beat.id, waiting);
      cards.set(beat.id, beat.cards);
      waiting = [];
    }
  }
  const completed = withInsertions(
    { ...frame, beats: frame.beats.map((beat) => ({ ...beat, cards: cards.get(beat.id) ?? beat.cards })) },
    before,
  );
  if (validate(world, onlyScript(flowOf(world, script.arc ?? "", completed))).fault)
    throw new Error("The completed story did not pass the validator.");
  return completed;
}
