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

/** From the start screen, opens a project as a file, and goes to a workspace. */
export async function openIn(page, project, workspace) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Open a project" }).click(),
  ]);
  await chooser.setFiles({
    name: "world.story.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(project)),
  });
  await page.getByRole("navigation", { name: "Workspaces" }).getByRole("button", { name: workspace }).click();
}

/** Goes to Play, and sets the world going in full detail with no story. */
export async function watchCrowds(page) {
  await page.getByRole("navigation", { name: "Workspaces" }).getByRole("button", { name: "Play" }).click();
  await page.getByRole("group", { name: "Lenses" }).getByRole("button", { name: "Crowds" }).click();
  await page.getByLabel("What is played").selectOption("No story");
  await page.getByLabel("Full detail everywhere").check();
  await page.getByRole("button", { name: "Run", exact: true }).click();
}
