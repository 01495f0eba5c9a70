/** Whether an arc can be played as it stands, without the wording and the links that a review adds for the board. */
import type { Script } from "../logic/script";
import type { World } from "../logic/world";
import { isChain } from "../model/arcs";
import type { Id } from "../model/ids";
import type { Arc } from "../model/project";
import { validate } from "../planner/validate";
import { type ArcProblem, scriptOf } from "./arc-script";
import { type Beliefs, explore } from "./beliefs";
import { type Flow, flowOf } from "./flow";

/** The board has to keep up with a drag, so it follows fewer states than the analysis does. */
const MOST_BELIEFS = 24;

export interface Playability {
  /** All its beats, in the order of the board. */
  script: Script;
  /** Absent for a chain that begins at the world's start. */
  routes?: { flow: Flow; beliefs: Beliefs };
  problems: ArcProblem[];
  /** It has beats, and every route passes the validator. */
  isPlayable: boolean;
}

export function playabilityOf(world: World, id: Id, arc: Arc): Playability {
  const script = scriptOf(world, id, arc);
  const flow = isChain(arc) && !arc.trigger && !arc.assumes ? undefined : flowOf(world, id, arc);
  const routes = flow && { flow, beliefs: explore(world, flow, { limit: MOST_BELIEFS }) };
  const { problems } = flow ?? script;
  const hasBeats = script.beats.some(({ events, until }) => events.length > 0 || until);
  const isSound = routes ? routes.beliefs.faults.length === 0 : !validate(world, script).fault;
  return { script, routes, problems, isPlayable: hasBeats && problems.length === 0 && isSound };
}
