import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { Builder } from "./builder";
import { type Studio, test } from "./studio";

async function openVillages(studio: Studio) {
  await studio.page.goto("/");
  await studio.button(/^The villages A/).click();
  await expect(studio.region("The membrane").getByRole("button").first()).toBeVisible({ timeout: 40_000 });
}

async function find(studio: Studio, list: string, name: string) {
  await studio.region(list).getByRole("searchbox").fill(name);
  await studio.region(list).getByRole("button", { name, exact: true }).click();
}

test(
  "the villages live on, show a mind, take a new inn, and grow to 100,000 people",
  { tag: "@soak" },
  async ({ studio, page }) => {
    const builder = new Builder(studio);
    await page.setViewportSize({ width: 1280, height: 720 });
    await page.emulateMedia({ colorScheme: "dark" });
    await openVillages(studio);
    await page.getByLabel("Speed").selectOption("300×");
    await studio.button("Run").click();
    await expect(page.getByRole("timer")).toHaveText(/Day 1, (19|20):/, { timeout: 60_000 });
    await studio.button("Pause").click();
    await find(studio, "People", "Anke");
    await expect(builder.part("Intentions")).toContainText("Now");
    await expect(builder.part("Options weighed")).toContainText(/\d/);
    await builder.press("Bring the observer here");
    await expect(builder.details()).toContainText("Level 5");
    await studio.shot("mind");
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

    const time = await page.getByRole("timer").innerText();
    await studio.button("The villages: project menu").click();
    await page.getByRole("menuitem", { name: "Add a pack…" }).click();
    await studio.button("Add The Wayside Inn").click();
    await studio.button("Add to this project").click();
    await builder.goTo("Play");
    await expect(studio.region("The membrane").getByRole("button", { name: /^Inn yard/ })).toBeAttached();
    await expect(page.getByRole("timer")).toHaveText(time);

    await page.getByLabel("How many people").selectOption("100,000 people");
    const most = studio.region("People and cost by level").getByRole("cell", { name: /^9\d,\d{3}$/ });
    await expect(most).toBeVisible({ timeout: 60_000 });
    await studio.button("Whole map").click();
    await builder.settle();
    await studio.shot("many");
    await builder.open("Routines", "All of daily life");
    await builder.type("Population", "200001");
    await expect(page.getByText("It has to be a whole number from 1 to 200000.")).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(builder.details().getByLabel("Population")).toHaveValue("100000");
  },
);

test(
  "an outcome that has drifted from full detail is flagged, and can be taken over",
  { tag: "@soak" },
  async ({ studio }) => {
    const builder = new Builder(studio);
    await openVillages(studio);
    await builder.goTo("Events");
    await builder.press("Sip and chat", studio.region("Events and affordances"));
    await builder.type("Duration", "30");
    await builder.press("Estimate from full detail");
    await expect(builder.details().getByText("more than 10% off")).toBeVisible({ timeout: 90_000 });
    await builder.details().getByText("more than 10% off").scrollIntoViewIfNeeded();
    await studio.shot("estimate");
    await builder.press("Use what was seen");
    await expect(builder.details().getByText("is within 10%")).toBeVisible();
  },
);

test("a new world gets a routine, and its people follow it", async ({ studio, page }) => {
  const builder = new Builder(studio);
  await builder.start("The green");
  await builder.draw("Outdoors", [0.25, 0.25], [0.75, 0.75], "the green");
  await builder.place("Bench", 0.5, 0.32);
  await builder.place("Person", 0.4, 0.6);
  await builder.goTo("Routines");
  await studio.shot("empty");
  await builder.choose("New", "Person", studio.region("Routines"));
  await builder.choose("Add a desire", "Take the air");
  await studio.shot("routine");
  await find(studio, "Routines", "Take the air");
  await builder.press("New affordance");
  await builder.name("Stand about");
  await builder.type("Suitability", "2 + 5");
  await studio.shot("affordance");
  await builder.goTo("Play");
  await studio.button("Run").click();
  await studio
    .region("People")
    .getByRole("button", { name: /^The person/i })
    .click();
  await expect(builder.part("Options weighed")).toContainText(/Stand about.*7/);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await studio.shot("running");
});
