import { expect } from "@playwright/test";
import { Builder } from "./builder";
import { pointIn, test } from "./studio";

const row = (studio, list: string, name: string) =>
  studio
    .region(list)
    .getByRole("button", { name: new RegExp(`^${name}( Has an? \\w+)?$`) })
    .first();
const action = (studio, name: string) => row(studio, "Events and affordances", name);

test("relations are edited in a matrix and a graph, and a counter is paid from", async ({ studio, page }) => {
  const builder = new Builder(studio);
  const start = studio.region("At the start");
  await builder.start("A market");
  await builder.draw("Outdoors", [0.2, 0.2], [0.8, 0.8], "the square");
  for (const [i, name] of ["Ann", "Bob", "Cy"].entries()) {
    await builder.place("Person", 0.3 + i * 0.2, 0.5);
    await builder.type("Name", name);
  }

  await builder.goTo("Facts");
  await builder.choose("New fact", "Relation", studio.region("All facts"));
  await builder.name("who is married to other", "Sentence");
  await builder.details().getByLabel("Symmetric").check();
  await builder.details().getByLabel("At a time").selectOption("Only one other");
  await start.getByLabel("Ann is married to Bob").check();
  await expect(start.getByLabel("Bob is married to Ann")).toBeChecked();
  await studio.shot("matrix");
  await builder.press("Graph", start);
  const member = (name: string) => start.locator(".member", { hasText: name }).locator(".portrait");
  await expect(start.locator(".react-flow__edge")).toHaveCount(1);
  await studio.drag(member("Cy"), member("Bob"));
  await studio.shot("graph");
  await builder.press("Matrix", start);
  await expect(start.getByRole("checkbox", { checked: true })).toHaveCount(2);
  await expect(start.getByLabel("Bob is married to Cy")).toBeChecked();

  await builder.choose("New fact", "Number", studio.region("All facts"));
  await builder.name("who has amount gold", "Sentence");
  await builder.type("Least", "0");
  await builder.type("Most", "1000");
  await builder.type("Step", "100");
  await start.getByLabel("Ann has … gold").fill("500");
  await studio.shot("counter");

  await builder.goTo("Events");
  await builder.make("Event", "Pay");
  await builder.choose("Add a role", "Person");
  await builder.choose("Add an effect", "the actor has less gold");
  await builder.type("Amount", "300");
  await builder.press("Text", builder.part("Effects"));
  await page.getByRole("textbox", { name: "Effects" }).press("Control+End");
  await page.keyboard.type("\ngol");
  await expect(page.getByRole("option", { name: /^gold/ })).toBeVisible();
  // The editor takes no key for a list that has been open for under 75 ms.
  await page.waitForTimeout(150);
  await studio.shot("completion");
  await page.keyboard.press("Enter");
  await page.keyboard.type("target");
  await page.keyboard.press("End");
  await page.keyboard.type(" += 3oo");
  await expect(builder.part("Effects")).toContainText('There is no fact called "3oo".');
  await expect(page.locator(".cm-lintRange-error")).toBeVisible();
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("00");
  await builder.press("Pickers", builder.part("Effects"));
  await expect(builder.details()).toContainText("The actor has at least 300 gold");
  await studio.shot("pay");

  await builder.press("Add it to the story");
  await studio.fill("Pay", "Actor", "Cy");
  await studio.button("Complete").click();
  await expect(studio.added()).toContainText("Pay: Ann, Cy");
  await studio.beat(2).click();
  await expect(studio.region("Inspector")).toContainText("Ann has");
  await studio.shot("paid");
});

