import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { bookOf } from "../../../test/playing";
import { oneTown } from "../../engine/model/life-options";
import { viewingOf } from "../../engine/detail/observability";
import { compileWorld } from "../../engine/logic/compile";
import { LIMITS } from "../../engine/model/limits";
import { readProject } from "../../engine/model/read-project";
import { readSavedGame } from "../../engine/play/saved-game";
import { readReplay, writeReplay } from "../../engine/play/saved-replay";
import { saveGame } from "../../engine/play/saving";
import { background } from "../../engine/simulation/background";
import { frameOf, pointOf } from "../../engine/simulation/frame";
import { MOST_MOVES } from "../../engine/simulation/reel";
import { playedScript } from "../../engine/story/routes";
import { blackboardOf } from "./blackboard";
import { Run } from "./run";
import { runningTreeOf } from "./running-tree";

const read = (path: string) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
const sample = (name: string) => readProject(read(`public/examples/${name}.story.json`));
const bears = sample("bears");
const rovers = sample("rovers");
const villages = sample("villages");

/** `told` is "game", an arc, or nothing. */
function productionOf(project, told?: string) {
  const book = told === "game" ? bookOf(project) : undefined;
  const world = book?.world ?? compileWorld(project);
  const story = book ?? (told ? playedScript(world, told, project.arcs[told], {}) : { beats: [] });
  return {
    world,
    story,
    options: { ...viewingOf(project, world.space), background, life: oneTown(project), isEndless: true },
  };
}
const start = (project, told?: string) => Run.from(productionOf(project, told), { type: "start" });
const frameAt = (run: Run, time: number) => frameOf(run.reel.at(time));
const journalOf = (run: Run) => run.game.playthrough.board.journal.entries.map(({ time, text }) => `${time} ${text}`);
const observerAt = (position) => ({ observers: [{ position, heading: 0 }] });
const plateau = compileWorld(rovers).space.places.find(({ id }) => id === "plateau").centre;

function placesIn({ simulation }: Run) {
  const frame = frameOf(simulation);
  return Object.fromEntries(
    simulation.world.entities.flatMap(({ id, index, character }) => (character ? [[id, pointOf(frame, index)]] : [])),
  );
}

test("going back shows what was seen, with the observer where it was and the same interruption", () => {
  const run = start(rovers);
  const seen = [frameAt(run, 3000)];
  run.reel.at(4000);
  run.reel.watch(observerAt(plateau));
  seen.push(frameAt(run, 6000));
  run.reel.at(7000);
  run.reel.interrupt(run.simulation.world.entities[frameAt(run, 7000).running[0].cast[0]].id);
  seen.push(frameAt(run, 8000), frameAt(run, 15_000));
  expect(seen[1].levels).not.toEqual(seen[0].levels);
  for (const frame of [seen[2], seen[0], seen[3], seen[1]]) expect(frameAt(run, frame.time)).toEqual(frame);
  expect(run.viewing.observers[0].position).toEqual(plateau);
  run.reel.at(3000);
  expect(run.viewing.observers).toEqual(rovers.observers);
});

test("a move made in the past replaces those that came after it", () => {
  const run = start(rovers);
  run.reel.at(4000);
  run.reel.watch(observerAt(plateau));
  run.reel.at(9000);
  run.reel.at(2000);
  run.reel.watch(observerAt([-90, -90]));
  expect(run.reel.end).toBe(2000);
  run.reel.at(9000);
  expect(run.viewing.observers[0].position).toEqual([-90, -90]);
});

test("the log of moves is bounded, and its recent part is exact", () => {
  const run = start(bears);
  const count = MOST_MOVES * 1.2;
  for (let time = 1; time <= count; time++) {
    run.reel.at(time);
    run.reel.watch(observerAt([time, 0]));
  }
  expect(run.reel.moves.length).toBeLessThanOrEqual(MOST_MOVES);
  run.reel.at(count - 1001);
  expect(run.viewing.observers[0].position).toEqual([count - 1001, 0]);
  run.reel.at(101);
  expect(run.viewing.observers[0].position).toEqual([100, 0]);
});

test("a run that keeps running out of time comes to the same frame", () => {
  const whole = start(villages, "news");
  const pieces = start(villages, "news");
  let stops = 0;
  while (pieces.reel.at(1_800_000, () => true).time < 1_800_000) stops++;
  expect(stops).toBeGreaterThan(1);
  expect(frameOf(pieces.simulation)).toEqual(frameAt(whole, 1_800_000));
});

