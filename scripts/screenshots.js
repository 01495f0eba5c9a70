// Retakes the pictures in the manual and on the start screen. Run `npm run build` first.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "@playwright/test";
import { launchOptions } from "./chromium.js";

const server = spawn(process.execPath, ["dist/cli/main.js", "studio", "--no-open", "--port", "0"]);
const [address] = await once(server.stdout, "data");
const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, deviceScaleFactor: 1.5 });
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  await page.goto(String(address).trim());
  await press(/^The bank Three/);
  await page.locator(".area-label").first().waitFor();

  const stage = await page.locator(".stage").boundingBox();
  const clip = { ...stage, y: stage.y + stage.height / 2 - stage.width * 0.29, height: stage.width * 0.65 };
  const style = ".overlay, .legend { display: none }";
  await page.screenshot({ path: "public/examples/bank.jpg", clip, style, quality: 88 });

  const playUntil = async (speed, sign) => {
    await page.getByLabel("Speed").selectOption(speed);
    await sign.waitFor({ timeout: 120_000 });
  };
  await press("The have-a-go hero");
  await press("Play");
  await playUntil("4", page.getByRole("log").getByText("distracts"));
  await playUntil("1", page.getByRole("log").getByText("surrender"));
  await playUntil("0.5", page.locator(".tag", { hasText: "Hands up" }));
  await press("Pause");
  await page.getByLabel("Speed").selectOption("1");
  await page.mouse.move(0, 0);
  await page.waitForTimeout(800);
  await page.screenshot({ path: "docs/studio.png" });
} finally {
  await browser.close();
  server.kill();
}
