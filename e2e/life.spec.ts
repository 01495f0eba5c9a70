import { expect } from "@playwright/test";
import { Builder } from "./builder";
import { test } from "./studio";

test(
  "the bank's customers live by their mix, which refuses an event that would change the story",
  { tag: "@soak" },
  async ({ studio, page }) => {
    const builder = new Builder(studio);
    const row = (name: string) => builder.details().getByRole("row").filter({ hasText: name });
    await studio.openBank();
    await builder.goTo("Life");
    await expect(row("Queue at a counter")).toContainText("38%");
    await studio.button("Watch").click();
    await expect(page.getByRole("timer")).toHaveText(/0:1\d/, { timeout: 40_000 });
    await expect(row("Queue at a counter").getByRole("cell").nth(3)).toHaveText(/^[2-5]\d%$/);
    await studio.shot("bank");

    await builder.choose("Add an event", "Pickpocket");
    await expect(builder.details().getByRole("alert")).toContainText(/would change the story.*holds the card/);
    await expect(row("Pickpocket")).toHaveCount(0);
    await builder.type("Weight of Queue at a counter", "0");
    await expect(row("Queue at a counter").getByRole("cell").nth(3)).toHaveText("0%");
    await expect(row("Make small talk").getByRole("cell").nth(3)).toHaveText(/^[1-9]\d+%$/);
    await studio.button("Pause").click();

    await row("Sit and wait").getByRole("button", { name: "Sit and wait", exact: true }).click();
    await builder.choose("Add an effect", "the actor has cash");
    await builder.goTo("Life");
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

  await builder.goTo("Life");
  await studio.shot("empty");
  await studio.button("New group").click();
  await builder.name("the regulars");
  await builder.choose("Add members", "Everyone in the taproom");
  await builder.press("Remove the person 2");
  await builder.choose("Add an event", "Pass the time");
  await builder.choose("Add an event", "Sit on the bench");
  await page.getByLabel("Speed").selectOption("4×");
  await studio.button("Watch").click();
  for (const name of ["Pass the time of day", "Sit on the bench"])
    await expect(builder.details().getByRole("row").filter({ hasText: name }).getByRole("cell").nth(3)).toHaveText(
      /^[3-6]\d%$/,
    );
  await studio.shot("inn");
  const { objects } = await builder.saved();
  expect(objects.regulars).toMatchObject({
    facts: ["at(taproom)"],
    mix: { "pass-the-time-of-day": 1, "sit-on-the-bench": 1 },
  });
  expect([objects.person.facts, objects["person-2"].facts]).toEqual([["member-of(regulars)"], undefined]);
});
