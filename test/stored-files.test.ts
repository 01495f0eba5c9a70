/** What users have stored keeps opening: from an earlier format, damaged, or merged in git. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadProject, startGame } from "../src/engine";
import { checkProject } from "../src/engine/checks/check";
import { differences } from "../src/engine/editing/differences";
import { compileWorld } from "../src/engine/logic/compile";
import { withAllIds } from "../src/engine/model/all-ids";
import { migrated } from "../src/engine/model/migrate";
import { readProject } from "../src/engine/model/read-project";
import { PROJECT_FORMAT } from "../src/engine/model/check-project";
import { writeProject } from "../src/engine/model/write-project";
import { GAME_FORMAT } from "../src/engine/play/saved-game";
import { salvageProject } from "../src/formats/salvage";
import { expired } from "../src/workers/database/rotation";
import { bank, bankText } from "./worlds";

const fixture = (version, name) => readFileSync(`test/fixtures/format-${version}/${name}`, "utf8");
const upTo = (last) => Array.from({ length: last }, (_, i) => i + 1);
function edited(project, ...edits) {
  const copy = structuredClone(project);
  for (const edit of edits) edit(copy);
  return copy;
}

describe("the frozen files", () => {
  test.each(upTo(PROJECT_FORMAT.version))("projects of format %i open whole", (version) => {
    const names = readdirSync(`test/fixtures/format-${version}`).filter((name) => name.endsWith(".story.json"));
    expect(names).toContain("bears.story.json");
    for (const text of names.map((name) => fixture(version, name))) {
      const project = readProject(text);
      expect(checkProject(project, compileWorld(project))).toEqual([]);
      const written = JSON.parse(writeProject(project));
      const stored = migrated(JSON.parse(text), PROJECT_FORMAT);
      expect(written).toMatchObject(stored);
      expect(written).toEqual(withAllIds(stored));
    }
  });

  test.each(upTo(GAME_FORMAT.version))("a game of format %i, saved in a repair, plays on to its ending", (version) => {
    const game = startGame(loadProject(fixture(1, "bears.story.json")), { saved: fixture(version, "bears.save.json") });
    const told = [];
    while (game.status().type === "playing" && game.status().time < 900)
      for (const { type, id, text } of game.step(0.5))
        if (type === "action") game.report(id, true);
        else told.push(text);
    expect(told).toContainEqual(expect.stringMatching(/^Bo buys/));
    expect(game.status()).toMatchObject({ ending: "friends" });
  });

  test.each([PROJECT_FORMAT, GAME_FORMAT])("every earlier format of a $noun has a step", ({ version, steps }) => {
    expect(Object.keys(steps).map(Number)).toEqual(upTo(version - 1));
  });

  test("steps run in turn from the file's own version, and a newer file is refused", () => {
    const step = (name) => (json) => ({ ...json, ran: [...json.ran, name] });
    const format = { noun: "thing", version: 3, steps: { 1: step("one"), 2: step("two") } };
    expect(upTo(3).map((version) => migrated({ version, ran: [] }, format))).toEqual(
      [["one", "two"], ["two"], []].map((ran) => ({ version: 3, ran })),
    );
    expect(() => migrated({ version: 4 }, format)).toThrow("This thing was saved by a newer Beatwright, in format 4");
  });
});

describe("a damaged project", () => {
  function open(text) {
    try {
      readProject(text);
    } catch (fault) {
      const { project, notes } = salvageProject(text, fault);
      return {
        notes: notes.join("\n"),
        lost: differences(bank, project).map(({ change, label }) => `${change} ${label}`),
      };
    }
    throw new Error("It is not damaged.");
  }
  const label = '      "label": "the boss",\n';

  test.each([
    ["a lost comma", bankText.replace('"version": 2,', '"version": 2'), [], "Expected a comma"],
    ["a lost brace", bankText.replace(/("boss": \{[^]*?\n) {4}\},\n/, "$1"), [], "objects.boss is not sound JSON"],
    [
      "a merge conflict",
      bankText.replace(label, `<<<<<<< ours\n${label}=======\n      "label": "x",\n>>>>>>> theirs\n`),
      [],
      "unfinished merge",
    ],
    [
      "a wrong type",
      writeProject(edited(bank, (p) => (p.objects.boss.position = [1, "2"]))),
      ["changed the boss"],
      "Left out objects.boss.position",
    ],
    [
      "a lost kind",
      writeProject(edited(bank, (p) => delete p.objects.boss.kind)),
      ["removed the boss"],
      "It has no kind",
    ],
    ["a lost label", bankText.replace(label, ""), ["changed boss"], "objects.boss.label was missing"],
    [
      "a doubled id",
      writeProject(edited(bank, (p) => (p.arcs.heist.beats[1].cards[0].id = "card-1"))),
      ["changed The double cross"],
      "another id",
    ],
    [
      "one line, and a bad name",
      JSON.stringify(bank).replace('"objects":{', '"objects":{"__proto__":{},'),
      [],
      "Left out objects.__proto__",
    ],
  ])("with %s loses only that", (_, text, lost, note) =>
    expect(open(text)).toEqual({ lost, notes: expect.stringContaining(note) }),
  );

  test("that is cut short keeps all that comes before the cut", () => {
    const { lost, notes } = open(bankText.slice(0, bankText.indexOf('"way-in": {') + 40));
    expect(notes).toContain("cut short");
    expect(lost.filter((each) => !each.startsWith("removed"))).toEqual(["changed The bank", "changed Your way in"]);
    expect(lost).toHaveLength(2 + Object.keys(bank.endings).length);
  });

  test("from a newer version is still refused", () => {
    expect(() => open(bankText.replace('"version": 2,', '"version": 3'))).toThrow("newer Beatwright");
  });
});

test("two people who edit different arcs or objects merge cleanly in git", { tags: ["slow"] }, () => {
  const folder = mkdtempSync(join(tmpdir(), "beatwright-"));
  const EDITS = {
    objects: [
      (row) => (row.label += "!"),
      (row) => (row.position = [1, 2]),
      (row) => (row.viewLevel = 2),
      (row) => (row.facts = ["new"]),
    ],
    arcs: [
      (row) => (row.label += "!"),
      (row) => row.beats.push({ id: "more", cards: [{ id: "draft", text: "More.", cast: {} }] }),
      (row) => row.beats.shift(),
      (row) => (row.trigger = "alarm"),
    ],
  };
  // Neighbours in the file are the hardest case.
  const pair = fc.tuple(fc.constantFrom("objects", "arcs"), fc.nat(), fc.nat(3), fc.nat(3));
  const merges = ([table, at, ...sorts]) => {
    const ids = Object.keys(bank[table]);
    const edits = sorts.map((sort, i) => (project) => EDITS[table][sort](project[table][ids[(at + i) % ids.length]]));
    const paths = [[edits[0]], [], [edits[1]]].map((some, i) => {
      writeFileSync(join(folder, `${i}`), writeProject(edited(bank, ...some)));
      return join(folder, `${i}`);
    });
    const { status, stdout } = spawnSync("git", ["merge-file", "-p", ...paths], { encoding: "utf8" });
    expect([status, stdout === writeProject(edited(bank, ...edits))]).toEqual([0, true]);
  };
  fc.assert(fc.property(pair, merges), { seed: 1, numRuns: 60 });
  rmSync(folder, { recursive: true });
});

test("differences name the card and the line that changed", () => {
  const after = edited(bank, ({ arcs: { heist } }) => {
    heist.beats[9].cards[0].lines[1].text = "Traitor!";
    heist.beats.splice(2, 1);
  });
  expect(differences(bank, after)).toEqual([
    {
      noun: "arc",
      label: "The double cross",
      change: "changed",
      details: [
        { place: "beat 9 › card 1 › line 2 › text", before: "“We had a deal!”", after: "“Traitor!”" },
        { place: "beat 3", before: "Unlock door, Put on a mask" },
      ],
    },
  ]);
});

test("two years of snapshots thin out to days and weeks, and named versions stay", () => {
  const HOUR = 3_600_000;
  const named = { savedAt: 0, name: "First draft", bytes: 1 };
  let kept = [named];
  for (let hour = 1; hour <= 730 * 24; hour += 3) {
    kept.unshift({ savedAt: hour * HOUR, bytes: 1000 });
    const gone = expired(kept);
    kept = kept.filter((each) => !gone.includes(each));
  }
  const ages = kept.slice(0, -1).map(({ savedAt }) => (kept[0].savedAt - savedAt) / HOUR / 24);
  expect([kept.at(-1), kept.length < 80, ages[11] < 2, ages.at(-1) > 340]).toEqual([named, true, true, true]);
  expect(new Set(ages.filter((age) => age < 13).map(Math.floor)).size).toBe(13);
  expect(expired([3, 2, 1].map((savedAt) => ({ savedAt, bytes: 45e6 })))).toMatchObject([{ savedAt: 1 }]);
});
