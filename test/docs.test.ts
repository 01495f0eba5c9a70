import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { checkProject } from "../src/engine/checks/check";
import { compileWorld } from "../src/engine/logic/compile";
import { readProject } from "../src/engine/model/read-project";
import { completeArc } from "../src/engine/story/complete";
import { bank, completeOutline } from "./worlds";

const firstBlock = (path, heading = "") =>
  /```\w*\n([^]*?)```/.exec(
    readFileSync(path, "utf8")
      .split(heading || undefined)
      .at(-1),
  )[1];

test("the manual's example project completes", () => {
  const project = readProject(firstBlock("docs/file-format.md"));
  const world = compileWorld(project);
  expect(checkProject(project, world).map(({ severity }) => severity)).toEqual(["warning"]);
  expect(completeArc(world, "morning", project.arcs.morning).arc.beats[0].cards).toMatchObject([
    { event: "wake", origin: "planner" },
  ]);
});

test("the manual's example outline completes", () => {
  expect(completeOutline(bank, firstBlock("docs/command-line.md", "## Outlines")).status).toBe("complete");
});

test("every link in the manual leads to a file, and to a heading in it", () => {
  const headingsOf = (path) =>
    [...readFileSync(path, "utf8").matchAll(/^#+ (.*)/gm)].map(([, words]) =>
      words
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const pages = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];
  const broken = pages.flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(/\]\(([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, heading]) => {
      const path = file ? join(dirname(page), file) : page;
      return existsSync(path) && (!heading || headingsOf(path).includes(heading)) ? [] : `${page} ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
