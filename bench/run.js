// Runs the benchmarks, or those named as arguments. docs/performance.md gives the method.
import { cpus } from "node:os";
import { bankArcs, impossibleStories, tenfoldBank } from "./bank.js";
import { check } from "./check.js";
import { classical } from "./classical.js";
import { counters } from "./counters.js";
import { crowd } from "./crowd.js";
import { edits } from "./edits.js";
import { festival } from "./festival.js";
import { generation } from "./generation.js";
import { graph, review } from "./graph.js";
import { heap } from "./heap.js";
import { analysis, playtests, steps } from "./interaction.js";
import { drag, large, startScreen } from "./large.js";
import { limits } from "./limits.js";
import { motives } from "./motives.js";
import { bystanders, twoCards } from "./two-cards.js";
import { absence, refinement } from "./refinement.js";
import { seeking } from "./seeking.js";
import { fidelity, population, sweep } from "./town.js";

const BENCHMARKS = {
  bank: bankArcs,
  impossible: impossibleStories,
  tenfold: tenfoldBank,
  festival,
  counters,
  classical,
  motives,
  "two-cards": twoCards,
  bystanders,
  edits,
  large,
  drag,
  start: startScreen,
  heap,
  check,
  limits,
  seeking,
  crowd,
  refinement,
  absence,
  population,
  sweep,
  fidelity,
  graph,
  review,
  analysis,
  steps,
  playtests,
  generation,
};

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}`);
const wanted = process.argv.slice(2);
for (const [name, run] of Object.entries(BENCHMARKS)) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  console.log(`\n${name}`);
  await run();
}
