/** Whatever is done to a file, its reader gives an answer or a clear error. */
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadProject, startGame } from "../src/engine";
import { checkProject } from "../src/engine/checks/check";
import { comparePack, mergePack } from "../src/engine/editing/packs";
import { compileWorld } from "../src/engine/logic/compile";
import { readCondition, scopeOf } from "../src/engine/logic/resolve";
import { InputError } from "../src/engine/model/problem";
import { readDocument, readProject } from "../src/engine/model/read-project";
import { writeProject } from "../src/engine/model/write-project";
import { completeArc } from "../src/engine/story/complete";
import { importSheet } from "../src/formats/csv";
import { readOutline } from "../src/formats/outline/read-outline";
import { importPddl } from "../src/formats/pddl/import-pddl";
import { salvageProject } from "../src/formats/salvage";
import { castle, heist } from "./worlds";

const ODD = [
  ...'()?-,|#:="\n \\{}[]',
  "()",
  "not",
  "and",
  "forall",
  "when",
  "either",
  "until:",
  "constructor",
  "__proto__",
  "-1",
  "1e999",
  "null",
  "İ",
  "💥",
  ":action",
  "(= (f) 1)",
  "(intends)",
  "(:derived)",
  "(:axiom)",
];

/** Deletes, repeats, swaps and replaces a few tokens. */
function mutants(text) {
  const tokens = text.match(/[\w?:-]+|\s+|./gs);
  return fc.array(fc.tuple(fc.nat(4), fc.nat(), fc.nat()), { minLength: 1, maxLength: 3 }).map((edits) => {
    const copy = [...tokens];
    for (const [sort, x, y] of edits) {
      const at = x % copy.length;
      const other = copy[y % copy.length];
      const odd = ODD[y % ODD.length];
      copy.splice(at, 1, ...[[], [copy[at], copy[at]], [other], [odd], [copy[at], ` ${odd} `]][sort]);
    }
    return copy.join("");
  });
}

function expectAnswersOrErrors(text, read, numRuns, fewest = numRuns / 50) {
  const outcomes = { answer: 0, error: 0 };
  const attempt = (mutant) => {
    try {
      read(mutant);
      outcomes.answer++;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      outcomes.error++;
    }
  };
  fc.assert(fc.property(mutants(text), attempt), { seed: 1, numRuns });
  expect(Math.min(outcomes.answer, outcomes.error)).toBeGreaterThan(fewest);
}

const world = compileWorld(heist);

test("PDDL", { tags: ["soak"] }, () => {
  const text = ["domain", "problem"].map((half) => readFileSync(`test/heist-${half}.pddl`, "utf8")).join("\n");
  const read = (mutant) => {
    const saved = writeProject(importPddl([{ name: "heist.pddl", text: mutant }]).project);
    expect(() => readProject(saved)).not.toThrow();
    const project = readProject(saved);
    expect(completeArc(compileWorld(project), "goal", project.arcs.goal).status).toMatch(/complete|impossible/);
  };
  expectAnswersOrErrors(text, read, 3000);
});

test("outlines", () => {
  const text = "unlock(robber, door) | knock-out(?, ?) # note\nuntil: not locked(door)\nforce(robber, ?, ?)\n";
  expectAnswersOrErrors(text, (mutant) => completeArc(world, "test", readOutline(mutant, world)), 3000);
});

test("conditions", () => {
  const text =
    "some a: person (armed(a) and a != guard) or if not pressed then every d: door (locked(d) and d is door)";
  expectAnswersOrErrors(text, (mutant) => readCondition(mutant, scopeOf(world, [])), 5000);
});

test("projects", { tags: ["soak"] }, () => {
  const text = writeProject({ ...heist, arcs: { test: readOutline("unlock(robber, ?)\nuntil: pressed", world) } });
  const read = (mutant) => {
    const project = readProject(mutant);
    checkProject(project, compileWorld(project));
    for (const [id, arc] of Object.entries(project.arcs)) completeArc(compileWorld(project), id, arc);
  };
  expectAnswersOrErrors(text, read, 2000);
});

test("packs", { tags: ["soak"] }, () => {
  const read = (mutant) => {
    const { pack, project = pack.contents } = readDocument(mutant);
    const merged = mergePack(castle, comparePack(castle, project)).project;
    checkProject(merged, compileWorld(readProject(writeProject(merged))));
  };
  expectAnswersOrErrors(readFileSync("public/packs/carrying.pack.json", "utf8"), read, 600);
});

test("damaged projects", { tags: ["soak"] }, () => {
  const read = (mutant) => {
    const { project } = salvageProject(mutant, new InputError("Damaged."));
    checkProject(readProject(writeProject(project)), compileWorld(project));
  };
  const text = writeProject({ ...heist, arcs: { test: readOutline("unlock(robber, ?)", world) } });
  expectAnswersOrErrors(text, read, 1500, 1);
});

test("saved games", { tags: ["soak"] }, () => {
  const [story, save] = ["story", "save"].map((sort) =>
    readFileSync(`test/fixtures/format-1/bears.${sort}.json`, "utf8"),
  );
  const project = loadProject(story);
  const read = (saved) => {
    const game = startGame(project, { saved });
    for (let i = 0; i < 10; i++) for (const { type, id } of game.step(5)) if (type === "action") game.report(id, true);
    startGame(project, { saved: game.save() });
  };
  expectAnswersOrErrors(JSON.stringify(JSON.parse(save)), read, 4000);
});

test("sheets of lines", () => {
  const text =
    'id,text,translation (French)\nobjects.robber,the robber,"le voleur, lui"\nobjects.door,the door,la porte\n';
  expectAnswersOrErrors(text, (mutant) => importSheet(heist, mutant), 3000);
});
