import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { Builder } from "./builder";
import { pointIn, type Studio, test } from "./studio";

const prompt = (studio: Studio) => studio.page.getByRole("group", { name: "The story waits for you" });
const result = (studio: Studio, text: string) => studio.region("Results").getByRole("button").filter({ hasText: text });

async function openBears(studio: Studio) {
  await studio.page.goto("/");
  await studio.button(/^The bears Three/).click();
  await expect(studio.region("Active arcs")).toContainText("A game of catch");
}

async function doSomething(studio: Studio, words: string) {
  await studio.button("Do something").click();
  await studio.page.keyboard.type(words);
  await studio.page.keyboard.press("Enter");
}

/**
 * The game's clock runs on while a test reads the page, however slow the machine is. So the page itself presses Pause, as
 * soon as the part with that name shows these words. Any order of the player's sets the game going again.
 */
async function playUntil(studio: Studio, part: string, words: RegExp, start: () => Promise<unknown>) {
  await studio.page.evaluate(
    ([name, pattern]) => {
      const watcher = new MutationObserver(() => {
        const pause = [...document.querySelectorAll("button")].find(
          ({ textContent }) => textContent.trim() === "Pause",
        );
        if (!pause || !pattern.test(document.querySelector(`[aria-label="${name}"]`)?.textContent ?? "")) return;
        watcher.disconnect();
        pause.click();
        document.body.dataset.paused = "yes";
      });
      document.body.dataset.paused = "no";
      watcher.observe(document.body, { childList: true, characterData: true, subtree: true });
    },
    [part, words] as const,
  );
  await start();
  await expect(studio.page.locator("body")).toHaveAttribute("data-paused", "yes", { timeout: 120_000 });
}

test("a stolen ball is asked for, and the game is saved, loaded and replayed in that repair", async ({
  studio,
  page,
}) => {
  const journal = studio.region("Debugger");
  const arcs = studio.region("Active arcs");
  await openBears(studio);
  const you = page.locator(".tag", { hasText: "You" });
  await expect(you).toBeVisible();
  const before = await pointIn(you);
  await playUntil(studio, "The story waits for you", /The visitor gives the beach ball to Bo/, () =>
    page.mouse.click(before.x - 120, before.y + 30),
  );
  await expect.poll(async () => (await pointIn(you)).x).toBeLessThan(before.x - 100);

  await playUntil(studio, "Active arcs", /A game of catchPlayingBo throws/, () =>
    prompt(studio).getByRole("button", { name: "The visitor gives the beach ball to Bo" }).click(),
  );
  await expect(arcs).toContainText(/^Active arcsA game of catchPlayingBo throws/);
  const above = await pointIn(you);
  await page.mouse.click(above.x, above.y + 45);
  await playUntil(studio, "The story waits for you", /The visitor gives the beach ball/, () =>
    page
      .getByRole("group", { name: /affords$/ })
      .getByRole("button", { name: /snatches the beach ball/ })
      .click(),
  );
  await expect(journal).toContainText(
    /snatches the beach ball from \w+\. But .*So: \w+ asks the visitor for the beach ball/,
  );
  await expect(prompt(studio)).toContainText("The visitor gives the beach ball");
  await studio.button("Live tree").click();
  await expect(journal.locator('[data-running="true"]').last()).toContainText("The visitor gives the beach ball");
  await studio.shot("repair");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await studio.button("Save the game").click();
  await expect(page.getByText(/The game is saved at .* in a repair/)).toBeVisible();
  await studio.expectSaved();
  await page.reload();
  await studio.button("Saved games…").click();
  const [download] = await Promise.all([page.waitForEvent("download"), studio.button("Download").click()]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8")).format).toBe("beatwright-save");
  await studio.button("Load").click();
  await expect(arcs).toContainText("snatches the beach ball");
  await page.getByLabel("Speed").selectOption("8×");
  await playUntil(studio, "Debugger", /buys the football/, () => studio.button("Run").click());
  await expect(journal).toContainText("buys the football");
  await doSomething(studio, "opens the honeypot");
  await expect(page.getByRole("alert")).toContainText("Ending: A honey feast");

  await studio.button("Saved games…").click();
  await studio.button("Replay").click();
  await expect(journal).not.toContainText("honeypot");
  await expect(journal).toContainText("snatches the beach ball");

  await studio.button("Saved games…").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), studio.button("Load a file…").click()]);
  await chooser.setFiles({
    name: "a.json",
    mimeType: "text/plain",
    buffer: Buffer.from('{"format": "beatwright-save", "version": 1}'),
  });
  await expect(page.getByRole("dialog", { name: /could not be opened/ })).toContainText(
    "At story: This field is missing",
  );
});

