// What the benchmarks use of the engine beyond its public API.
export { censusOf } from "../src/engine/life/census";
export { lifeOptionsOf } from "../src/engine/life/options";
export { viewingOf } from "../src/engine/lod/observability";
export { both, flipped } from "../src/engine/lod/bits";
export { Ladder } from "../src/engine/lod/ladder";
export { Refiner, subgoalsOf } from "../src/engine/lod/refiner";
export { finish } from "../src/engine/lod/subgoal-search";
export { compileWorld } from "../src/engine/logic/compile";
export { Budget } from "../src/engine/logic/grounding/budget";
export { StatePool } from "../src/engine/planner/state-pool";
export { Simulation } from "../src/engine/simulation/simulation";
export { Streams } from "../src/engine/structures/random";
export { analyse } from "../src/engine/interaction/analysis";
export { playbookOf } from "../src/engine/interaction/playbook";
export { playOnce, playtest } from "../src/engine/play/playtest";
export { completeArc } from "../src/engine/story/complete";
export { authoredPart } from "../src/engine/model/arcs";
