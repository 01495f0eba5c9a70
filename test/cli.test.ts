// @module-tag slow
/** Runs the built command line, so `npm run build` comes first. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { COURIERS, couriersProblem } from "./couriers";
import { frontier, heist, projectOf } from "./worlds";

const folder = mkdtempSync(join(tmpdir(), "beatwright-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, contents) {
  writeFileSync(join(folder, name), typeof contents === "string" ? contents : JSON.stringify(contents));
  return join(folder, name);
}
const run = (...args) => spawnSync(process.execPath, ["dist/cli/main.js", ...args], { encoding: "utf8" });
const project = file("heist.story.json", heist);

test("complete answers in JSON, with the origin of each event", () => {
  const outline = file("a.outline", "\uFEFFUNLOCK( robber,door )\r\n\r\nforce(robber, ?, ?) # the end\r\n");
  const { status, stdout } = run("complete", project, "--outline", outline, "--json");
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    status: "complete",
    beats: [
      [{ event: "demand-key", participants: ["robber", "guard"], origin: "planner" }],
      [{ event: "unlock", participants: ["robber", "door"], origin: "author" }],
      [{ event: "force", participants: ["robber", "guard", "door"], origin: "author" }],
    ],
    stats: { ms: expect.any(Number) },
  });
});

test("a printed outline reads back as a story that needs nothing more", { tags: ["slow"] }, () => {
  const output = join(folder, "heist.outline");
  expect(run("complete", "example:bank", "-o", output).status).toBe(0);
  expect(run("complete", "example:bank", "--outline", output).stdout).toBe(
    readFileSync(output, "utf8").replaceAll("  # added", ""),
  );
});

test("an impossible story exits 1, and a time limit exits 3", () => {
  const impossible = run(
    "complete",
    project,
    "--outline",
    file("b.outline", "knock-out(robber, guard)\nforce(robber, ?, ?)"),
    "--json",
  );
  expect([impossible.status, JSON.parse(impossible.stdout).status]).toEqual([1, "impossible"]);
  const undecided = run("complete", "example:bank", "--time-limit", "0", "--json");
  expect([undecided.status, JSON.parse(undecided.stdout).status]).toEqual([3, "undecided"]);
});

test("check passes on warnings and fails on errors", () => {
  expect(run("check", "example:bank")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("warning: arcs.ending.beats[0].cards[0]"),
  });
  const broken = run("check", file("broken.json", { ...heist, flags: ["nope"] }), "--json");
  expect([broken.status, JSON.parse(broken.stdout).problems[0].place]).toEqual([1, "flags[0]"]);
});

test("check notes the approximate facts that an arc reads, and passes even when it is strict", () => {
  const facts = { dark: { sentence: "the power is off", lasts: 90 } };
  const beats = [{ id: "b", cards: [{ id: "c", cast: {}, text: "The lights come on." }] }];
  const arcs = { light: { label: "Light", order: 1, trigger: "not dark", beats } };
  const path = file("dark.json", projectOf({ facts, flags: ["dark"], arcs }));
  expect(run("check", path, "--strict")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/:1:\d+: note: arcs.light: It reads “the power is off”.*\n0 errors, 0 warnings/),
  });
  expect(JSON.parse(run("check", path, "--json").stdout)).toMatchObject({
    problems: [],
    notes: [{ place: "arcs.light" }],
  });
});

test(
  "simulate tells the same story at every level of detail, and only as far as the time allows",
  { tags: ["slow"] },
  () => {
    const play = (...args) => JSON.parse(run("simulate", "example:bank", "--json", ...args).stdout);
    const [full, lowest, far] = [
      ["--detail", "full"],
      ["--detail", "lowest"],
      ["--observer", "-11,11"],
    ].map((args) => play("--seconds", "900", ...args));
    expect(full.facts).toContain("gone(lookout)");
    for (const other of [lowest, far]) expect([other.story, other.facts]).toEqual([full.story, full.facts]);
    expect(far.stats.performed).toBeLessThan(full.stats.performed);
    expect(play("--seconds", "6").story.map(({ event }) => event)).toEqual(["plot", "keep-watch"]);
  },
);

test(
  "simulate repeats the villages to the population asked for, with the same story",
  { tags: ["slow"] },
  () => {
    const live = (...args) => JSON.parse(run("simulate", "example:villages", "--json", ...args).stdout);
    // Until the evening is over, since an unwatched pub counts its pints only then.
    const [one, many] = ["100", "500"].map((people) => live("--seconds", "28800", "--population", people));
    expect(many.story).toEqual(one.story);
    expect(many.life.peopleByLevel.reduce((sum, people) => sum + people, many.life.peopleLeftOut)).toBe(500);
    expect(many.life.totals.drunk / one.life.totals.drunk).toBeCloseTo(5, 0);
  },
  60_000,
);

test.each([
  [["simulate", "example:villages", "--seconds", "1", "--population", "200001"], "from 1 to 200000"],
  [["check", "missing.json"], "missing.json: There is no such file"],
  [["check", "example:nope"], "There is no such example. There are: bank"],
  [["complete", "example:bank", "--arc", "nope"], 'There is no arc called "nope"'],
  [
    ["complete", project, "--outline", file("c.outline", "\nunlock(robber, dor)")],
    'c.outline, line 2, column 16: There is no object called "dor".',
  ],
  [["simulate", project, "--seconds", "soon"], "Expected a number"],
  [["compleet"], 'There is no command called "compleet"'],
])("bad input exits 2 with a message and no stack trace (%#)", (args, message) => {
  const { status, stdout, stderr } = run(...args);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test("PDDL is planned, imported, and exported for another planner", { tags: ["slow"] }, () => {
  const pddl = ["test/heist-domain.pddl", "test/heist-problem.pddl"];
  const imported = join(folder, "imported.story.json");
  const exported = join(folder, "exported");
  expect(run("plan", ...pddl).stdout).toMatch(/\(force-to-press robber guard vault-button office-door\)\n$/);
  expect(run("import", ...pddl, "-o", imported).status).toBe(0);
  expect(run("export", imported, "--to", "pddl", "-o", exported).status).toBe(0);
  expect(run("plan", join(exported, "domain.pddl"), join(exported, "problem.pddl")).stdout).toMatch(/\(beat-1\)\n$/);
  const unarmed = file("unarmed.pddl", readFileSync(pddl[1], "utf8").replace("(armed robber)", ""));
  expect(run("plan", pddl[0], unarmed).status).toBe(1);
});

test(
  "refine prints ticks, and exits 1 for a history with no refinement and 2 for one that cannot happen",
  { tags: ["slow"] },
  () => {
    const files = [COURIERS[0], COURIERS[2], couriersProblem(3, [1])].map((text, i) =>
      file(`couriers-${i}.pddl`, text),
    );
    const refine = (history, ...more) => run("refine", ...files, file("history.outline", history), ...more);
    const there = "walk(c1, s0, s1) | walk(c2, s2, s1)\n";
    expect(refine(`${there}walk(c1, s1, s0)`)).toMatchObject({
      status: 0,
      stderr: "",
      stdout: `# step 1\n${there}# step 2\neat(c1, m0, s1)\nwalk(c1, s1, s0)\n`,
    });
    expect(JSON.parse(refine("walk(c1, s0, s1)", "--json").stdout)).toMatchObject({
      status: "refined",
      steps: [[[{ event: "walk", participants: ["c1", "s0", "s1"] }]]],
    });
    const stranded = refine(`${there}walk(c1, s1, s0) | walk(c2, s1, s2)`, "--json");
    expect([stranded.status, JSON.parse(stranded.stdout).status]).toEqual([1, "impossible"]);
    expect(refine(there + there)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("history.outline, step 2"),
    });
    expect(refine(there, "--time-limit", "0").status).toBe(3);
  },
);

test(
  "the rovers' story is the same in any detail, and their batteries are brought up to date at the end",
  { tags: ["slow"] },
  () => {
    const [full, lowest, auto] = ["full", "lowest", "auto"].map((detail) =>
      JSON.parse(run("simulate", "example:rovers", "--seconds", "300", "--detail", detail, "--json").stdout),
    );
    expect([lowest.story, auto.story]).toEqual([full.story, full.story]);
    expect(lowest.facts).toContain("delivered(s1)");
    expect(lowest.stats.agentActions).toBeGreaterThan(100);
  },
);

test("playtest counts the endings, and exits 1 when a story gets stuck", { tags: ["slow"] }, () => {
  const sound = run("playtest", "example:bears", "--runs", "20", "--seed", "3", "--json");
  expect(sound.status).toBe(0);
  const { runs, stuck, endings } = JSON.parse(sound.stdout);
  expect([runs, stuck, Object.values(endings).reduce((sum, count) => sum + count)]).toEqual([20, 0, 20]);

  const bears = JSON.parse(readFileSync("public/examples/bears.story.json", "utf8"));
  const broken = run("playtest", file("broken.json", { ...bears, arcs: { catch: bears.arcs.catch } }), "--runs", "20");
  expect(broken.status).toBe(1);
  expect(broken.stdout).toMatch(/Endings never reached:\n {2}friends[^]*no ending was reached/);
});

test("check finds a lost ending, a way that is never taken, and interactions with no player", () => {
  const bears = JSON.parse(readFileSync("public/examples/bears.story.json", "utf8"));
  delete bears.endings.honey;
  delete bears.objects.visitor.player;
  bears.arcs.bees.beats[2].exits.reverse();
  const { status, stdout } = run("check", file("faulty.json", bears), "--json");
  expect(status).toBe(1);
  expect(JSON.parse(stdout).problems.map(({ place }) => place)).toEqual(
    expect.arrayContaining(["arcs.honey.beats[1].ending", "arcs.bees.beats[2].exits", "affordances.snatch.byPlayer"]),
  );
});

test(
  "generate writes the same bytes for a seed, which pass check, and writes nothing for a runaway rule",
  { tags: ["slow"] },
  () => {
    const [first, second, broken] = ["a", "b", "c"].map((name) => join(folder, `${name}.generated.json`));
    for (const output of [first, second])
      expect(run("generate", "example:frontier", "--seed", "5", "--areas", "12", "-o", output).status).toBe(0);
    expect(readFileSync(second, "utf8")).toBe(readFileSync(first, "utf8"));
    expect(JSON.parse(run("check", first, "--json").stdout)).toMatchObject({ errors: 0, warnings: 0 });
    expect(run("complete", first).status).toBe(0);
    const breed = { label: "Breed", stage: "history", roles: [{ id: "one" }], makes: [{ id: "more", kind: "bush" }] };
    const runaway = run(
      "generate",
      file("runaway.json", { ...frontier, history: { breed } }),
      "--seed",
      "1",
      "--areas",
      "3",
      "-o",
      broken,
    );
    expect([runaway.status, runaway.stderr, existsSync(broken)]).toEqual([
      2,
      expect.stringContaining("history.breed"),
      false,
    ]);
  },
);

test("run answers each line, and goes on after a bad one", () => {
  const input = [
    '{"id": 1, "method": "holds", "args": ["hived(bees)"]}',
    "{oops",
    "",
    '{"id": 2, "method": "constructor"}',
    '{"method": "step", "args": [1]}',
  ];
  const { status, stdout } = spawnSync(process.execPath, ["dist/cli/main.js", "run", "example:bears"], {
    input: input.join("\r\n"),
    encoding: "utf8",
  });
  expect(status).toBe(0);
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { id: 1, result: true },
    { error: expect.stringContaining("column 2") },
    { id: 2, error: expect.stringContaining("Expected one of") },
    { result: expect.arrayContaining([expect.objectContaining({ type: "action" })]) },
  ]);
});

test("a translated sheet goes into the project, and exports then speak it", () => {
  const output = join(folder, "fr.story.json");
  const script = join(folder, "fr.fountain");
  const sheet = file("fr.csv", "id;translation (Français)\nrecover-1;Elles sont parties ?");
  expect(run("translate", "example:bears", sheet, "-o", output).status).toBe(0);
  expect(run("export", output, "--to", "fountain", "--language", "français", "-o", script).stderr).toContain(
    "are not yet in Français",
  );
  expect(readFileSync(script, "utf8")).toContain("@BO\nElles sont parties ?");
});

test("check fails on an arc that cannot keep the story's rules, and gives the line", () => {
  const beats = [{ id: "b", cards: [{ id: "c", event: "unlock", cast: { a: "robber", d: "door" } }] }];
  const story = { ...heist, arcs: { main: { label: "Main", order: 1, beats } } };
  expect([[], ["--strict"]].map((flags) => run("check", file("gap.story.json", story), ...flags).status)).toEqual([
    0, 1,
  ]);
  const text = JSON.stringify(
    { ...story, rules: { keep: { label: "The guard keeps the key", always: "has-key(guard)" } } },
    null,
    1,
  );
  const { status, stdout } = run("check", file("rule.story.json", text));
  const [, line] = /rule\.story\.json:(\d+):\d+: error: arcs\.main\.beats\[0\]: .*The guard keeps the key/.exec(stdout);
  expect([status, text.split("\n")[line].trim()]).toEqual([1, '"id": "b",']);
});

test("the studio takes the next port when its own is busy, and refuses a busy one that was asked for", async () => {
  const servers = [];
  async function serve() {
    servers.push(spawn(process.execPath, ["dist/cli/main.js", "--no-open"]));
    return new URL(String((await once(servers.at(-1).stdout, "data"))[0])).port;
  }
  try {
    const first = await serve();
    const second = await serve();
    expect(second).not.toBe(first);
    expect(run("studio", "--no-open", "--port", first)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("is in use"),
    });
  } finally {
    for (const server of servers) server.kill();
  }
});
