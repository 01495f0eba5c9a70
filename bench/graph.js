// Checking and completing stories that branch. docs/performance.md gives the method.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { choicesInARow, hubOfTopics, longConversation, shop } from "../test/story-graphs.js";
import { loadEngine } from "./engine.js";
import { largeStory } from "./large-world.js";
import { median, node, round, scratch, timed } from "./measure.js";

const STORIES = [
  ["20 choices", choicesInARow(20)],
  ["200 choices", choicesInARow(200)],
  ["2,000 choices", choicesInARow(2000)],
  ["200 choices, a dead end", choicesInARow(200, { isDeadEnd: true })],
  ["20 choices, 20 gaps", choicesInARow(20, { hasGaps: true })],
  ["200 choices, 200 gaps", choicesInARow(200, { hasGaps: true })],
  ["a hub of 30", hubOfTopics(30, { isPlain: true })],
  ["two hubs of 30, and a score", hubOfTopics(30)],
  ["a shop, no limit", shop({})],
  ["a shop, 9,999 by ones", shop({ least: 0, most: 9999 }, 1)],
];

const middleOf = (runs, work) => round(median(Array.from({ length: runs }, () => timed(work).ms)));

export async function graph() {
  const { checkDeadEnds, checkProject, checkReach, compileWorld, completeArc, readProject } = await loadEngine();
  const empty = middleOf(5, () => node("dist/cli/main.js", "--version"));
  const rows = STORIES.map(([story, json]) => {
    const path = join(scratch, "graph.story.json");
    const text = JSON.stringify(json);
    writeFileSync(path, text);
    // Each run reads the file afresh, so nothing is kept from the one before.
    const afresh = (work) => () => {
      const project = readProject(text);
      return work(project, compileWorld(project));
    };
    const complete = afresh((project, world) => completeArc(world, "main", project.arcs.main));
    const check = afresh((project, world) =>
      [checkProject, checkReach, checkDeadEnds].map((each) => each(project, world)),
    );
    return {
      story,
      answer: complete().status,
      "check, warm": middleOf(5, check),
      "complete, warm": middleOf(5, complete),
      "check, whole process": middleOf(3, () => node("dist/cli/main.js", "check", path)),
      "complete, whole process": middleOf(3, () => node("dist/cli/main.js", "complete", path)),
    };
  });
  console.log(`In ms. A process that only prints its version takes ${empty}.`);
  console.table(rows);
}

/** What the reviewer's worker does for one edit: a card is taken out of the arc, at one of 21 places. */
export async function review() {
  const { amendmentOf, compileWorld, readProject, remarksOn, reviewArc } = await loadEngine();
  const stories = [
    ["200 cards in a chain", largeStory(200, 1)],
    ["2,000 cards in a chain", largeStory(2000, 1)],
    ["200 cards, 100 choices", choicesInARow(100)],
    ["2,000 cards, 1,000 choices", choicesInARow(1000)],
    ["2,000 cards in 220 hubs", longConversation(220, 12)],
  ];
  console.table(
    stories.map(([story, json]) => {
      const project = readProject(JSON.stringify(json));
      const world = compileWorld(project);
      const [[id, arc]] = Object.entries(project.arcs);
      const { result: sent, ms: first } = timed(() => remarksOn(reviewArc(world, id, arc)));
      const rows = [...arc.beats.keys()].filter((row) => arc.beats[row].cards.length > 0);
      const edits = Array.from({ length: 21 }, (_, i) => {
        const row = rows[Math.floor((i * rows.length) / 21)];
        const edited = {
          ...arc,
          beats: arc.beats.with(row, { ...arc.beats[row], cards: arc.beats[row].cards.slice(1) }),
        };
        return timed(() => amendmentOf(sent, remarksOn(reviewArc(world, id, edited)))).ms;
      });
      return {
        story,
        "first, ms": round(first),
        "an edit, median ms": round(median(edits)),
        worst: round(Math.max(...edits)),
      };
    }),
  );
}
