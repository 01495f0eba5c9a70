import { expect } from "@playwright/test";
import { Builder } from "./builder";
import { type Studio, test } from "./studio";

const soFar = (studio: Studio, event: string) =>
  studio.region("Crowds").getByRole("row").filter({ hasText: event }).getByRole("cell").nth(2);

async function watch(studio: Studio) {
  await studio.button("Watch them in Play").click();
  await studio.page.getByLabel("What is played").selectOption("No story");
  await studio.page.getByLabel("Full detail everywhere").check();
  await studio.button("Run").click();
}

test(
  "the bank's customers live by their mix, which refuses an event that would change the story",
  { tag: "@soak" },
  async ({ studio, page }) => {
    const builder = new Builder(studio);
    const row = (name: string) => builder.details().getByRole("row").filter({ hasText: name });
    await studio.openBank();
    await builder.open("Crowds", /customers/i);
    await expect(row("Queue at a counter")).toContainText("38%");
    await watch(studio);
    await expect(page.getByRole("timer")).toHaveText(/0:1\d/, { timeout: 40_000 });
    await expect(soFar(studio, "Queue at a counter")).toHaveText(/^[2-5]\d%$/);
    await studio.audit("bank");

    await builder.press(/^Edit .*customers/, studio.region("Crowds"));
    await builder.choose("Add an event", "Pickpocket");
    await expect(builder.details().getByRole("alert")).toContainText(/would change the story.*holds the card/);
    await expect(row("Pickpocket")).toHaveCount(0);
    await builder.type("Weight of Queue at a counter", "0");
    await builder.press("Watch them in Play");
    await studio.button("Start again").click();
    await studio.button("Run").click();
    await expect(soFar(studio, "Queue at a counter")).toHaveText("0%");
    await expect(soFar(studio, "Make small talk")).toHaveText(/^[1-9]\d+%$/);
    await studio.button("Pause").click();

    await builder.open("Crowds", /customers/i);
    await row("Sit and wait").getByRole("button", { name: "Sit and wait", exact: true }).click();
    await builder.choose("Add an effect", "the actor has cash");
    await builder.open("Crowds", /customers/i);
    await expect(builder.details().getByRole("status")).toContainText("“Sit and wait” would change the story");
  },
);

test("a new world gets a group, members and things for them to do", { tag: "@soak" }, async ({ studio, page }) => {
  const builder = new Builder(studio);
  await builder.start("The inn");
  await builder.draw("Room", [0.25, 0.25], [0.75, 0.75], "the taproom");
  await builder.place("Bench", 0.5, 0.32);
  for (const across of [0.35, 0.5, 0.65]) await builder.place("Person", across, 0.6);
  await builder.place("Animal", 0.6, 0.45);

  await builder.goTo("Crowds");
  await studio.shot("empty");
  await builder.press("New group", studio.region("Crowds"));
  await builder.name("the regulars");
  await builder.choose("Add members", "Everyone in the taproom");
  await builder.press("Remove the person 2");
  await builder.choose("Add an event", "Pass the time");
  await builder.choose("Add an event", "Sit on the bench");
  await watch(studio);
  await page.getByLabel("Speed").selectOption("4×");
  for (const name of ["Pass the time of day", "Sit on the bench"])
    await expect(soFar(studio, name)).toHaveText(/^[3-6]\d%$/);
  await studio.shot("inn");
  const { objects } = await builder.saved();
  expect(objects.regulars).toMatchObject({
    facts: ["at(taproom)"],
    mix: { "pass-the-time-of-day": 1, "sit-on-the-bench": 1 },
  });
  expect([objects.person.facts, objects["person-2"].facts]).toEqual([["member-of(regulars)"], undefined]);
});
