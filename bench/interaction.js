// Analysing an interactive story, repairing it as it is played, and playtesting it.
import { loadEngine } from "./engine.js";
import { median, percentile, round, sample, timed } from "./measure.js";

/** Copies share no repair, since each has ids of its own. */
function withCopies(project, count) {
  const copies = Array.from({ length: count }, (_, i) =>
    Object.entries(project.arcs).map(([id, arc]) => [`${id}-${i}`, structuredClone(arc)]),
  );
  return { ...project, arcs: Object.fromEntries(copies.flat()) };
}

export async function analysis() {
  const { analyse, compileWorld, playbookOf } = await loadEngine();
  const once = (project) => timed(() => analyse(playbookOf(project, compileWorld(project))));
  const first = once(sample("bears")).ms;
  const rows = [1, 10, 100].map((count) => {
    const runs = Array.from({ length: count < 100 ? 9 : 3 }, () => once(withCopies(sample("bears"), count)));
    const arcs = runs[0].result;
    const conflicts = arcs.flatMap((arc) => arc.conflicts);
    const cases = conflicts.reduce((sum, conflict) => sum + conflict.cases, 0);
    return { arcs: arcs.length, cases, listed: conflicts.length, ms: round(median(runs.map(({ ms }) => ms))) };
  });
  console.log(`The bears, for the first time in a process: ${round(first)} ms`);
  console.table(rows.map((row) => ({ ...row, "times the first row": round(row.ms / rows[0].ms) })));
}

/** Each pause is one call that plans, with nothing remembered from any other run. */
export async function repairs() {
  const { authoredPart, compileWorld, completeArc, playbookOf, playOnce } = await loadEngine();
  const rows = [
    ["bears", "catch"],
    ["bank", "way-in"],
  ].map(([name, arc]) => {
    const project = sample(name);
    const times = [];
    const world = compileWorld(project);
    for (let run = 0; run < 500; run++) {
      const playbook = playbookOf(project, world);
      const { repairer } = playbook;
      const plan = repairer.plan.bind(repairer);
      repairer.plan = (predicament) => {
        const before = repairer.counts.planned;
        const { result, ms } = timed(() => plan(predicament));
        if (repairer.counts.planned > before && run >= 20) times.push(ms);
        return result;
      };
      playOnce(playbook, 1, run);
    }
    const whole = median(
      Array.from({ length: 11 }, () => timed(() => completeArc(world, arc, authoredPart(project.arcs[arc]))).ms),
    );
    const [middle, p95, worst] = [0.5, 0.95, 1].map((share) => round(percentile(times, share)));
    return {
      story: name,
      repairs: times.length,
      "median ms": middle,
      "95th percentile": p95,
      worst,
      "Complete, ms": round(whole),
      "95th over Complete": round(p95 / whole, 2),
    };
  });
  console.table(rows);
}

export async function playtests() {
  const { compileWorld, playbookOf, playtest } = await loadEngine();
  const rows = ["bears", "bank"].map((name) => {
    const project = sample(name);
    const { result, ms } = timed(() => playtest(playbookOf(project, compileWorld(project)), 1000));
    const endings = result.endings.map(({ id, runs }) => `${id} ${runs}`).join(", ");
    return {
      story: name,
      seconds: round(ms / 1000),
      stuck: result.stuck,
      unreached: result.unreached.length,
      unseen: result.unseen.length,
      endings,
    };
  });
  console.table(rows);
}
