import { expect } from "@playwright/test";
import { loadProject, startGame } from "../src/engine";
import { arcOf } from "../test/playing";
import { projectOf } from "../test/worlds";
import { Builder } from "./builder";
import { test } from "./studio";

const outline = [
  [0, 0],
  [8, 0],
  [8, 8],
  [0, 8],
];
const actor = { id: "actor", kind: "person" };
const MILL = projectOf({
  name: "The mill",
  kinds: { person: { label: "Person", character: true } },
  facts: { dark: { sentence: "the power is off" }, alarm: { sentence: "the alarm rings" } },
  areas: { hall: { label: "the hall", outline } },
  objects: {
    ann: { label: "Ann", kind: "person", position: [2, 2], player: true },
    bo: { label: "Bo", kind: "person", position: [5, 5] },
  },
  events: {
    cut: { label: "Cut", sentence: "{actor} cuts the power", roles: [actor], needs: ["not dark"], effects: ["dark"] },
    flee: { label: "Flee", sentence: "{actor} flees", roles: [actor] },
  },
  arcs: { escape: { label: "Escape", order: 1, beats: [] } },
});

test("the player cuts the power for a while, and an arc begins when it comes back", async ({ studio, page }) => {
  const builder = new Builder(studio);
  const details = builder.details();
  const problems = studio.region("Problems");
  const open = (list: string, name: string) =>
    studio
      .region(list)
      .getByRole("button", { name: new RegExp(`^${name}`, "i") })
      .click();
  await studio.openProject(MILL);

  await test.step("an arc whose trigger nothing brings about is a problem", async () => {
    await (await studio.findEvent("Flee")).click();
    await studio.fill("Flee", "Actor", "Bo");
    await studio.command("Trigger and priority");
    await page.getByLabel("Begins").selectOption("When a condition holds");
    await builder.choose("Add a statement", "the alarm rings", page.getByRole("group", { name: "Trigger" }));
    await builder.goTo("Facts");
    await studio.button("1 problem").click();
    await expect(problems).toContainText("Nothing in the project makes this so: the alarm rings.");
  });

  await test.step("a fact that lasts mends that", async () => {
    await open("All facts", "the power is off");
    await builder.moreSettings();
    await details.getByRole("checkbox", { name: "Lasts for a while" }).press("Space");
    await builder.type("Lasts for", "0");
    await expect(page.getByText("It has to last for more than 0 seconds.")).toBeVisible();
    await builder.type("Lasts for", "90");
    await builder.choose("Add an effect", "the alarm rings", builder.part("When it runs out"));
    await expect(problems).toContainText("Nothing is wrong with the world.");
    await studio.audit("fact");

    await details.getByRole("checkbox", { name: "Fixed" }).check();
    await expect(problems).toContainText("Only a plain fact");
    await page.keyboard.press("Control+z");
    await details.getByRole("checkbox", { name: "Lasts for a while" }).uncheck();
    await expect(problems).toContainText("It never begins");
    await page.keyboard.press("Control+z");
    await expect(details.getByRole("spinbutton", { name: "Lasts for" })).toHaveValue("90");
    await expect(problems).toContainText("Nothing is wrong with the world.");
    await studio.button("Close the problems").click();
  });

  await test.step("the event is given to the player", async () => {
    await builder.goTo("Events");
    await open("Events and affordances", "Cut");
    await details.getByRole("checkbox", { name: "The player can do this" }).press("Space");
    await expect(details.getByLabel("The player's role").locator(":checked")).toHaveText("The actor");
    await studio.audit("event");
  });

  await test.step("the arc is marked as approximate, and its card as needed", async () => {
    await builder.goTo("Story");
    await studio.expectReady();
    await expect(page.getByRole("note", { name: "Approximate" })).toContainText("“the alarm rings”");
    await studio.card("Flee").locator("header").click();
    await studio.region("Inspector").getByRole("checkbox", { name: "Needed" }).press("Space");
    await expect(studio.card("Flee")).toContainText("Needed");
    await page.keyboard.press("Control+z");
    await expect(studio.card("Flee")).not.toContainText("Needed");
    await page.keyboard.press("Control+Shift+z");
    await expect(studio.card("Flee")).toContainText("Needed");
    await studio.audit("story");
  });

  const saved = await builder.saved();
  expect(saved.facts.dark).toMatchObject({ lasts: 90, afterwards: ["alarm"] });
  expect(saved.events.cut.byPlayer).toBe("actor");
  expect(saved.arcs.escape).toMatchObject({ trigger: "alarm", beats: [{ cards: [{ event: "flee", needed: true }] }] });

  const game = startGame(loadProject(JSON.stringify(saved)));
  const [offer] = game.offers();
  expect(offer.label).toBe("Ann cuts the power");
  game.send(offer.order);
  const began = new Map<string, number>();
  while (game.status().time < 120)
    for (const happening of game.step(0.5)) {
      if (happening.type !== "action") continue;
      began.set(happening.text, game.status().time);
      game.report(happening.id, true);
    }
  expect([...began.keys()]).toEqual(["Ann cuts the power", "Bo flees"]);
  expect(began.get("Bo flees")).toBeGreaterThan(90);
  expect(began.get("Bo flees")).toBeLessThan(96);
  expect(game.holds("alarm and not dark")).toBe(true);
});

test("a game shows what it waits for, and an arc does not begin while its trigger is being written", async ({
  studio,
  page,
}) => {
  const builder = new Builder(studio);
  const arcs = studio.region("Active arcs");
  const debug = studio.region("Debugger");
  const world = {
    ...MILL,
    facts: { ...MILL.facts, dark: { ...MILL.facts.dark, lasts: 600, afterwards: ["alarm"] } },
    events: { ...MILL.events, flee: { ...MILL.events.flee, needs: ["alarm"] } },
  };
  await studio.openProject({
    ...world,
    arcs: {
      escape: arcOf(world, ["cut bo", "flee bo"], { label: "Escape", trigger: "" }),
      later: arcOf(world, ["flee bo"], { label: "Later", order: 2 }),
    },
  });
  await builder.goTo("Play");
  await studio.button("Run").click();
  await expect(arcs).toContainText("The story waits until the alarm rings.", { timeout: 60_000 });
  await expect(arcs.locator(".badge")).toHaveText(["Waits"]);
  await debug.getByRole("button", { name: "Blackboard" }).click();
  await expect(debug.getByRole("listitem").filter({ hasText: "The power is off" })).toContainText(/\d:\d\d left/);
  await studio.audit("waiting");

  await studio.lens("Map");
  await page.locator(".react-flow__node", { hasText: "Later" }).click();
  await page.getByLabel("Begins").selectOption("When a condition holds");
  await expect(page.getByText("Until it has a statement, the arc does not begin.")).toBeVisible();
  expect((await builder.saved()).arcs.later.trigger).toBeUndefined();
  await builder.choose("Add a statement", "the bell tolls", page.getByRole("group", { name: "Trigger" }));
  const saved = await builder.saved();
  expect(saved.facts[saved.arcs.later.trigger].sentence).toBe("the bell tolls");
  await studio.audit("trigger");
});
