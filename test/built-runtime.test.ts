// @module-tag slow
/** The build shortens the engine's own names. What a game imports must still do all that the source does. */
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as engine from "../src/engine";
import { background } from "../src/engine/background";
import { authoredPart } from "../src/engine/model/arcs";
import { arabicFerry } from "./ferry";
import { randomInn, run } from "./inns";
import { conversationFor, randomConversation } from "./random-conversations";
import { projectFor, randomGraph } from "./random-graphs";
import { bank, bears, castle } from "./worlds";

const source = { ...engine, background };
// Node loads it, as it would for a game.
const load = createRequire(import.meta.url);
const built = { ...load("../dist/runtime/index.js"), ...load("../dist/runtime/background.js") };

function outcomeOf(attempt) {
  try {
    return attempt();
  } catch (error) {
    if (error.name !== "InputError") throw error;
    return { place: error.place, reason: error.reason };
  }
}

/** Plays a while, and goes on from a save. Where there is no player, some of the meddling is refused. */
function gameOf({ startGame }, project, options, seed) {
  const played = (game, from) =>
    Array.from({ length: 40 }, (_, i) => outcomeOf(() => run(game, seed, from + i, from + i + 1)));
  const game = startGame(project, options);
  const before = played(game, 0);
  const saved = game.save();
  const loaded = startGame(project, { ...options, saved });
  return { before, saved, after: played(loaded, 40), last: loaded.save() };
}

/** All that a game could learn of a project, as text, so that a field's name and place count too. */
function accountOf(runtime, text, seed) {
  const account = outcomeOf(() => {
    const project = runtime.loadProject(text);
    const languages = project.languages.map((language) => ({ language }));
    return {
      project,
      completions: project.arcs.map((arc) => outcomeOf(() => runtime.completeArc(project, arc))),
      games: [{}, { background: runtime.background, seed }, ...languages].map((options) =>
        gameOf(runtime, project, options, seed),
      ),
    };
  });
  return JSON.stringify(account);
}

function expectAlike(project, seed = 1) {
  const text = typeof project === "string" ? project : JSON.stringify(project);
  const account = accountOf(source, text, seed);
  expect(JSON.parse(accountOf(built, text, seed))).toEqual(JSON.parse(account));
  return account;
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith("story.json"))
    .map((name) => join(folder, name));

test.each([...filesIn("public/examples"), ...filesIn("test/fixtures")])("%s plays alike", (path) => {
  expectAlike(readFileSync(path, "utf8"));
});

test.each([bank, bears, castle].map((project) => [project.name, project]))("%s is completed alike", (_, project) => {
  const arcs = Object.fromEntries(Object.entries(project.arcs).map(([id, arc]) => [id, authoredPart(arc)]));
  expect(expectAlike({ ...project, arcs })).toContain('"origin":"planner"');
});

test("so do worlds that use every controller, and a translation", () => {
  for (let seed = 0; seed < 8; seed++) expect(expectAlike(randomInn(seed), seed)).toContain('"by":"routine"');
  expect(expectAlike(arabicFerry)).toMatch(/\p{sc=Arabic}/u);
});

test("and random graphs and conversations, whether or not they can be completed", () => {
  const projects = fc.oneof(randomGraph(true).map(projectFor), randomConversation.map(conversationFor));
  const accounts = fc.sample(projects, { seed: 19, numRuns: 150 }).map((project) => expectAlike(project));
  for (const status of ["complete", "impossible"]) expect(accounts.join()).toContain(`"status":"${status}"`);
});

test.each(["format-1", "format-2"])("a save of %s opens alike, in a story that has changed since", (format) => {
  const saved = readFileSync(`test/fixtures/${format}/bears.save.json`, "utf8");
  const playedBy = ({ loadProject, startGame, background: life }) =>
    run(startGame(loadProject(JSON.stringify(bears)), { saved, background: life }), 1, 0, 60);
  expect(playedBy(built)).toEqual(playedBy(source));
});

test("a damaged file is refused in the same words", () => {
  const text = JSON.stringify(bears, null, 1);
  for (let at = 1; at < text.length; at += 997)
    for (const damaged of [text.slice(0, at), text.slice(0, at) + text.slice(at).replace(/: "[^"]*"/, ": -1")]) {
      const refusal = outcomeOf(() => source.loadProject(damaged));
      expect(refusal).toHaveProperty("reason");
      expect(outcomeOf(() => built.loadProject(damaged))).toEqual(refusal);
    }
});
