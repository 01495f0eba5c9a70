import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chromium-headless-shell"];

/** The browser named by CHROMIUM, or else the first on PATH. Undefined leaves the choice to Playwright. */
export function findChromium() {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const folders = (process.env.PATH ?? "").split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Launch options under which the browser can reach nothing but this machine. */
export function launchOptions() {
  return {
    executablePath: findChromium(),
    args: [
      "--disable-quic",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      // With no window, these file pickers are cancelled as soon as they open. Without them, the plain ones are used.
      "--disable-blink-features=FileSystemAccessLocal",
    ],
  };
}