test(
  "conflicts are answered, and a story that is broken in its tree is caught and repaired",
  { tag: "@soak" },
  async ({ studio, page }) => {
    const builder = new Builder(studio);
    await page.setViewportSize({ width: 1280, height: 720 });
    await page.emulateMedia({ colorScheme: "dark" });
    await openBears(studio);
    await studio.lens("Analysis");
    const toLuna = result(studio, "gives the beach ball to Luna").filter({ hasText: "gives the beach ball to Bo" });
    await toLuna.click();
    await builder.press("Interfere");
    await builder.type("What is said", "That is for Bo!");
    await expect(toLuna).toContainText("That is for Bo!");
    await result(studio, "Bo earns money").click();
    await builder.press("Play it");
    await expect(builder.details().locator('[data-playing="true"]')).toContainText("Earn money");
    await studio.shot("analysis");
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    await builder.press("Edit the repair on the board");
    await studio.expectRows([["Earn money"], ["Buy a ball"]]);

    await studio.lens("Game");
    await playUntil(studio, "The story waits for you", /gives the beach ball to Bo/, () =>
      studio.button("Run").click(),
    );
    await doSomething(studio, "gives the beach ball to Luna");
    await expect(studio.region("Debugger")).toContainText("That is for Bo!");

    await studio.lens("Tree");
    await page.getByLabel("Part of the tree").selectOption("The beats of “A game of catch”");
    await builder.step("The visitor gives the beach ball").first().click();
    await builder.press("Delete the event");
    await studio.lens("Analysis");
    await expect(result(studio, "Route: beats 1 → 2 → 3 → 4")).toContainText("Bo holds the beach ball");
    await studio.button("Repair with inserted events").click();
    await studio.expectReady();
    await builder.goTo("Play");
    await expect(studio.button("Beat 5: safe")).toBeVisible();

    await studio.lens("Map");
    for (const arc of ["Courtship", "Honey", "Bees"]) {
      await page.locator(".map-arc", { hasText: arc }).click();
      await builder.details().getByLabel("Begins").selectOption("Never by itself");
    }
    await studio.shot("map");
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    await studio.lens("Playtests");
    await builder.type("Runs", "30", page.locator(".views-bar"));
    await studio.button("Run playtests").click();
    const stuck = page.getByRole("group", { name: "Stuck runs" });
    await expect(stuck).toContainText("no ending was reached", { timeout: 40_000 });
    await stuck
      .getByRole("button", { name: /^Replay/ })
      .first()
      .click();
    await expect(studio.region("Active arcs")).toContainText("A game of catch");
    await expect(studio.button("Pause")).toBeVisible();
  },
);

test("a choice is drawn on the board, and Complete fills each branch", async ({ studio, page }) => {
  await studio.openBank();
  await studio.button("A choice").click();
  await page.getByRole("group", { name: "Way 1" }).getByLabel("The player's choice").fill("Quietly");
  for (const [beat, event] of [
    [4, "Bribe"],
    [2, "Pickpocket"],
  ] as const) {
    await studio.beat(beat).click();
    await (await studio.findEvent(event)).click();
  }
  await studio.button("Pictures on cards").click();
  await studio.button("Complete").click();
  await studio.expectReady();
  for (const event of ["Pickpocket", "Bribe"]) await expect(studio.card(event).first()).not.toContainText("someone");
  await studio.shot("choice");
  await studio.lens("Map");
  await page.locator(".map-arc", { hasText: "My story" }).click();
  await studio.region("Details").getByLabel("Begins").selectOption("At the start");
  await new Builder(studio).type("Priority", "5");
  await studio.lens("Game");
  await prompt(studio).getByRole("button", { name: "Quietly" }).click();
  await expect(studio.region("Debugger")).toContainText("The player chooses “Quietly”.");
  await studio.shot("bank");
});
