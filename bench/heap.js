// Whether the heap grows in an hour of play, after a first hour in which everything has been used once.
import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { withStudio } from "../scripts/studio.js";
import { round } from "./measure.js";

const HOURS = [0, 1, 2, 3, 4];

async function inRuntime(name) {
  const [{ loadProject, startGame }, { background }] = await Promise.all([
    import("beatwright"),
    import("beatwright/background"),
  ]);
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const game = startGame(loadProject(readFileSync(`public/examples/${name}.story.json`, "utf8")), { background });
  let actions = 0;
  const sizes = HOURS.map(() => {
    for (let second = 0; second < 3600; second++) {
      for (const { type, id } of game.step(1)) if (type === "action") game.report(id, ++actions > 0);
      // The bears play catch for as long as they are cheered on.
      const offer = game.prompts().find(({ order, label }) => order.type === "act" || label.startsWith("Cheer"));
      if (offer && second % 10 === 0) game.send(offer.order);
    }
    collect();
    return process.memoryUsage().heapUsed;
  });
  return [`${name} in the runtime, ${actions} actions`, sizes];
}

async function inPage() {
  const sizes = [];
  await withStudio({ viewport: { width: 1280, height: 720 } }, async (page, address) => {
    page.setDefaultTimeout(300_000);
    await page.goto(address);
    await page.getByRole("button", { name: /^The villages/ }).click();
    await page.getByLabel("Speed").selectOption("60×");
    await page.getByRole("button", { name: "Run", exact: true }).click();
    const protocol = await page.context().newCDPSession(page);
    const clock = page.getByText(/^Day \d+, /).first();
    const minutes = async () =>
      (await clock.textContent()).match(/\d+/g).reduce((sum, part, i) => sum + part * [1440, 60, 1][i], 0);
    const start = await minutes();
    for (const hour of HOURS) {
      while ((await minutes()) < start + 60 * (hour + 1)) await page.waitForTimeout(1000);
      await protocol.send("HeapProfiler.collectGarbage");
      sizes.push((await protocol.send("Runtime.getHeapUsage")).usedSize);
    }
  });
  return ["villages in the studio's page", sizes];
}

export async function heap() {
  const rows = [await inRuntime("bears"), await inRuntime("villages"), await inPage()];
  console.table(
    rows.map(([name, sizes]) => ({
      name,
      ...Object.fromEntries(sizes.map((size, i) => [`MB at ${i + 1} h`, round(size / 1e6, 2)])),
    })),
  );
}
