// Builds the package for `npm pack` and for an install from git. It prints to standard error, since `npm pack --json` is read.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

const run = (command) => execSync(command, { stdio: ["ignore", process.stderr, process.stderr] });

// `npm ci` in a checkout is followed by a build of its own.
if (process.env.npm_command !== "ci") {
  // A global install from git comes without the build tools.
  if (!existsSync("node_modules/vite")) run("npm ci --include=dev --global=false --ignore-scripts");
  run("npm run build");
}
