import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { longConversation } from "../test/story-graphs.js";
import { written } from "../test/typing";
import { event, fact, projectOf } from "../test/worlds";
import { type Studio, test } from "./studio";

const act = (label, sentence, needs, effects) => event(label, "who:person", needs, effects, { sentence, duration: 1 });

const harbour = projectOf({
  kinds: { person: { label: "Person", character: true } },
  objects: {
    ann: { label: "Ann", kind: "person", position: [0, 0] },
    bob: { label: "Bob", kind: "person", position: [2, 0] },
  },
  facts: {
    ticket: fact("{who} has a ticket", "who:person"),
    late: fact("the ferry is waiting"),
    rude: fact("the ferryman is offended"),
  },
  events: {
    buy: act("Buy a ticket", "{who} buys a ticket", [], ["ticket(who)"]),
    beg: act("Beg a ticket", "{who} begs a ticket", [], ["ticket(who)"]),
    board: act("Board", "{who} boards the ferry", ["ticket(who)", "not (late and rude)"], []),
  },
});

const FERRY = `Bob: The ferry leaves at dusk.
* Queue
    @ buy(ann)
* Wander off ~ late
    Ann: There is time.
Bob: Move along.
* Say nothing
    Bob: Good.
* Insult him ~ rude
    Ann: Make me.
@ board(ann)
-> END Across`;

const problemsOn = (page: Page) => page.getByRole("region", { name: "Problems" });

async function planning(studio: Studio, item: string) {
  await studio.button("More planning").click();
  await studio.page.getByRole("menuitem", { name: item }).click();
}

test("a dead end is found with its choices, stops an export, and is mended in one click", async ({ studio, page }) => {
  await studio.openProject(written(FERRY, harbour).project);
  await studio.button(/^\d+ problems?$/).click();
  await expect(problemsOn(page)).toContainText(/It cannot be completed.*“Wander off” and “Insult him”/);
  await problemsOn(page)
    .getByRole("button", { name: /It cannot be completed/ })
    .click();
  await expect(studio.card("boards the ferry")).toContainText("A dead end");
  await expect(studio.card("boards the ferry")).toContainText("Ann has a ticket (by way of “Wander off”)");
  await expect(page.getByRole("status", { name: "State of the story" })).toContainText("A dead end, 2 unmet needs");
  await studio.audit("dead-end");

  await page.keyboard.press("Control+e");
  await page.getByRole("radio", { name: /^ink/i }).check();
  await page.getByRole("dialog").getByRole("button", { name: "Export", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText(/Nothing was exported.*“Insult him”/);
  await studio.shot("refused");
  expect(readFileSync(await studio.download(studio.button("Export it with its gaps")), "utf8")).toContain("Insult him");
  await page.keyboard.press("Escape");

  await studio.button("Complete").click();
  const fix = studio.button("Offer “Insult him” only if it is not true that the ferry is waiting");
  await expect(fix).toBeVisible();
  await studio.audit("fixes");
  await fix.click();
  await studio.expectReady();
  await expect(studio.button("No problems")).toBeVisible();
  await expect(studio.added()).toHaveCount(1);
  await studio.command("Switch between light");
  await studio.audit("mended-dark");

  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await expect(problemsOn(page)).toContainText("It cannot be completed");
});

test("other completions, the trace and an outline each take an arc that branches", async ({ studio, page }) => {
  await studio.openProject(written(FERRY.replace(" ~ rude", ""), harbour).project);
  await planning(studio, "Step through");
  await expect(page.getByRole("combobox", { name: "Choice 1" }).locator("option:checked")).toHaveText("Wander off");
  await studio.button("Next complete plan").click();
  await expect(page.locator(".plan-step").filter({ hasText: /(buys|begs) a ticket/ })).toHaveCount(1);
  await studio.audit("trace");
  await page.keyboard.press("Escape");

  await planning(studio, "Other completions");
  await expect(studio.button("Use this")).toHaveCount(2);
  await expect(page.getByRole("region", { name: "Completion 1" })).toContainText("Only if it is not true that Ann has");
  await studio.audit("alternatives");
  await studio.button("Use this").last().click();
  await studio.expectReady();

  await studio.command("Export as an outline");
  await page.getByRole("combobox", { name: "Choice 1" }).selectOption("Wander off");
  await studio.audit("outline");
});

test("what is never played is flagged as it is typed, and a beat says how it is reached", async ({ studio, page }) => {
  await studio.openProject(written(FERRY.replace(" ~ rude", ""), harbour).project);
  await page.keyboard.press("t");
  await page.getByRole("textbox", { name: "The arc as text" }).press("Control+End");
  await page.keyboard.type("\nBob: Farewell.");
  await expect(page.getByRole("status", { name: "About this row" })).toContainText("It comes after an ending");
  await page.keyboard.press("Escape");
  await page.keyboard.press("t");
  await expect(studio.card("Farewell")).toContainText("It comes after an ending");
  await studio.shot("after-ending");
  await page.keyboard.press("o");
  await studio.beat(3).click();
  await expect(page.getByText(/This beat: reached, soonest by “Wander off”/)).toBeVisible();
  await studio.audit("routes");
});

test("a branch whose ending is deleted is flagged on the board and in the outline", async ({ studio, page }) => {
  const text =
    "* Stay -> Shore\n* Sail -> Sea\n== Shore\nAnn: Surf.\n@ buy(ann)\nAnn: Sand.\n-> END Dry\n== Sea\nAnn: Salt.\n-> END Wet";
  await studio.openProject(written(text, harbour).project);
  await studio.expectReady();
  await page.getByText("Dry", { exact: true }).click();
  await page.getByRole("combobox", { name: "Then" }).selectOption({ index: 0 });
  await expect(studio.region("Story")).toContainText("This branch runs on into the next one, “Sea”");
  await studio.audit("runs-on");
  await studio.button("Outline").click();
  await expect(page.locator(".outline-beat").filter({ hasText: "Sand." })).toContainText("runs on");
});

test("in a long conversation, what no route reaches is added after a pause", async ({ studio, page }) => {
  const json = longConversation(30, 12);
  const last = json.arcs.main.beats.findLast(({ cards }) => cards.length > 0);
  last.when = "trust > 90";
  await studio.openProject(json);
  await studio.expectReady();
  await studio.button(/^\d+ problems?$/).click();
  await problemsOn(page)
    .getByRole("button", { name: /never played.*trust is more than 90/ })
    .click();
  await expect(studio.card("trust is more than 90")).toBeVisible();
  await studio.shot("late");
});
