import { median, round } from "./measure.js";

const WARM_UP = 6;
const ROUNDS = 11;

/** The main thread's processor time for each of some edits, from the key press until it is saved and on screen. */
export async function costsOf(page, edit, waitsForReview = true) {
  const protocol = await page.context().newCDPSession(page);
  await protocol.send("Performance.enable", { timeDomain: "threadTicks" });
  async function clocks() {
    await page.evaluate(async (waits) => {
      const pause = () => new Promise((resolve) => setTimeout(resolve, 150));
      do await pause();
      while (
        document.querySelector(waits ? '.save-status.saving, .standing[aria-busy="true"]' : ".save-status.saving")
      );
      await new Promise(requestAnimationFrame);
    }, waitsForReview);
    const { metrics } = await protocol.send("Performance.getMetrics");
    const ms = (name) => metrics.find((metric) => metric.name === `${name}Duration`).value * 1000;
    return { script: ms("Script"), total: ms("Task") - ms("DevToolsCommand") };
  }
  const costs = [];
  for (let round = 0, before = await clocks(); round < WARM_UP + ROUNDS; round++) {
    await edit(round);
    const after = await clocks();
    costs.push({ script: after.script - before.script, total: after.total - before.total });
    before = after;
  }
  await protocol.detach();
  const typical = (part) => round(median(costs.slice(WARM_UP).map((cost) => cost[part])));
  return { script: typical("script"), total: typical("total") };
}
