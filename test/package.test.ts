// @module-tag slow
/** Installs the package outside the checkout, as a user would. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import crossSpawn from "cross-spawn";
import { afterAll, beforeAll, expect, test } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "beatwright-"));
const source = join(folder, "source");
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_(registry|cache))|NODE_ENV|VITEST)/.test(name)),
);
/** On Windows, npm and the commands that it installs are batch files, which Node will not start by itself. */
function run(cwd, command, ...args) {
  const { status, stdout, stderr, error } = crossSpawn.sync(command, args, { cwd, env, encoding: "utf8" });
  if (status !== 0) throw error ?? new Error(`${command} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}
const QUIETLY = ["--no-audit", "--no-fund", "--prefer-offline"];

beforeAll(() => {
  const files = run(".", "git", "ls-files", "-co", "--exclude-standard").trim().split("\n");
  for (const file of files.filter((each) => existsSync(each))) cpSync(file, join(source, file));
  run(source, "git", "init");
  run(source, "git", "add", ".");
  run(source, "git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "Copy");
});
afterAll(() => rmSync(folder, { recursive: true }), 60_000);

function packed() {
  symlinkSync(resolve("node_modules"), join(source, "node_modules"), "junction");
  return join(source, JSON.parse(run(source, "npm", "pack", "--json"))[0].filename);
}

const statusOf = async (address, path) => (await once(get(address, { path }), "response"))[0].resume().statusCode;

const TYPED = `
import { type Happening, InputError, loadProject, startGame } from "beatwright";
import { background } from "beatwright/background";
const game = startGame(loadProject(""), { background });
export const happened: Happening[] = game.step(1);
export const placeOf = (error: unknown) => error instanceof InputError && error.place;
// @ts-expect-error It takes a number.
game.step("1");
`;

test.each([
  ["git", () => `git+${pathToFileURL(source)}`],
  ["pack", packed],
])(
  "installed from %s, it serves the studio, runs commands, plays and type-checks",
  { tags: ["soak"] },
  async (name, spec) => {
    const home = join(folder, name);
    mkdirSync(home);
    writeFileSync(join(home, "package.json"), '{"type": "module"}');
    run(home, "npm", "install", spec(), ...QUIETLY);

    run(home, "npx", "beatwright", "export", "example:bears", "--to", "html", "-o", "bears.html");
    run(
      home,
      "npx",
      "beatwright",
      "generate",
      "example:frontier",
      "--seed",
      "1",
      "--areas",
      "2",
      "-o",
      "my.story.json",
    );
    expect(run(home, "npx", "beatwright", "check", "my.story.json")).toContain("0 errors");
    const { $schema } = JSON.parse(readFileSync(join(home, "my.story.json"), "utf8"));
    expect(JSON.parse(readFileSync(join(home, $schema), "utf8")).title).toBe("Beatwright project");

    const example = /```js\n([^]*?)```/.exec(readFileSync("docs/runtime.md", "utf8"))[1];
    expect(example.trim().split("\n").length).toBeLessThanOrEqual(30);
    writeFileSync(join(home, "example.js"), example);
    expect(run(home, "node", "example.js")).toMatch(/^complete\n[^]* bo: [^]*\nFriends for life\n$/);

    writeFileSync(join(home, "typed.ts"), TYPED);
    run(
      home,
      resolve("node_modules/.bin/tsc"),
      ..."typed.ts --noEmit --strict --module nodenext --lib es2022".split(" "),
    );

    const main = join(home, "node_modules/beatwright/dist/cli/main.js");
    const server = spawn(process.execPath, [main, "--no-open", "--port", "0"], { cwd: home });
    try {
      const address = String((await once(server.stdout, "data"))[0]).trim();
      expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
      const paths = ["/", "/examples/index.json", "/../cli/main.js", "/%2e%2e/%2e%2e/package.json", "/assets"];
      expect(await Promise.all(paths.map((path) => statusOf(address, path)))).toEqual([200, 200, 404, 404, 404]);
    } finally {
      server.kill();
    }
  },
);

test("the runtime is under 150 kB gzipped, and imports nothing else", () => {
  const code = ["index", "core"].map((name) => readFileSync(`dist/runtime/${name}.js`, "utf8")).join("\n");
  expect(gzipSync(code).length).toBeLessThan(150_000);
  expect([...new Set(code.match(/\bfrom ?"[^" ]+"(?=;)/g))]).toEqual(['from"./core.js"']);
});
