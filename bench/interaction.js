// Analysing an interactive story, repairing it as it is played, and playtesting it.
import { loadEngine } from "./engine.js";
import { median, round, sample, timed } from "./measure.js";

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

const WARMING_RUNS = 20;
const FRAME = 1 / 60;
const LONGEST_SECONDS = 900;

/** A game as a host plays it: an automatic player's orders, and then whatever the story asks. Each call goes through `measured`. */
function hosted({ Bot, life, loadProject, startGame }, text, run, measured) {
  const game = startGame(loadProject(text), { background: life, seed: 1 });
  const bot = new Bot(1, run);
  const counts = { deeds: 0, refused: 0 };
  let turn = bot.pause() / 1000;
  for (let time = 0; time < LONGEST_SECONDS; time += FRAME) {
    for (const { type, id, speaker } of measured(() => game.step(FRAME))) {
      if (type === "action") game.report(id, true);
      if (type === "refusal" && speaker) counts.refused++;
    }
    if (time < turn) continue;
    if (game.status().type === "ended") break;
    turn = time + bot.pause() / 1000;
    const order = bot.isDone
      ? game.game.player.errand
        ? undefined
        : game.prompts().at(run % 2 === 0 ? 0 : -1)?.order
      : bot.turn(game.game);
    if (order) measured(() => game.send(order));
    counts.deeds += Number(order?.type === "interact");
  }
  return counts;
}

/** A game is the same each time, so a call that is quick when it is played again was held up by the machine or the collector. */
function leastTimeOf(engine, text, { run, at }) {
  const times = Array.from({ length: 3 }, () => {
    const all = [];
    hosted(engine, text, run, (call) => {
      const { result, ms } = timed(call);
      all.push(ms);
      return result;
    });
    return all[at];
  });
  return Math.min(...times);
}

/** Every `step` and `send` of 1,000 games at 60 steps a second, with no repair remembered from one game to the next. */
export async function steps() {
  const engine = await loadEngine();
  const rows = [
    ["bears", "catch"],
    ["bank", "way-in"],
  ].map(([name, arc]) => {
    const project = sample(name);
    const text = JSON.stringify(project);
    const totals = { calls: 0, deeds: 0, refused: 0 };
    const slow = [];
    for (let run = -WARMING_RUNS; run < Number(process.env.RUNS ?? 1000); run++) {
      let at = 0;
      const { deeds, refused } = hosted(engine, text, Math.abs(run), (call) => {
        const start = performance.now();
        const result = call();
        const ms = performance.now() - start;
        totals.calls += Number(run >= 0);
        if (run >= 0 && ms >= 4) slow.push({ ms, run, at });
        at++;
        return result;
      });
      if (run >= 0) Object.assign(totals, { deeds: totals.deeds + deeds, refused: totals.refused + refused });
    }
    const world = engine.compileWorld(project);
    const complete = () => engine.completeArc(world, arc, engine.authoredPart(project.arcs[arc]));
    const whole = median(Array.from({ length: 11 }, () => timed(complete).ms));
    const longest = slow.filter(({ ms }) => ms > 16);
    return {
      story: name,
      calls: totals.calls,
      "% under 4 ms": round(100 - (100 * slow.length) / totals.calls, 4),
      "over 16 ms": longest.length,
      "worst ms": round(Math.max(0, ...slow.map(({ ms }) => ms))),
      "those again, worst ms": round(Math.max(0, ...longest.map((call) => leastTimeOf(engine, text, call)))),
      "Complete, ms": round(whole),
      "% of deeds refused": round((100 * totals.refused) / totals.deeds),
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
