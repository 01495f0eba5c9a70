import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";

test("the layer rules catch imports that point the wrong way", { tags: ["slow"] }, () => {
  const folder = mkdtempSync(join(tmpdir(), "beatwright-layers-"));
  const planted = {
    "src/engine/model/a.ts": 'import "../logic/b";',
    "src/engine/logic/b.ts": 'import "../../studio/preview/c";',
    "src/studio/preview/c.ts": 'import "../storyboard/d";',
    "src/studio/storyboard/d.ts": 'import "../../engine/model/a";',
  };
  for (const [path, text] of Object.entries(planted)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  for (const name of [".dependency-cruiser.cjs", "tsconfig.json"]) cpSync(name, join(folder, name));
  const { status, stdout } = spawnSync(
    process.execPath,
    [resolve("node_modules/dependency-cruiser/bin/dependency-cruise.mjs"), "src"],
    {
      cwd: folder,
      encoding: "utf8",
    },
  );
  rmSync(folder, { recursive: true });
  expect(status).not.toBe(0);
  for (const rule of ["model-uses-nothing", "engine-is-headless", "workspaces-stay-apart", "no-cycles"])
    expect(stdout).toContain(rule);
});
