// @module-tag slow
/** Runs the built command line, so `npm run build` comes first. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { COURIERS, couriersProblem } from "./couriers";
import { heist } from "./worlds";

const MAIN = resolve("dist/cli/main.js");
const FILES = {
  "p.json": JSON.stringify({ ...heist, arcs: { main: { label: "Main", order: 1, beats: [] } } }),
  "a.outline": "unlock(robber, door)\n",
  "fr.csv": "id,translation (French)\nrecover-1,Parties ?\n",
  "d.pddl": fs.readFileSync("test/heist-domain.pddl", "utf8"),
  "q.pddl": fs.readFileSync("test/heist-problem.pddl", "utf8"),
};

let folder;
const at = (name) => join(folder, name);
const read = (name) => fs.readFileSync(at(name), "utf8");
const listing = () => fs.readdirSync(folder).sort();
const run = (line, options = {}) =>
  spawnSync(process.execPath, [MAIN, ...line.split(" ")], { cwd: folder, encoding: "utf8", ...options });
/** With room for only so many bytes in any file, as on a disk that fills up. */
const runCramped = (line, blocks) =>
  spawnSync("sh", ["-c", `ulimit -f ${blocks}; exec "$0" "$1" ${line}`, process.execPath, MAIN], {
    cwd: folder,
    encoding: "utf8",
  });
const refusal = (words) => ({ status: 2, stderr: expect.stringMatching(new RegExp(`^beatwright: .*${words}.*\n$`)) });

beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), "beatwright-"));
  for (const [name, text] of Object.entries(FILES)) fs.writeFileSync(at(name), text);
});
afterEach(() => fs.rmSync(folder, { recursive: true }));

test.each([
  "complete p.json -o p.json",
  "complete p.json --outline a.outline -o ./a.outline",
  "export p.json --to outline -o hard.json",
  "export hard.json --to ink -o p.json",
  "export p.json --to pddl -o out",
  "translate example:bears fr.csv -o fr.csv",
  "import d.pddl q.pddl -o d.pddl",
  "import d.pddl q.pddl -o out/../q.pddl",
])("an input is never replaced by something else: %s", (line) => {
  fs.mkdirSync(at("out"));
  fs.linkSync(at("p.json"), at("hard.json"));
  fs.linkSync(at("p.json"), at("out/problem.pddl"));
  expect(run(line)).toMatchObject(refusal("would replace the input"));
  for (const [name, text] of Object.entries(FILES)) expect(read(name)).toBe(text);
  expect(fs.readdirSync(at("out"))).toEqual(["problem.pddl"]);
});

test("another project is replaced only by a project, and any other file by anything", () => {
  expect(run("export example:bears --to csv -o p.json")).toMatchObject(refusal("This is a project"));
  expect(read("p.json")).toBe(FILES["p.json"]);
  expect(run("import d.pddl q.pddl -o p.json").status).toBe(0);
  expect(run("complete p.json -o a.outline").status).toBe(0);
  expect(read("a.outline")).toContain("force-to-press");
});

test("a command that writes a project may write onto the project that it read", () => {
  fs.copyFileSync("public/examples/bears.story.json", at("p.json"));
  expect(run("translate p.json fr.csv -o p.json").status).toBe(0);
  expect(read("p.json")).toContain("Parties ?");
});

test("an output that cannot be written is refused before the work, which here would end undecided", () => {
  fs.chmodSync(at("a.outline"), 0o444);
  const complete = (output) => run(`complete example:bank --time-limit 0 -o ${output}`);
  expect(complete("a.outline")).toMatchObject(refusal("read-only"));
  expect(read("a.outline")).toBe(FILES["a.outline"]);
  expect(complete("nowhere/a")).toMatchObject(refusal("no such file or folder"));
  expect(complete(".")).toMatchObject(refusal("a folder"));
  expect(run("export p.json --to pddl -o fr.csv")).toMatchObject(refusal("a file, not a folder"));
});