test("a tree's steps are dragged, wrapped and deleted, and what it comes to follows", async ({ studio, page }) => {
  const builder = new Builder(studio);
  const titles = () => page.locator(".tree-step strong").allInnerTexts();
  await studio.openCastle();
  await builder.goTo("Events");
  await action(studio, "Spook").click();
  await expect(builder.part("Needs").last()).toContainText("The ghost inhabits the haunt");
  await studio.shot("spook");
  await builder.step("Burst out").click();
  await builder.press("Edit the affordance", studio.region("Step"));
  await expect.poll(titles).toEqual(["Sequence", "Tint", "Show", "Set state"]);

  const top = await pointIn(builder.step("Tint"), 0.5, 0);
  await studio.drag(builder.step("Set state"), top);
  await expect.poll(titles).toEqual(["Sequence", "Set state", "Tint", "Show"]);
  await builder.choose("Put it inside", "Parallel", studio.region("Step"));
  await studio.region("Step").getByLabel("Runs as").selectOption("Parallel: until one succeeds");
  await builder.choose("Add a step", "Wait", page.locator('.react-flow__node[data-id="0.0.1"]'));
  await expect(builder.part("Left out, as it turns on timing")).toContainText("The ghost is not in the haunt");
  await expect(builder.part("Afterwards")).toContainText("nothing");
  await studio.shot("race");
  await page.keyboard.press("Delete");
  await expect(builder.part("Afterwards")).toContainText("The ghost is not in the haunt");

  await builder.step("Tint").click();
  await page.keyboard.press("Control+c");
  await builder.step("Show").click();
  await page.keyboard.press("Control+v");
  await expect.poll(titles).toEqual(["Sequence", "Parallel", "Set state", "Tint", "Show", "Tint"]);

  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+d");
  await builder.name("Seep out");
  await expect(action(studio, "Burst out")).toBeVisible();
  await expect(builder.details().getByLabel("Id")).toHaveValue("seep-out");
});

test("a card leads to its event and back, an unmet need to a new event, and an empty slot to a new character", async ({
  studio,
  page,
}) => {
  const builder = new Builder(studio);
  await studio.openCastle("The scare");
  await studio.card("Spook").locator("header").dblclick();
  await builder.choose("Add a need", "the victim is wide awake");
  await studio.button("Back").click();
  await studio.button("Complete").click();
  await expect(page.getByRole("alert")).toContainText("impossible");

  await studio.card("Spook").locator("header").click();
  await studio.shot("need");
  await studio.region("Inspector").getByRole("listitem").filter({ hasText: "wide awake" }).getByRole("button").click();
  await builder.name("Drink coffee");
  await expect(builder.part("Effects")).toContainText("the victim is wide awake");
  await studio.button("Back").click();
  await studio.fill("Spook", "Ghost", "the grey lady");
  await studio.button("Complete").click();
  await expect(page.getByRole("alert")).toContainText("reason");
  await studio.button(/^Have the scientist want/).click();
  await expect(studio.added().filter({ hasText: "Drink coffee" })).toHaveCount(1);
  await studio.expectReady();
  await expect(studio.card("Inhabit")).toContainText("The grey lady slips into the painting");

  await builder.goTo("Scene");
  await expect(studio.button("The scare: ready")).toBeVisible();
  await builder.find("The front door");
  await builder.press("Remove", builder.details().locator(".clause", { hasText: "has the key" }));
  await expect(studio.button(/^The scare: \d gaps?$/)).toBeVisible();
  await studio.button(/^\d+ problems?$/).click();
  // These are found last, and move the other problems down.
  await expect(studio.region("Problems").getByText("It cannot be completed")).toHaveCount(2);
  await studio.shot("problems");
  await studio
    .region("Problems")
    .getByRole("button", { name: /Unlock a door.*can never happen/ })
    .click();
  await expect(builder.details().getByLabel("Name", { exact: true })).toHaveValue("Unlock a door");
  await expect(builder.part("Effects")).toBeInViewport();
});

