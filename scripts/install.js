// Installs what is missing: the packages and, with --browser, a Chromium for the tests.
import { execSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { findChromium } from "./chromium.js";

const run = (command) =>
  execSync(command, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
const modified = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);

if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) run("npm ci --include=dev");

if (process.argv.includes("--browser") && !findChromium()) {
  const isRootOnDebian = process.getuid?.() === 0 && existsSync("/etc/debian_version");
  // The headless shell is the same browser without its own interface, which is slow to draw with no graphics card.
  const fromDebian = "apt-get install -y --no-install-recommends chromium-headless-shell fonts-liberation procps";
  run(isRootOnDebian ? `apt-get update && ${fromDebian}` : "npx playwright install chromium");
}