describe.skipIf(process.platform === "win32")("with links, modes and signals", () => {
  test("links are followed as the system follows them, and a file keeps its mode", () => {
    fs.mkdirSync(at("deep/er"), { recursive: true });
    fs.symlinkSync("p.json", at("soft.json"));
    fs.symlinkSync("deep/er", at("door"));
    fs.symlinkSync("deep/new", at("dangling"));
    fs.writeFileSync(at("deep/p.json"), "old");
    fs.chmodSync(at("deep/p.json"), 0o660);
    expect(run("complete p.json -o soft.json")).toMatchObject(refusal("would replace the input"));
    for (const output of ["door/../p.json", "dangling"])
      expect(run(`complete p.json --outline a.outline -o ${output}`).status).toBe(0);
    expect(read("p.json")).toBe(FILES["p.json"]);
    expect([read("deep/p.json"), read("deep/new")]).toEqual(Array(2).fill(expect.stringContaining("unlock(")));
    expect(fs.statSync(at("deep/p.json")).mode & 0o777).toBe(0o660);
  });

  test("a disk that fills up is reported, and leaves the old files and no draft", () => {
    fs.mkdirSync(at("out"));
    fs.writeFileSync(at("out/domain.pddl"), "old");
    expect(runCramped("export example:bank --to pddl -o out", 1).stderr).toContain("larger than the system allows");
    expect([fs.readdirSync(at("out")), read("out/domain.pddl")]).toEqual([["domain.pddl"], "old"]);
    expect(runCramped("--help > cut", 1)).toMatchObject(refusal("standard output"));
  });

  test("standard output is not added to an input, and -o /dev/stdout adds to what is there", () => {
    expect(runCramped("complete p.json >> p.json", "unlimited")).toMatchObject(refusal("which is an input"));
    expect(read("p.json")).toBe(FILES["p.json"]);
    expect(runCramped("complete p.json --outline a.outline -o /dev/stdout >> fr.csv", "unlimited").status).toBe(0);
    expect(read("fr.csv")).toMatch(/^id,[^]*unlock\(/);
  });

  test.each(["SIGINT", "SIGTERM"])("%s while a file is being written leaves no draft", (signal) => {
    // The signal is sent as soon as the draft is there, and the write never ends.
    const hook = `import fs from "node:fs";
      fs.writeFile = () => [process.kill(process.pid, "${signal}"), setInterval(() => {}, 1000)];
      (await import("node:module")).syncBuiltinESMExports();`;
    const before = listing();
    const env = { ...process.env, NODE_OPTIONS: `--import data:text/javascript,${encodeURIComponent(hook)}` };
    expect(run("import d.pddl q.pddl -o p.json", { env }).signal).toBe(signal);
    expect([listing(), read("p.json")]).toEqual([before, FILES["p.json"]]);
  });
});

test
  .skipIf(!fs.existsSync("/dev/full"))
  .each([
    "--version",
    "studio --no-open --port 0",
    "check p.json",
    "complete p.json --outline a.outline",
    "simulate p.json --seconds 1 --json",
    "playtest p.json --runs 1",
    "plan d.pddl q.pddl",
    "refine 0.pddl 1.pddl 2.pddl 3.pddl",
    "run p.json",
  ])("a full disk on standard output exits 2: %s", (line) => {
  const history = "walk(c1, s0, s1)";
  [COURIERS[0], COURIERS[2], couriersProblem(3, [1]), history].forEach((text, i) =>
    fs.writeFileSync(at(`${i}.pddl`), text),
  );
  const full = fs.openSync("/dev/full", "w");
  const { status, stderr } = run(line, { stdio: ["pipe", full, "pipe"], input: '{"method": "status"}\n' });
  fs.closeSync(full);
  expect([status, stderr]).toEqual([2, expect.stringContaining("standard output: The disk is full.")]);
});

test("a reader that has gone is no fault, and does not change the answer", async () => {
  fs.writeFileSync(at("broken.json"), JSON.stringify({ ...heist, flags: ["nope"] }));
  for (const [line, status] of [
    ["complete p.json --outline a.outline", 0],
    ["check broken.json", 1],
  ]) {
    const child = spawn(process.execPath, [MAIN, ...line.split(" ")], { cwd: folder });
    child.stdout.destroy();
    const [said, [code]] = await Promise.all([child.stderr.toArray(), once(child, "exit")]);
    expect([code, said]).toEqual([status, []]);
  }
});

test("the studio's server answers only to its own names", async () => {
  const server = spawn(process.execPath, [MAIN, "--no-open", "--port", "0"]);
  try {
    const address = new URL(String((await once(server.stdout, "data"))[0]));
    const statusFor = async (name) =>
      (await once(get(address, { headers: { host: `${name}:${address.port}` } }), "response"))[0].resume().statusCode;
    const names = ["127.0.0.1", "LocalHost", "other.example", "localhost.example", "127.0.0.1.example"];
    expect(await Promise.all(names.map(statusFor))).toEqual([200, 200, 403, 403, 403]);
  } finally {
    server.kill();
  }
});
