// What a frame costs the main thread while ambient life plays, with the bank's 24 figures and with 1,000.
import { readFileSync } from "node:fs";
import { openIn, watchCrowds, withStudio } from "../scripts/studio.js";
import { countDrawing } from "../test/count-drawing.js";
import { crowdedHall } from "../test/crowd.js";
import { median, round } from "./measure.js";

const WARM_UP = 40;
const FRAMES = 41;

/** Times each animation frame's callback that draws. It holds all of posing, filling the batch and issuing the calls. */
function timeFrames() {
  const request = globalThis.requestAnimationFrame;
  globalThis.timed = [];
  globalThis.requestAnimationFrame = (callback) =>
    request((now) => {
      const start = performance.now();
      const calls = globalThis.drawing.calls;
      callback(now);
      if (globalThis.drawing.calls > calls)
        globalThis.timed.push({ ms: performance.now() - start, calls: globalThis.drawing.calls - calls });
    });
}

async function costOf(project) {
  let frames;
  await withStudio({ viewport: { width: 1440, height: 900 } }, async (page, address) => {
    page.setDefaultTimeout(600_000);
    await page.addInitScript(countDrawing);
    await page.addInitScript(timeFrames);
    await page.goto(address);
    await openIn(page, project, "Play");
    await watchCrowds(page);
    await page
      .getByRole("timer")
      .filter({ hasNotText: /0:0[0-4]/ })
      .waitFor();
    await page.evaluate(() => (globalThis.timed.length = 0));
    await page.waitForFunction((count) => globalThis.timed.length >= count, WARM_UP + FRAMES, { polling: 1000 });
    frames = await page.evaluate((skipped) => globalThis.timed.slice(skipped), WARM_UP);
  });
  return { calls: Math.max(...frames.map(({ calls }) => calls)), ms: median(frames.map(({ ms }) => ms)) };
}

export async function crowd() {
  const bank = JSON.parse(readFileSync("public/examples/bank.story.json", "utf8"));
  const small = await costOf(bank);
  const large = await costOf(crowdedHall(bank));
  const row = (world, { calls, ms }) => ({
    world,
    "draw calls": calls,
    "script ms": round(ms),
    "to the bank": round(ms / small.ms),
  });
  console.table([row("the bank", small), row("1,000 figures", large)]);
}
