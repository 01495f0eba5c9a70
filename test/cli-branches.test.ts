// @module-tag slow
/** The built command line on stories that branch, so `npm run build` comes first. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { choicesInARow, END, storyOf } from "./story-graphs.js";

const folder = mkdtempSync(join(tmpdir(), "beatwright-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, json) {
  writeFileSync(join(folder, name), JSON.stringify(json));
  return join(folder, name);
}
const run = (...args) => spawnSync(process.execPath, ["dist/cli/main.js", ...args], { encoding: "utf8" });
const told = (...args) =>
  JSON.parse(run("complete", ...args, "--json").stdout).beats.flatMap((events) => events.map(({ event }) => event));
const three = file("three.json", choicesInARow(3));

test("complete follows the default route or the choices given, with an insertion only where it is needed", () => {
  expect(told(three)).toEqual(["yes0", "yes1", "yes2", "gate"]);
  expect(told(three, "--choose", "no 2")).toEqual(["yes0", "no1", "yes2", "fetch", "gate"]);
  expect(told(three, "--through", "no2")).toEqual(expect.arrayContaining(["no2", "gate"]));
  const { status, stderr } = run("complete", three, "--choose", "Maybe");
  expect(status).toBe(2);
  expect(stderr).toMatch(/not offered "Maybe".*"Yes 1", "No 1"/);
});

test("routes gives the shortest route to each beat and option, and says what none reaches", () => {
  const json = choicesInARow(2);
  json.arcs.main.beats.push({ id: "late", cards: [{ id: "late-card", event: "fetch", cast: { actor: "ann" } }] });
  const path = file("late.json", json);
  const { beats } = JSON.parse(run("routes", path, "--json").stdout);
  expect(beats.find(({ beat }) => beat === "no1")).toMatchObject({ reach: "reached", route: { length: 4 } });
  expect(beats.at(-1)).toMatchObject({ beat: "late", reach: "unreached", route: [] });
  expect(run("routes", path).stdout).toMatch(/ending “Through”: reached by way of “\w+ 1” and “\w+ 2”/);
});

test("a dead end fails the check and stops an export, unless that is asked for with its gaps", () => {
  const path = file("dead.json", choicesInARow(12, { isDeadEnd: true }));
  const checked = run("check", path);
  expect(checked.status).toBe(1);
  expect(checked.stdout).toMatch(/error: .*“No 1” and “No 12”/);
  const output = join(folder, "dead.ink");
  expect(run("export", path, "--to", "ink", "-o", output).status).toBe(1);
  expect(existsSync(output)).toBe(false);
  expect(run("export", path, "--to", "ink", "-o", output, "--unfinished").status).toBe(0);
  expect(readFileSync(output, "utf8")).toContain("No 12");
});

test("what is undecided exits 3, from the check and from an export", () => {
  const exits = [
    { to: "row0", choice: "Again" },
    { to: "last", choice: "Stop" },
  ];
  const path = file(
    "undecided.json",
    storyOf(
      { grow: [[], ["size += 2"]], fit: [["size % 2 = 0"], []] },
      [{ event: "grow", exits }, { id: "last", event: "fit" }, END],
      { values: { size: {} } },
    ),
  );
  const { status, stdout } = run("check", path, "--json");
  expect([status, JSON.parse(stdout).undecided > 0]).toEqual([3, true]);
  expect(run("export", path, "--to", "twee", "-o", join(folder, "undecided.twee")).status).toBe(3);
});
