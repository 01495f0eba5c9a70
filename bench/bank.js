import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadEngine } from "./engine.js";
import { beatwright, lamaFirst, median, node, round, scratch, timed, warm } from "./measure.js";

const { checkProject, compileWorld, completeArc, readProject } = await loadEngine();
const bank = readProject(readFileSync("public/examples/bank.story.json", "utf8"));
const world = compileWorld(bank);

/** What Kapadia and others report for their three bank stories. */
const PAPER_MS = { heist: 100, ending: 500, "have-a-go-hero": 1300 };

export function bankArcs() {
  const rows = {};
  for (const [id, paper] of Object.entries(PAPER_MS)) {
    const ms = warm(() => completeArc(world, id, bank.arcs[id]));
    const runs = [0, 1, 2, 3, 4].map(() => beatwright("complete", "example:bank", "--arc", id, "--json"));
    const completed = { ...bank, arcs: { [id]: completeArc(world, id, bank.arcs[id]).arc } };
    beatwright("export", "example:bank", "--arc", id, "--to", "pddl", "-o", join(scratch, id));
    const peer = lamaFirst(join(scratch, id, "domain.pddl"), join(scratch, id, "problem.pddl"));
    const whole = median(runs.map((run) => run.ms));
    rows[id] = {
      "warm ms": round(ms),
      "/ paper": round(ms / paper, 3),
      "first call ms": median(runs.map(({ stdout }) => JSON.parse(stdout).stats.ms)),
      "process ms": round(whole, 0),
      ...(peer && {
        "lama-first ms": peer.isSolved ? round(peer.ms, 0) : "unsolved",
        "/ lama-first": round(whole / peer.ms, 3),
      }),
      "check ms": round(warm(() => checkProject(completed, world))),
    };
  }
  console.table(rows);
}

export function impossibleStories() {
  const card = (event, cast) => ({ cards: [{ event, cast }] });
  const stories = {
    "acts after leaving": [card("escape", { actor: "boss" }), card("chat", { actor: "boss" })],
    "one bag, two escapes": ["boss", "lookout"].map((actor) => card("escape", { actor, money: "gold" })),
    "two places at once": [{ cards: [], until: "at(boss, vault) and at(boss, street)" }],
  };
  const rows = Object.entries(stories).map(([story, list]) => {
    const beats = list.map((beat, i) => ({
      ...beat,
      id: `beat-${i}`,
      cards: beat.cards.map((each) => ({ ...each, id: `card-${i}` })),
    }));
    const runs = [0, 1, 2].map(() => timed(() => completeArc(world, "", { label: story, order: 0, beats })));
    return [
      story,
      { answer: runs[0].result.status, "proved and explained, ms": round(median(runs.map(({ ms }) => ms)), 0) },
    ];
  });
  console.table(Object.fromEntries(rows));
}

/** Ten of everything that is not a door or the crowd itself. Each copy holds and knows the copies of its own number. */
function tenfold() {
  // There can be only one player, and copies of what they carry would be loot for the asking.
  const [player, { facts: carried }] = Object.entries(bank.objects).find(([, object]) => object.player);
  const isPlayers = (id) => id === player || carried.includes(`holds(${id})`);
  const isCopied = (id) =>
    Object.hasOwn(bank.objects, id) && !isPlayers(id) && !/door|crowd/.test(bank.objects[id].kind);
  const objects = { ...bank.objects };
  for (let n = 2; Object.keys(objects).length < Object.keys(bank.objects).length * 10; n++) {
    for (const [id, object] of Object.entries(bank.objects).filter(([each]) => isCopied(each))) {
      const facts = (object.facts ?? []).filter((text) => !text.startsWith("controls"));
      const renamed = facts.map((text) =>
        text.replace(/(?<=\()[\w-]+/, (other) => (isCopied(other) ? `${other}-${n}` : other)),
      );
      objects[`${id}-${n}`] = { ...object, facts: renamed };
    }
  }
  return { ...bank, objects };
}

export function tenfoldBank() {
  const project = tenfold();
  const path = join(scratch, "tenfold.story.json");
  writeFileSync(path, JSON.stringify(project));
  const reportMemory = "data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))";
  const rows = Object.keys(PAPER_MS).map((id) => {
    const run = node(
      "--import",
      reportMemory,
      "dist/cli/main.js",
      "complete",
      path,
      "--arc",
      id,
      "--json",
      "--time-limit",
      "60",
    );
    if (!run.stdout) throw new Error(run.stderr);
    const { status, beats } = JSON.parse(run.stdout);
    const megabytes = round(Number(run.stderr.trim().split("\n").at(-1)) / 1024, 0);
    return [
      id,
      {
        objects: Object.keys(project.objects).length,
        status,
        events: beats?.flat().length,
        "process ms": round(run.ms, 0),
        "peak MB": megabytes,
      },
    ];
  });
  console.table(Object.fromEntries(rows));
}
