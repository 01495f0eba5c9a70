// How long the preview takes to answer a jump in time: from the key press until the worker's frame is on the timeline.
import { withStudio } from "../scripts/studio.js";
import { median, round } from "./measure.js";

const ROUNDS = 11;

export async function seeking() {
  await withStudio({ viewport: { width: 1440, height: 900 } }, async (page, address) => {
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    await page.goto(address);
    await press(/^The bank Three/);
    await press("Pictures on cards");
    await press("The double cross");
    await page.getByLabel("Camera", { exact: true }).selectOption("Director");
    await press("Complete");
    const timeline = page.getByRole("slider", { name: "Time in the story" });
    async function jump(key) {
      // Long enough for the last frame to be drawn, even without a graphics card.
      await page.waitForTimeout(1500);
      return timeline.evaluate((slider, pressed) => {
        const start = performance.now();
        slider.dispatchEvent(new KeyboardEvent("keydown", { key: pressed, bubbles: true }));
        return new Promise((resolve) =>
          new MutationObserver(() => resolve(performance.now() - start)).observe(slider, {
            attributeFilter: ["aria-valuenow"],
          }),
        );
      }, key);
    }
    await page.waitForTimeout(3000);
    const first = await jump("End");
    const back = [];
    for (let turn = 0; turn < ROUNDS; turn++) back.push(await jump("ArrowLeft"));
    const storyMs = Number(await timeline.getAttribute("aria-valuemax")) * 1000;
    const row = (jumpName, ms) => ({
      jump: jumpName,
      ms: round(ms),
      "times faster than playing": Math.round(storyMs / ms),
    });
    console.table([row("to the end, for the first time", first), row("a second back from near the end", median(back))]);
  });
}
