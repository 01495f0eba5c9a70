/** A checkout works on other people's machines. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import semver from "semver";
import { expect, test } from "vitest";

const json = (path) => JSON.parse(readFileSync(path, "utf8"));
const git = (...args) => execFileSync("git", args, { encoding: "utf8" });

test("engines allows exactly the versions of Node that every locked package allows", () => {
  const { "": own, ...packages } = json("package-lock.json").packages;
  const { node } = json("package.json").engines;
  expect(own.engines.node).toBe(node);
  // An optional package that does not suit is passed over.
  const needs = Object.entries(packages).filter(([, { engines, optional }]) => engines?.node && !optional);
  const ranges = [node, ...needs.map(([, { engines }]) => engines.node)];
  // The answer can change only at a version that some range names.
  const edges = new Set(
    ranges
      .flatMap((range) => new semver.Range(range).set.flat())
      .flatMap(({ semver: { major, minor, patch } }) =>
        major === undefined ? [] : [`${major}.${minor}.${patch}`, `${major}.${minor}.${patch + 1}`],
      ),
  );
  const disagreements = [...edges].flatMap((version) => {
    const refusing = needs.find(([, { engines }]) => !semver.satisfies(version, engines.node));
    if (semver.satisfies(version, node)) return refusing ? `${refusing[0]} refuses ${version}` : [];
    return refusing ? [] : `nothing refuses ${version}`;
  });
  expect(disagreements).toEqual([]);
});

test("a checkout with Windows' settings has the same bytes", () => {
  const folder = mkdtempSync(join(tmpdir(), "beatwright-"));
  const paths = [
    "src/cli/main.ts",
    "README.md",
    ".ci/run",
    "public/examples/bank.story.json",
    "test/heist-domain.pddl",
  ];
  try {
    git("-c", "core.autocrlf=true", "checkout-index", `--prefix=${folder}/`, ...paths);
    expect(paths.filter((path) => readFileSync(join(folder, path), "utf8").includes("\r"))).toEqual([]);
  } finally {
    rmSync(folder, { recursive: true });
  }
});

test("every file has a name that Windows and macOS can hold, and tell from the others", () => {
  const paths = git("ls-files", "-z").split("\0").filter(Boolean);
  expect(
    paths.filter((path) => /[<>:"|?*\\]|[. ](\/|$)|(^|\/)(con|prn|aux|nul|com\d|lpt\d)([./]|$)/i.test(path)),
  ).toEqual([]);
  expect(new Set(paths.map((path) => path.toLowerCase())).size).toBe(paths.length);
});
