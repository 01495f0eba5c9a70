import { expect } from "@playwright/test";
import { Builder } from "./builder";
import { test } from "./studio";

test(
  "the haunted castle is built from a blank project, and only its scare is storyboarded",
  { tag: "@soak" },
  async ({ studio, page }) => {
    test.slow();
    const builder = new Builder(studio);
    const step = studio.region("Step");
    await builder.start("A haunted castle");

    await test.step("rooms", async () => {
      await builder.draw("Room", [0.15, 0.2], [0.5, 0.55], "the crypt");
      await builder.draw("Room", [0.5, 0.2], [0.85, 0.55], "the gallery");
      await builder.draw("Outdoors", [0.15, 0.55], [0.85, 0.8], "the courtyard");
      await builder.place("Ghost", 0.3, 0.35);
      await expect(page.locator(".area-label", { hasText: "unreachable" })).toHaveCount(2);
      await studio.shot("unreachable");
      await builder.join("Passage", 0.5, 0.4);
      await builder.join("Door", 0.7, 0.55);
      await builder.type("Name", "the gate");
      await builder.choose("Add a starting fact", "is locked");
      await expect(page.locator(".area-label", { hasText: "unreachable" })).toHaveCount(0);
    });

    await test.step("kinds and objects", async () => {
      await builder.place("Painting", 0.7, 0.26);
      await builder.place("Key", 0.55, 0.7);
      await builder.place("Person", 0.35, 0.7);
      await builder.type("Name", "the scientist");
      await builder.press("Give it a kind of its own");
      await builder.name("Scientist");
      await builder.details().getByLabel("Top", { exact: true }).fill("#f1f1ec");
      await studio.button("View from above").click();
      await studio.shot("kind");
      await builder.listed("The painting").click();
      await studio.shot("object");
    });

    await test.step("the inhabit affordance, and its tree", async () => {
      await builder.press("New affordance");
      await builder.name("Inhabit");
      await builder.choose(/^Played by/, "Ghost", builder.part("Role 2"));
      await builder.type("Role's name", "ghost", builder.part("Role 2"));
      await builder.choose("Add a need", "is with");
      await builder.addStep("Go to");
      await builder.addStep("Hide");
      await builder.addStep("Tint");
      await builder.addStep("Set state");
      await builder.choose("Add a change", "the ghost inhabits the painting", step);
      await builder.addStep("Wait");
      await expect(builder.part("Afterwards")).toContainText("The ghost inhabits the painting");

      await studio.button("Try it").click();
      await expect(builder.step("Wait")).toHaveAttribute("data-status", "running");
      await studio.shot("trial");
      await expect(studio.region("Try it")).toContainText("Arranged for this trial");
      await expect(builder.step("Wait")).toHaveAttribute("data-status", "success");
      await builder.press("Make an event of it");
    });

    await test.step("events", async () => {
      await builder.make("Event", "Investigate");
      await builder.choose(/^Played by/, "Scientist", builder.part("Role 1"));
      await builder.choose("Add a role", "Painting");
      await builder.type("Sentence", "actor investigates the painting");
      await builder.choose("Add a need", "is with");
      await builder.choose("Add an effect", "the actor is studying the painting");

      await builder.make("Event", "Spook");
      await builder.choose(/^Played by/, "Ghost", builder.part("Role 1"));
      await builder.choose("Add a role", "Scientist");
      await builder.choose("Add a role", "Painting");
      await builder.type("Sentence", "actor bursts out of the painting and spooks the scientist");
      await builder.choose("Add a need", "the actor inhabits");
      await builder.choose("Add a need", "the scientist is studying");
      await builder.choose("Add an effect", "the scientist is spooked");
      await builder.addStep("Show");
      await builder.addStep("Say");
      await builder.type("Words", "Boo!", step);
      await builder.addStep("Gesture");
      await builder.choose(/^Who/, "the scientist", step);
      await step.getByLabel("Gesture", { exact: true }).selectOption("Cower");
      await studio.shot("event");
      await expect(studio.button("No problems")).toBeVisible();
    });

    await test.step("the story", async () => {
      await builder.goTo("Story");
      await studio.dropEvent("Spook");
      await studio.button("Complete").click();
      await expect(studio.added()).toHaveCount(4);
      await page.keyboard.press("o");
      await expect(page.locator(".entry-head")).toHaveCount(5);
      const told = (await page.locator(".entry-head").allInnerTexts()).join();
      for (const deed of ["picks up the key", "unlocks the gate", "investigates", "nhabit"])
        expect(told).toContain(deed);
      await studio.play().click();
      await expect(page.locator(".bubbles p", { hasText: "Boo!" })).toBeVisible({ timeout: 60_000 });
      await expect(page.getByRole("log")).toContainText(
        "The ghost bursts out of the painting and spooks the scientist",
      );
      await studio.shot("scare");
      await expect(page.getByRole("log")).toContainText("The end");
    });

    const { areas, facts, objects } = await builder.saved();
    expect([Object.keys(areas), Object.keys(objects)]).toEqual([
      ["courtyard", "crypt", "gallery"],
      ["gate", "ghost", "key", "painting", "scientist"],
    ]);
    expect(facts.inhabits).toEqual({
      sentence: "{ghost} inhabits {painting}",
      roles: [
        { id: "ghost", kind: "ghost" },
        { id: "painting", kind: "painting" },
      ],
    });
  },
);