test("usages are found, ids are renamed everywhere, and a deletion shows its reach and is one undo step", async ({
  studio,
  page,
}) => {
  const builder = new Builder(studio);
  await studio.openCastle();
  await page.keyboard.press("Control+k");
  await page.keyboard.type("ghost inhabits");
  await page.keyboard.press("Enter");
  await builder.press("Find usages");
  await expect(builder.part("Used by")).toContainText(/Ghost is roaming.*Burst out.*Inhabit.*Go somewhere/);
  await builder.type("Id", "haunts");
  const before = await builder.saved();
  expect(JSON.stringify(before)).not.toContain("inhabits(");
  expect(before.facts.roaming.means).toBe("every h: haunt (not haunts(ghost, h))");

  await builder.goTo("Scene");
  await builder.press("Ghost", builder.part("This world's kinds", studio.region("Library")));
  await studio.shot("castle");
  await page.keyboard.press("Delete");
  await expect(page.getByRole("list", { name: /deleted too/ })).toContainText(/Spook.*The ghost|The ghost.*Spook/);
  await expect(page.getByRole("list", { name: /Will lose/ })).toContainText("The scare");
  await studio.shot("delete");
  await studio.button("Delete and tidy up").click();
  await expect(builder.listed("The ghost")).toHaveCount(0);
  expect((await builder.saved()).arcs.scare.beats).toEqual([]);
  await page.keyboard.press("Control+z");
  expect(await builder.saved()).toEqual(before);
});

test("an event is pasted into another project with what it needs, and a pack's clashes are settled in view", async ({
  studio,
  page,
}) => {
  const builder = new Builder(studio);
  await studio.openCastle();
  await builder.goTo("Events");
  await action(studio, "Spook").click();
  await page.keyboard.press("Control+c");
  await action(studio, "Go somewhere").click();
  await builder.goTo("Scene");
  await builder.press("Export a pack…");
  await page.getByRole("checkbox", { name: "Go somewhere" }).check();
  await studio.shot("export");
  const [download] = await Promise.all([page.waitForEvent("download"), studio.button("Download").click()]);
  const pack = Buffer.concat(await (await download.createReadStream()).toArray()).toString();

  await builder.start("Another house");
  await page.keyboard.press("Control+v");
  await expect(builder.details().getByLabel("Name", { exact: true })).toHaveValue("Spook");
  const pasted = await builder.saved();
  expect([Object.keys(pasted.affordances), Object.keys(pasted.kinds)]).toEqual([
    ["burst-out", "turn-key"],
    ["container", "door", "ghost", "haunt", "item", "key", "lockable", "mortal", "person", "place"],
  ]);

  await studio.dropFiles({ "castle.pack.json": pack });
  const clash = builder.part("Go somewhere", page.getByRole("dialog"));
  await expect(clash).toContainText("for every haunt, the actor is not in that haunt");
  await expect(clash).not.toContainText(/\w\(/);
  await builder.press("Keep both", clash);
  await studio.shot("clash");
  await studio.button("Add to this project").click();
  const { events } = await builder.saved();
  expect([events.go, events["go-2"].needs.length]).toEqual([pasted.events.go, 4]);

  await builder.goTo("Scene");
  await builder.press("Add a pack…");
  await studio.button("Add Talk and secrets").click();
  await studio.button("Add to this project").click();
  await builder.goTo("Events");
  await expect(action(studio, "Confide")).toBeVisible();
});

for (const colorScheme of ["light", "dark"] as const) {
  test(
    `the builder passes axe in the ${colorScheme} theme at 1280 by 720`,
    { tag: colorScheme === "dark" ? "@soak" : [] },
    async ({ studio, page }) => {
      const builder = new Builder(studio);
      const check = (name: string) => studio.audit(`${name}-${colorScheme}`);
      await page.setViewportSize({ width: 1280, height: 720 });
      await page.emulateMedia({ colorScheme });
      await studio.openBank();
      await builder.goTo("Scene");
      await builder.listed("The alley guard").click();
      await check("world");
      await builder.goTo("Facts");
      await studio.region("All facts").getByRole("searchbox").fill("holds");
      await row(studio, "All facts", "Holder holds item").click();
      await check("facts");
      await builder.goTo("Events");
      await action(studio, "Give").click();
      await builder.step("Speak to").click();
      await studio.button("Try it").click();
      await expect(builder.step("Sequence")).toHaveAttribute("data-status", "success");
      await check("events");
    },
  );
}
