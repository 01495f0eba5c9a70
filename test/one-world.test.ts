/** Properties of random worlds that use every controller at once. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { viewingOf } from "../src/engine/detail/observability";
import { analyse } from "../src/engine/interaction/analysis";
import { playbookOf } from "../src/engine/interaction/playbook";
import { castOf } from "../src/engine/logic/script";
import { oneTown } from "../src/engine/model/life-options";
import { compileWorld } from "../src/engine/logic/compile";
import { playedArcs } from "../src/engine/model/arcs";
import { Bot } from "../src/engine/play/bots";
import { playtest } from "../src/engine/play/playtest";
import { Playthrough } from "../src/engine/play/playthrough";
import { readSavedGame } from "../src/engine/play/saved-game";
import { restoreGame, saveGame } from "../src/engine/play/saving";
import { background } from "../src/engine/simulation/background";
import { frameOf } from "../src/engine/simulation/frame";
import { possibilitiesIn } from "../src/engine/story/interactions";
import { withGapsFilled } from "../src/engine/story/ready";
import { host, meddle, play, randomInn, run } from "./inns";

const SECONDS = 150;
const forSeeds = (check, numRuns = 20) =>
  fc.assert(fc.property(fc.nat(1e6), check), { seed: 19, numRuns, endOnFailure: true });

test("the random worlds give every controller work", () => {
  const chosen = new Set();
  const types = new Set();
  for (let seed = 0; seed < 6; seed++) {
    const happened = run(host(randomInn(seed)), seed, 0, SECONDS).flatMap((second) => second.happened);
    // Only a goal makes anybody light a lamp, and what an agent does is an action.
    for (const { type, by, event } of happened) {
      types.add(type);
      if (by ?? event === "light") chosen.add(by ?? "goals");
    }
  }
  expect([...chosen].sort()).toEqual(["crowd", "goals", "player", "routine", "story"]);
  expect([...types]).toEqual(expect.arrayContaining(["action", "event", "player", "repair"]));
});

test("saving and restoring at any moment changes no later happening", { tags: ["slow"] }, () => {
  forSeeds((seed) => {
    const project = randomInn(seed);
    const moment = seed % (SECONDS - 40);
    const game = host(project, { seed });
    run(game, seed, 0, moment);
    meddle(game, seed + 1, moment);
    play(game, (seed % 997) / 1000 + 0.001, (seed % 997) / 1000 + 0.001);
    game.step(0);
    const loaded = host(project, { saved: game.save() });
    // A restored game tells again of what is under way.
    loaded.step(0);
    expect(run(loaded, seed, moment, SECONDS)).toEqual(run(game, seed, moment, SECONDS));
    expect(JSON.parse(loaded.save())).toEqual(JSON.parse(game.save()));
  });
});

test("the size of the steps changes nothing", { tags: ["slow"] }, () => {
  forSeeds((seed) => {
    const project = randomInn(seed);
    const runWith = (steps) => {
      const game = host(project, { seed });
      game.listen(["thirst", "at", "dark", "logs"]);
      return run(game, seed, 0, SECONDS, steps);
    };
    const whole = runWith([1]);
    expect(runWith(Array(60).fill(1 / 60))).toEqual(whole);
    expect(runWith([0.001, 0.7, 0, 0.299])).toEqual(whole);
  });
});

test("the facts and the things agree on where everybody is", { tags: ["slow"] }, () => {
  forSeeds((seed) => {
    const game = host(randomInn(seed), { seed });
    for (let second = 0; second < SECONDS; second++)
      for (const { id, area, holder } of run(game, seed, second, second + 1)[0].things)
        if (area && !holder) expect(game.holds(`at(${id}, ${area})`), `${id} at ${second}`).toBe(true);
  });
});

function staged(source, seed) {
  const world = compileWorld(source);
  const { project } = withGapsFilled(source, world, playedArcs(source));
  const options = { ...viewingOf(project, world.space), background, life: oneTown(project), seed };
  return { book: playbookOf(project, world), options };
}

test("saving and restoring at any moment changes no later frame", { tags: ["slow"] }, () => {
  forSeeds((seed) => {
    const { book, options } = staged(randomInn(seed), seed);
    const games = [new Playthrough(book, options)];
    const bot = new Bot(seed, seed);
    const moment = seed % 60_000;
    for (let time = 0; time < moment + 60_000; time += 250) {
      if (time >= moment && games.length === 1)
        games.push(restoreGame(book, readSavedGame(JSON.stringify(saveGame(games[0]))), options).game);
      const order = time % 3000 === 0 ? bot.turn(games[0]) : undefined;
      for (const game of games) {
        if (order) game.send(order);
        game.advanceTo(time + 250);
      }
      const [frame, other = frame] = games.map(({ simulation }) => frameOf(simulation));
      expect(other, `at ${time}`).toEqual(frame);
    }
  });
});

test("nobody who is in view ever jumps", { tags: ["slow"] }, () => {
  forSeeds((seed) => {
    const { book, options } = staged(randomInn(seed), seed);
    const game = new Playthrough(book, { ...options, detail: "full" });
    const { bodies } = game.simulation.running;
    const people = book.world.entities.filter(({ character }) => character);
    const bot = new Bot(seed, seed);
    for (let time = 0; time < 90_000; time += 100) {
      const before = people.map(({ index }) => bodies.positionOf(index));
      const order = time % 3000 === 0 ? bot.turn(game) : undefined;
      if (order) game.send(order);
      game.advanceTo(time + 100);
      for (const [i, { index, id }] of people.entries()) {
        const [x, z] = bodies.positionOf(index);
        expect(Math.hypot(x - before[i][0], z - before[i][1]), `${id} at ${time}`).toBeLessThan(1.5);
      }
    }
  });
});

test("no playtest gets stuck, though routines begin arcs that interrupt", { tags: ["slow"] }, () => {
  const isNeverStuck = (seed) => {
    expect(playtest(staged(randomInn(seed), seed).book, 10, seed).stuckRuns).toEqual([]);
  };
  // An arc begins while the player is on the way to a deed, and in the other, just as a deed is judged.
  expect(playtest(staged(randomInn(4), 0).book, 10).stuckRuns).toEqual([]);
  isNeverStuck(87);
  forSeeds(isNeverStuck, 10);
});

test("what analysis predicts for an interaction is what play does", { tags: ["slow"] }, () => {
  const seen = { refused: 0, repaired: 0, harmless: 0 };
  forSeeds((seed) => {
    const source = randomInn(seed);
    // The story waits at its first beat, so that the deed meets it in a state that the analysis has tried.
    const wait = { id: "wait", cards: [], exits: [{ to: source.arcs.main.beats[0].id, choice: "Begin" }] };
    const main = { ...source.arcs.main, beats: [wait, ...source.arcs.main.beats] };
    const { book, options } = staged({ ...source, arcs: { main } }, seed);
    const conflicts = analyse(book)[0].conflicts.filter(({ beats }) => beats.includes("wait"));
    for (const deed of possibilitiesIn(book.world, book.world.start)) {
      const cast = castOf(book.world, deed);
      const game = new Playthrough(book, options);
      game.send({ type: "interact", interaction: deed.operator.id, cast });
      game.advanceTo(30_000);
      const entry = game.board.journal.entries.find(({ type }) => type === "refusal" || type === "player");
      // Whoever it was aimed at has gone about their day.
      if (entry.type === "refusal" && !entry.speaker) continue;
      const fitting = conflicts.filter(
        (each) =>
          each.interaction === deed.operator.id && Object.entries(each.cast).every(([role, id]) => cast[role] === id),
      );
      const did = entry.type === "refusal" ? "refused" : game.board.repairCounts.size > 0 ? "repaired" : "harmless";
      const predicted = fitting.map(({ refusal }) => (refusal ? "refused" : "repaired"));
      // A conflict lists only the participants that all its cases share, so it may fit a harmless deed too.
      const isExact = fitting.some((each) => Object.keys(each.cast).length === Object.keys(cast).length);
      expect(isExact ? predicted : [...predicted, "harmless"], entry.text).toContain(did);
      expect(game.standing.type).toBe("playing");
      seen[did]++;
    }
  });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(0);
});
