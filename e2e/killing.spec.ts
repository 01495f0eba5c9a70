import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chromium, expect, test } from "@playwright/test";
import { launchOptions } from "../scripts/chromium.js";
import { seeded } from "../src/engine/structures/random";
import { Studio } from "./studio";
import { beginWriting, drafted } from "./writer";

const KILLS = 50;

/** The group is led by the browser, or by the script that started it. */
const groupOf = (pid) => Number(execFileSync("ps", ["-o", "pgid=", "-p", `${pid}`], { encoding: "utf8" }));

/** Tells of the words whenever the page shows them as saved. */
function watch() {
  const look = () => {
    const [status, field] = ['[aria-label="Save status"]', '[aria-label="What happens"]'].map((each) =>
      document.querySelector(each),
    );
    if (field && status.textContent.trim() === "Saved") console.log(`saved ${field.value}`);
  };
  new MutationObserver(look).observe(document.body, { subtree: true, childList: true, characterData: true });
}

test(
  `killed ${KILLS} times while typing, the project opens with all that was shown as saved`,
  { tag: "@soak" },
  async ({ baseURL }, info) => {
    test.skip(process.platform === "win32", "Windows has no process groups to kill.");
    test.setTimeout(600_000);
    const random = seeded(1, "kills");
    const options = launchOptions();
    let address = "";
    let shown = "Once";
    for (let round = 0; round <= KILLS; round++) {
      const args = [...options.args, "--disable-3d-apis", "--disable-gpu"];
      const context = await chromium.launchPersistentContext(info.outputPath("profile"), {
        ...options,
        args,
        baseURL,
        serviceWorkers: "block",
      });
      const [page] = context.pages();
      if (address) await page.goto(address);
      else await new Studio(page).openProject(drafted);
      await beginWriting(page);
      address = page.url();
      const found = await page.getByRole("textbox", { name: "What happens" }).inputValue();
      expect(found.slice(0, shown.length), `after ${round} kills`).toBe(shown);

      const { processInfo } = await (await context.browser().newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
      const group = groupOf(processInfo.find(({ type }) => type === "browser").id);
      page.on("console", (line) => line.text().startsWith("saved ") && (shown = line.text().slice(6)));
      await page.evaluate(watch);
      let isAlive = true;
      const typing = (async () => {
        while (isAlive) await page.keyboard.press(`${round % 10}`, { delay: random() * 90 });
      })().catch(() => undefined);
      await expect.poll(() => shown.length, { intervals: [20] }).toBeGreaterThan(found.length);
      await new Promise((done) => setTimeout(done, random() * 150));
      // One signal takes the browser and all its helpers.
      process.kill(-group, "SIGKILL");
      isAlive = false;
      await Promise.all([once(context, "close"), typing]);
    }
  },
);
