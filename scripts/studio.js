import { spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "@playwright/test";
import { launchOptions } from "./chromium.js";

/** Serves the built studio, and gives `use` a browser page and the studio's address. */
export async function withStudio(pageOptions, use) {
  const server = spawn(process.execPath, ["dist/cli/main.js", "studio", "--no-open", "--port", "0"]);
  const [address] = await once(server.stdout, "data");
  const browser = await chromium.launch(launchOptions());
  try {
    await use(await browser.newPage(pageOptions), String(address).trim());
  } finally {
    await browser.close();
    server.kill();
  }
}
