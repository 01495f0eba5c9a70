/**
 * All that lives by itself around a story, and the staging that acts it out. A simulation is handed this, and does not
 * import it, so that a game which only wants its story told ships none of it.
 */
import { Crowds } from "../controllers/crowd/crowds";
import { Agents } from "../controllers/goals/agents";
import { copiesFor, Population } from "../controllers/routine/population";
import { hasLife, townOf } from "../controllers/routine/town";
import { Sharing } from "../controllers/story/sharing";
import type { Stretch } from "../controllers/story/storyteller";
import { agentsIn, companyOf } from "../detail/company";
import { Lingering } from "../detail/lingering";
import { SwitchLog } from "../detail/switch-log";
import { sparesArcs } from "../interaction/reservations";
import type { Script } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { LifeOptions } from "../model/life-options";
import { notice, react } from "../play/reacting";
import { Tiling } from "../space/tiling";
import { BuiltInActing } from "../staging/built-in-acting";
import type { Acting } from "../world/acting";
import { LivingState } from "../world/living-state";
import { TreePacing } from "../world/pacing";
import type { Pacing, RunningWorld } from "../world/running-world";
import type { Surroundings, WorldState } from "../world/world-state";
import { followPlayer } from "./follow-player";
import type { LevelKeeper } from "./level-keeper";

export interface Inhabitants {
  life?: Population;
  crowds?: Crowds;
  agents?: Agents;
  /** Why the agents stand still, if there is too much that they could do. */
  trouble?: string;
}

/** Without `life`, nobody has a routine. Agents act only from the world's own start. */
function inhabit(levels: LevelKeeper, script: Script, ahead: () => Stretch[], options?: LifeOptions): Inhabitants {
  const { copies, focus } = levels;
  const log = (levels.log = new SwitchLog(copies[0].world));
  const [running] = copies;
  const { world, control, commons } = running;
  const life = options && hasLife(world.source) ? new Population(townOf(world), copies, options) : undefined;
  const crowds = world.mixes.length > 0 ? control.add(new Crowds(running)) : undefined;
  const company = agentsIn(world).length > 0 && !commons.start ? companyOf(world, script) : undefined;
  const around = { switcher: focus.switchers[0], log, show: () => focus.show(0), ahead };
  levels.agents = typeof company === "object" ? control.add(new Agents(running, company, around)) : undefined;
  focus.lingering = life && new Lingering(focus.switchers, (copy) => life.homes[copy].headcount());
  return { life, crowds, agents: levels.agents, trouble: typeof company === "string" ? company : undefined };
}

export const background = {
  acting: (running: RunningWorld): Acting => new BuiltInActing(running),
  pacing: (running: RunningWorld): Pacing => new TreePacing(running),
  sharing: (running: RunningWorld): Sharing => new Sharing(running),
  stateOf: (around: Surroundings, start: State): WorldState => new LivingState(around, start),
  tilingOf: (world: World, options?: LifeOptions): Tiling =>
    new Tiling(world.space, options && hasLife(world.source) ? copiesFor(townOf(world), options.population) : 1),
  inhabit,
  sparesArcs,
  followPlayer,
  reacting: { notice, react },
};

export type Background = typeof background;
