import { expect } from "@playwright/test";
import { Builder } from "./builder";
import { test } from "./studio";

test("wants and a secret, made by hand, give a story its reasons", async ({ studio, page }) => {
  const builder = new Builder(studio);
  await builder.start("A theft", { "Lies and disguises": true });
  await builder.draw("Outdoors", [0.2, 0.2], [0.8, 0.8], "the square");
  for (const [kind, name, across] of [
    ["Container", "the barrel", 0.3],
    ["Item", "the ring", 0.4],
    ["Person", "Bo", 0.5],
    ["Person", "Ann", 0.6],
  ] as const) {
    await builder.place(kind, across, 0.5);
    await builder.type("Name", name);
  }
  await builder.moreSettings();
  await builder.choose("Add a want", "Ann holds the ring");
  await studio.audit("wants");
  await builder.find("Bo");
  await builder.choose("Add a want", "Bo is awake");
  await builder.find("The ring");
  await builder.choose("Add a starting fact", "hidden in the barrel");

  await builder.goTo("Facts");
  await builder.choose("New fact", "Secret", studio.region("All facts"));
  await builder.name("Where the ring is");
  await builder.choose("Choose a fact that holds at the start", "the ring is hidden in the barrel");
  await builder.choose("Add someone who knows", "Bo");
  await studio.audit("secret");
  expect(await builder.saved()).toMatchObject({
    objects: { ann: { goals: ["holds(self, ring)"] }, bo: { goals: ["not down(self)"] } },
    secrets: { "where-the-ring-is": { fact: "hidden(ring, barrel)", knownBy: ["bo"] } },
  });

  const inspector = studio.region("Inspector");
  await builder.goTo("Story");
  await studio.dropEvent("Tip off");
  await studio.fill("Tip off", "Actor", "Bo");
  await studio.dropEvent("Search");
  await studio.fill("Search", "Actor", "Ann");
  await studio.button("Complete").click();
  await studio.expectReady();
  await studio.card("Ann searches").getByText("Ann searches").click();
  await expect(inspector).toContainText("Ann wants this: Ann holds the ring.");

  await studio.card("Bo tells").getByText("Bo tells").click();
  await expect(inspector).toContainText("No reason was found for Bo to do this.");
  await builder.press("Give Bo a reason", inspector);
  const fixes = builder.part("Fixes", inspector).getByRole("button");
  await expect(fixes).toHaveText([/^\s*Have Bo want/, /Ann threatens Bo/, /Ann bribes Bo/]);
  await studio.audit("fixes");
  await fixes.nth(1).click();
  await expect(studio.card("Ann threatens Bo")).toBeVisible();
  await studio.expectReady();
  await studio.card("Bo tells").getByText("Bo tells").click();
  await expect(inspector).toContainText("if Bo has been threatened");

  await studio.command("Who knows what");
  await expect(page.getByRole("dialog")).toContainText(
    "Ann finds out at beat 2. Bo tells Ann that the ring is in the barrel.",
  );
  await expect(page.getByRole("dialog")).not.toContainText("misled");
  await studio.audit("chart");
  await page.keyboard.press("Escape");

  await studio.beat(1).click();
  await inspector.getByLabel("Whose mind").selectOption("Ann");
  await expect(inspector).toContainText("Wrongly: The ring is not hidden in the barrel");
  await studio.audit("outlook");
  await studio.beat(2).click();
  await expect(inspector).toContainText("Knows the secret: Where the ring is");

  // The fix is one step, and completing after it another.
  await studio.button("Undo").click();
  await studio.button("Undo").click();
  await expect(studio.card("Ann threatens Bo")).toHaveCount(0);
  expect((await builder.saved()).objects.bo.goals).toEqual(["not down(self)"]);
});

test("the mystery's cards open to show each plan, and the mistakes behind it", async ({ studio, page }) => {
  const inspector = studio.region("Inspector");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("/");
  await studio.button(/^The missing necklace/).click();
  await studio.button("The case").click();
  await studio.button("Complete").click();
  await expect(studio.added()).toHaveCount(7, { timeout: 30_000 });
  await studio.card("The butler lies").getByText("The butler lies").click();
  await expect(inspector).toContainText("The butler wants this: the gardener is under arrest.");
  await inspector.getByText("Why the butler expects that of the inspector").last().click();
  await expect(inspector.getByText(/wrongly thinks that the gardener took the necklace/).last()).toBeVisible();
  await studio.audit("plan");
  await studio.card("The lady searches the jewel box").getByText("The lady searches").click();
  await expect(inspector).toContainText("It will not get the lady that.");
});
