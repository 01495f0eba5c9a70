import { playbookOf } from "../engine/interaction/playbook";
import { type Finding, playtest, tallyOf } from "../engine/play/playtest";
import { EXIT } from "./exit";
import { printJson, printLine } from "./print";
import { failOn, loadWorld } from "./project";

const REPORT_EVERY_MS = 2000;

export function playtestCommand(name: string, options: { runs: number; seed?: number; json?: boolean }): number {
  const { project, world } = loadWorld(name);
  const playbook = playbookOf(project, world);
  const problems = [...playbook.flows.values()].flatMap((flow) => flow.problems);
  if (problems.length > 0) failOn(problems, name);
  let nextReport = performance.now() + REPORT_EVERY_MS;
  const report = playtest(playbook, options.runs, options.seed, (done): undefined => {
    if (performance.now() < nextReport) return;
    nextReport = performance.now() + REPORT_EVERY_MS;
    console.error(`${done} of ${options.runs} runs`);
  });
  const { runs, stuck, endings, unreached, unseen, brokenRules, stuckRuns } = report;
  if (options.json) {
    const replays = Object.fromEntries(endings.map(({ id, replay }) => [id, replay]));
    printJson({
      ...report,
      endings: { ...tallyOf(endings), ...Object.fromEntries(unreached.map((id) => [id, 0])) },
      replays,
    });
  } else {
    const list = (heading: string, lines: string[]): void =>
      lines.forEach((line, i) => printLine(`${i === 0 ? `${heading}:\n` : ""}  ${line}`));
    const told = ({ text, runs: count, replay }: Finding): string =>
      `${count} × ${text} (orders needed: ${replay.length})`;
    printLine(`${runs} runs, ${stuck} stuck.`);
    list("Endings", endings.map(told));
    list("Endings never reached", unreached);
    list(
      "Beats never seen",
      unseen.map(({ arc, beat }) => `${arc}, beat ${project.arcs[arc].beats.findIndex(({ id }) => id === beat) + 1}`),
    );
    list("Broken rules", brokenRules.map(told));
    list("Stuck", stuckRuns.map(told));
  }
  return stuck > 0 ? EXIT.impossible : EXIT.done;
}