test.each([undefined, "news", "game"])("an edit moves nobody in the villages, told as: %s", (told) => {
  const run = start(villages, told);
  run.reel.at(1_800_000);
  const outline = [
    [900, 900],
    [920, 900],
    [920, 920],
    [900, 920],
  ];
  const [area] = Object.values(villages.areas);
  const grown = {
    ...villages,
    areas: { "a-new-field": { label: "a new field", kind: area.kind, outline }, ...villages.areas },
  };
  const carried = run.carriedInto(productionOf(grown, told));
  expect(carried.reel.at(0).time).toBe(1_800_000);
  expect(placesIn(carried)).toEqual(placesIn(run));
  const later = frameAt(carried, 1_900_000);
  carried.reel.at(1_850_000);
  expect(frameAt(carried, 1_900_000)).toEqual(later);
});

function playedBears() {
  const run = start(bears, "game");
  run.reel.at(1000);
  run.order({ type: "walk", to: [2, 2] });
  run.reel.at(12_000);
  run.order({ type: "act", arc: "catch" });
  run.reel.at(25_000);
  return run;
}

test("a game that goes back plays the player's orders again, until the player takes over", () => {
  const run = playedBears();
  const journal = journalOf(run);
  const frame = frameOf(run.simulation);
  expect(journal.join()).toContain("The visitor gives the beach ball to Bo");
  run.reel.at(500);
  expect(run.game.playthrough.upcoming).toHaveLength(2);
  expect(frameAt(run, 25_000)).toEqual(frame);
  expect(journalOf(run)).toEqual(journal);
  run.reel.at(5000);
  run.order({ type: "walk", to: [0, 0] });
  run.reel.at(20_000);
  expect(journalOf(run).join()).not.toContain("The visitor gives the beach ball to Bo");
});

test("a replay leads to its save, also after that has been loaded or the story edited", () => {
  const first = playedBears();
  const saved = readSavedGame(JSON.stringify(saveGame(first.game.playthrough)));
  expect(saved.inputs).toBeUndefined();
  const loaded = Run.from(productionOf(bears, "game"), { type: "saved", saved, replay: first.replay() });
  const renamed = { ...bears, name: "Other bears" };
  for (const [run, project, begins] of [
    [loaded, bears, 0],
    [first.carriedInto(productionOf(renamed, "game")), renamed, 25_000],
  ] as const) {
    run.order({ type: "walk", to: [-3, 1] });
    run.reel.at(40_000);
    const again = Run.from(productionOf(project, "game"), {
      type: "replay",
      replay: readReplay(writeReplay(run.replay())),
    });
    expect(again.reel.start).toBe(begins);
    again.reel.at(40_000);
    expect([journalOf(again), placesIn(again)]).toEqual([journalOf(run), placesIn(run)]);
  }
});

test("a save of format 1 is its own replay, and any other file says what it is not", () => {
  const old = read("test/fixtures/format-1/bears.save.json");
  expect(readReplay(old).inputs).toEqual(JSON.parse(old).inputs);
  expect(() => readReplay(JSON.stringify(saveGame(playedBears().game.playthrough)))).toThrow("This is a saved game");
  expect(() => readReplay("{}")).toThrow("This is not a replay");
  const inputs = Array.from({ length: LIMITS.replayOrders + 1 }, (_, time) => ({ type: "walk", to: [0, 0], time }));
  expect(() => readReplay(writeReplay({ seed: 0, inputs }))).toThrow(`${LIMITS.replayOrders}`);
});

test("the tree that is shown has the director's own statuses, and the beats that are being told", () => {
  const run = start(bears, "game");
  run.reel.at(12_000);
  const all = (node) => [node, ...node.children.flatMap(all)];
  const nodes = all(runningTreeOf(run.game));
  const statusOf = (name: string) => nodes.find((node) => node.name === name).status;
  expect(["catch//active", "catch/beats", "honey//active", ":state/honey/if"].map(statusOf)).toEqual([
    "success",
    "running",
    "failure",
    "failure",
  ]);
  const running = nodes.filter(({ part, status }) => part.sort === "event" && status === "running");
  expect(running.map(({ part }) => part.label)).toEqual(["The visitor gives the beach ball to Bo"]);
});

test("a fact that waits to be refined is marked as behind, until somebody looks", () => {
  const run = start({ ...rovers, arcs: {} }, "game");
  const charges = () => blackboardOf(run.game.playthrough).filter(({ text }) => /^Rover 1 has .* charge/.test(text));
  run.reel.at(9000);
  expect(charges()).toMatchObject([{ isBehind: true }]);
  run.reel.watch(observerAt(plateau));
  run.reel.at(12_000);
  expect(charges()).toMatchObject([{ isBehind: false }]);
});
