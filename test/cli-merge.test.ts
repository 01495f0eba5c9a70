/** The built command line as git's merge driver, set up by the two lines in the manual. */
import { execSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { readProject } from "../src/engine/model/read-project";
import { writeProject } from "../src/engine/model/write-project";
import { bank, bankText } from "./worlds";

const PROGRAM = resolve("dist/cli/main.js");
const FILE = "bank.story.json";
let folder;

const shell = (line) => execSync(line, { cwd: folder, stdio: "pipe" });
const run = (program, ...args) => spawnSync(program, args, { cwd: folder, encoding: "utf8" });
const beatwright = (...args) => run(process.execPath, PROGRAM, ...args);
const textOf = (name) => readFileSync(join(folder, name), "utf8");
function put(name, edit) {
  const project = structuredClone(bank);
  edit(project);
  writeFileSync(join(folder, name), writeProject(project));
}
const addDraft =
  (id) =>
  ({ arcs }) =>
    arcs.heist.beats.push({ id: `beat-${id}`, cards: [{ id, cast: {}, text: id }] });
const callBoss =
  (label) =>
  ({ objects }) =>
    (objects.boss.label = label);

function mergeInGit(ours, theirs) {
  const manual = readFileSync("docs/saving.md", "utf8");
  const lines = manual.split("\n").filter((line) => /^(git config merge|echo .*merge=)/.test(line));
  expect(lines).toHaveLength(2);
  shell("git init -q -b ours && git config user.name Test && git config user.email test@example.com");
  for (const line of lines) shell(line.replace("npx beatwright", `node ${PROGRAM}`));
  for (const [edit, then] of [
    [() => undefined, "git checkout -qb theirs"],
    [theirs, "git checkout -q ours"],
    [ours, "git status"],
  ]) {
    put(FILE, edit);
    shell(`git add -A && git commit -qm Edit && ${then}`);
  }
  return run("git", "merge", "theirs", "-m", "Merge");
}

beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), "beatwright-"))));
afterEach(() => rmSync(folder, { recursive: true }));

describe("merge", { tags: ["slow"] }, () => {
  test("lets git merge two drafts that were added to one arc", () => {
    expect(mergeInGit(addDraft("mine"), addDraft("yours")).status).toBe(0);
    const { beats } = readProject(textOf(FILE)).arcs.heist;
    expect(
      beats
        .slice(-2)
        .map(({ cards }) => cards[0].text)
        .sort(),
    ).toEqual(["mine", "yours"]);
  });

  test("stops git at a conflict, and leaves a project that opens and that check fails", () => {
    const { status, stdout } = mergeInGit(callBoss("Vera"), callBoss("Mr Big"));
    expect([status, stdout]).toEqual([
      1,
      expect.stringContaining('conflict: Vera (object): both sides changed its "label".'),
    ]);
    expect(Object.values(readProject(textOf(FILE)).conflicts)).toMatchObject([{ theirs: "Mr Big" }]);
    expect(beatwright("check", FILE)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("A merge is not settled"),
    });
  });

  test("tells of an error that only the two edits together make", () => {
    const addCard = ({ arcs }) =>
      arcs.heist.beats.push({ id: "more", cards: [{ id: "nod", event: "nod", cast: { b: "boss" } }] });
    const nod =
      (...ids) =>
      ({ events }) =>
        (events.nod = { label: "Nod", roles: ids.map((id) => ({ id })) });
    put("base", nod("a", "b"));
    put("ours", nod("a"));
    put("theirs", (project) => [nod("a", "b")(project), addCard(project)]);
    expect(beatwright("merge", "base", "ours", "theirs").stderr).toMatch(
      /Neither side had this error, at arcs.heist.beats\[12\].*"b"/,
    );
  });

  test("writes elsewhere with -o, takes an empty base, and leaves ours alone if an input is bad", () => {
    put("ours", addDraft("mine"));
    const ours = textOf("ours");
    writeFileSync(join(folder, "empty"), "");
    writeFileSync(join(folder, "theirs"), bankText);
    writeFileSync(join(folder, "cut"), bankText.slice(0, 900));
    const answer = beatwright("merge", "empty", "ours", "theirs", "-o", "out", "--json");
    expect([JSON.parse(answer.stdout), textOf("out")]).toEqual([{ status: "merged", conflicts: [], notes: [] }, ours]);
    expect(beatwright("merge", "theirs", "ours", "cut")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/cut, line \d+.*cut short/),
    });
    expect(textOf("ours")).toBe(ours);
  });
});
