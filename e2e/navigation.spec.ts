import { expect, type Page } from "@playwright/test";
import { Builder, SECTIONS } from "./builder";
import { pointIn, type Studio, test } from "./studio";

const person = { id: "who", kind: "person" };

/** A mill in which a key opens a chest, with as many empty arcs as are asked for. */
const mill = (more = 0) => ({
  format: "beatwright-story",
  version: 2,
  name: "The mill",
  kinds: { person: { label: "Person", character: true }, miller: { label: "Miller", parents: ["person"] } },
  facts: {
    keyed: { sentence: "{who} has the key", roles: [person] },
    rich: { sentence: "{who} is rich", roles: [person] },
  },
  areas: {
    yard: {
      label: "the yard",
      outline: [
        [0, 0],
        [12, 0],
        [12, 9],
        [0, 9],
      ],
    },
  },
  objects: {
    ann: { label: "Ann", kind: "miller", position: [3, 4] },
    bob: { label: "Bob", kind: "person", position: [7, 4] },
  },
  events: {
    amble: { label: "Amble", category: "Air", roles: [person] },
    find: { label: "Find the key", roles: [person], effects: ["keyed(who)"] },
    open: { label: "Open the chest", roles: [person], needs: ["keyed(who)"], effects: ["rich(who)"] },
    retire: { label: "Retire", roles: [person], needs: ["rich(who)"] },
    grind: { label: "Grind", roles: [{ id: "who", kind: "miller" }] },
    key: { label: "Key", roles: [person] },
  },
  arcs: {
    chest: {
      label: "The chest",
      order: 1,
      beats: [{ id: "b", cards: [{ id: "c", event: "open", cast: { who: "bob" } }] }],
    },
    flood: { label: "The flood", order: 2, beats: [] },
    fair: { label: "The fair", order: 3, beats: [] },
    ...Object.fromEntries(
      Array.from({ length: more }, (_, i) => [
        `side-${i}`,
        { label: `Errand ${i}`, order: 4 + i, folder: `Village ${i % 20}`, beats: [] },
      ]),
    ),
  },
});

const sections = (page: Page) => page.getByRole("navigation", { name: "Sections of the world" });
const expectSection = (page: Page, name: string) =>
  expect(sections(page).getByRole("button", { pressed: true })).toHaveText(name);
const arcLines = (studio: Studio) => studio.region("Arcs").locator(".library-item > span");
const event = (studio: Studio, name: string) => studio.region("Events and affordances").getByRole("button", { name });

async function fromMenu(studio: Studio, menu: string, item: string) {
  await studio.button(menu).click();
  await studio.page.getByRole("menuitem", { name: item }).click();
}

test("World's sections share a navigator, keep their own keys, and are found by undo and by bookmarks", async ({
  studio,
  page,
}) => {
  const builder = new Builder(studio);
  await studio.openProject(mill());
  await expect(page.getByRole("navigation", { name: "Workspaces" }).getByRole("button")).toHaveText([
    "Story",
    "World",
    "Play",
    "Generate",
  ]);
  await page.keyboard.press("4");
  await expect(page).toHaveURL(/view=generate/);
  await page.keyboard.press("2");
  await expect(sections(page).getByRole("button")).toHaveText(SECTIONS);

  await builder.goTo("Kinds");
  await expect(studio.region("All kinds").locator(".library-item > .clip")).toHaveText(["Person", "Miller"]);
  await builder.goTo("Events");
  await event(studio, "Amble").click();
  await builder.type("Name", "Stroll");
  await page.keyboard.press("t");
  await builder.goTo("Scene");
  await expect(studio.button("View from above")).toHaveAttribute("aria-pressed", "false");
  await page.keyboard.press("t");
  await expect(studio.button("View from above")).toHaveAttribute("aria-pressed", "true");

  await studio.expectSaved();
  await page.reload();
  await expectSection(page, "Scene");
  await page.keyboard.press("Control+z");
  await expectSection(page, "Events");
  await expect(builder.details().getByRole("textbox", { name: "Name", exact: true })).toHaveValue("Amble");

  await studio.expectSaved();
  const address = page.url();
  for (const [view, section] of [
    ["facts", "Facts"],
    ["world", "Scene"],
    ["events", "Events"],
  ]) {
    if (view === "facts") await page.goto("about:blank");
    await page.goto(address.replace("view=events", `view=${view}`));
    await expectSection(page, section);
  }
});

test("arcs are filed in folders by menu, by dragging and by keyboard", async ({ studio, page }) => {
  await studio.openProject(mill());
  await fromMenu(studio, "Arc menu", "Move the arc to a new folder");
  await expect(page.getByLabel("The folder's name")).toBeFocused();
  await page.keyboard.type("<b>Act 1");
  await page.keyboard.press("Enter");
  await expect(arcLines(studio)).toHaveText(["The flood", "The fair", "<b>Act 1", "The chest"]);

  await studio.drag(studio.button("The fair"), await pointIn(studio.button("The chest"), 0.5, 0.2));
  await expect(arcLines(studio)).toHaveText(["The flood", "<b>Act 1", "The fair", "The chest"]);
  await studio.button("The flood").click();
  await studio.button("<b>Act 1: 2 arcs").click();
  await studio.button("The flood").click();
  await page.keyboard.press("Alt+ArrowDown");
  await page.keyboard.press("Alt+ArrowDown");
  await expect(arcLines(studio)).toHaveText(["<b>Act 1", "The fair", "The flood", "The chest"]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(studio.button("The chest")).toHaveAttribute("aria-current", "true");
  // The board has the same keys for a selected card.
  await studio.card("Open the chest").locator("header").click();
  await studio.button("The chest").click();
  await page.keyboard.press("Alt+ArrowUp");
  await expect(arcLines(studio)).toHaveText(["<b>Act 1", "The fair", "The chest", "The flood"]);
  await page.keyboard.press("Alt+ArrowDown");
  await fromMenu(studio, "Arc menu", "Take the arc out of its folder");

  await fromMenu(studio, "<b>Act 1: folder menu", "Rename folder");
  await expect(page.getByLabel("The folder's name")).toBeFocused();
  await page.keyboard.type("Spring");
  await page.keyboard.press("Enter");
  await studio.button("Spring: 2 arcs").click();
  await expect(arcLines(studio)).toHaveText(["The chest", "Spring"]);
  await studio.drag(studio.button("The chest"), studio.button("Spring: 2 arcs"));
  await expect(studio.button("Spring: 3 arcs")).toHaveAttribute("aria-expanded", "true");
  expect((await new Builder(studio).saved()).arcs.chest.folder).toBe("Spring");

  await fromMenu(studio, "Spring: folder menu", "Dissolve folder");
  await expect(arcLines(studio)).toHaveText(["The fair", "The flood", "The chest"]);
  await studio.button("Undo").click();
  await expect(studio.button("Spring: 3 arcs")).toBeVisible();
});

test("one arc among hundreds is found in a small window, in every view of the story", async ({ studio, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await studio.openProject(mill(400));
  await expect(studio.button("The chest")).toBeInViewport();
  expect(await arcLines(studio).count()).toBeLessThan(40);
  await studio.region("Arcs").getByRole("searchbox").fill("errand 399");
  await expect(arcLines(studio)).toHaveText(["Village 19", "Errand 399"]);
  await page.keyboard.press("Enter");
  await studio.button("New arc").click();
  await page.keyboard.type("The last errand");
  await page.keyboard.press("Enter");
  await expect(studio.button("The last errand")).toBeInViewport();
  await fromMenu(studio, "Arc menu", "Move to “Village 18”");
  for (const view of ["o", "t"]) {
    await page.keyboard.press(view);
    await expect(studio.button("The last errand")).toBeInViewport();
  }
  await expect(page.locator(".cm-content")).toBeVisible();
  expect((await new Builder(studio).saved()).arcs["story-404"]).toMatchObject({
    label: "The last errand",
    folder: "Village 18",
  });
});

test("quest templates have a folder of their own, which takes no other arc", async ({ studio, page }) => {
  await page.goto("/");
  await studio.button(/^The frontier/).click();
  await new Builder(studio).goTo("Story");
  await studio.button("New arc").click();
  await page.keyboard.type("Mine");
  await page.keyboard.press("Enter");
  await studio.button(/^Quest templates/).click();
  await studio.drag(studio.button("Mine"), studio.button(/^Quest templates/));
  await expect(page.getByText("“Quest templates” fills itself.").first()).toBeVisible();
  await expect(arcLines(studio)).toHaveText(["Mine", "Quest templates"]);
});

test("Back and Forward follow jumps and not selections, in step with the browser's own", async ({ studio, page }) => {
  const builder = new Builder(studio);
  const name = builder.details().getByRole("textbox", { name: "Name", exact: true });
  const steps = () => page.evaluate(() => history.length);
  await studio.openProject(mill());
  await expect(studio.button("Back")).toBeDisabled();
  const before = await steps();
  await studio.portrait("Ann").click();
  await studio.card("Open the chest").locator("header").click();
  expect(await steps()).toBe(before);

  await page.keyboard.press("e");
  await expect(name).toHaveValue("Open the chest");
  await event(studio, "Amble").click();
  await page.keyboard.press("ArrowDown");
  await expect(name).toHaveValue("Find the key");
  expect(await steps()).toBe(before + 2);
  await studio.button("Back").click();
  await expect(name).toHaveValue("Open the chest");
  await page.goBack();
  await expect(studio.region("Inspector")).toContainText("Bob has the key");
  await expect(studio.button("Back")).toBeDisabled();
  await page.goForward();
  await expect(name).toHaveValue("Open the chest");
  await page.keyboard.press("Control+]");
  await expect(name).toHaveValue("Find the key");
  await expect(studio.button("Forward")).toBeDisabled();

  await studio.lens("Map");
  await studio.lens("Levels");
  await studio.button("Back").click();
  await expect(studio.button("Map")).toHaveAttribute("aria-pressed", "true");
  await builder.goTo("Story");
  await expect(studio.button("Forward")).toBeDisabled();
  await studio.button("The flood").click();
  await studio.button("The fair").click();
  await studio.expectSaved();
  await page.reload();
  await studio.button("Back").click();
  await expect(studio.button("The flood")).toHaveAttribute("aria-current", "true");

  await page.keyboard.press("Control+m");
  await studio
    .region("Problems")
    .getByRole("button", { name: /Bob has the key/ })
    .click();
  await expect(studio.card("Open the chest")).toBeVisible();
  await page.keyboard.press("Control+[");
  await expect(studio.button("The flood")).toHaveAttribute("aria-current", "true");
});

test("the palette leads with the events that suit the selection, and Enter adds the best match", async ({
  studio,
  page,
}) => {
  const palette = studio.region("Events");
  const group = (name: string) => palette.getByRole("group", { name }).getByRole("button");
  const story = async () =>
    (await new Builder(studio).saved()).arcs.chest.beats.map(
      ({ cards: [card] }: { cards: { event: string; cast: { who?: string } }[] }) => [card.event, card.cast.who],
    );
  await studio.openProject(mill());
  await expect(group("Key moments")).toHaveText(["Find the key", "Open the chest"]);
  await studio.portrait("Ann").click();
  await expect(group("With Ann")).toContainText(["Grind"]);
  await studio.portrait("Bob").click();
  await expect(group("With Bob")).toHaveCount(5);
  await expect(group("With Bob").filter({ hasText: "Grind" })).toHaveCount(0);

  await studio.card("Open the chest").locator("header").click();
  await expect(group("Meets a need")).toHaveText(["Find the key"]);
  await expect(palette.getByRole("button", { name: "Find the key" })).toHaveCount(1);
  await group("Could follow").click();
  await studio.card("Open the chest").locator("header").click();
  await group("Meets a need").click();
  await studio.expectReady();
  expect(await story()).toEqual([
    ["find", "bob"],
    ["open", "bob"],
    ["retire", "bob"],
  ]);

  await palette.getByRole("searchbox").fill("key");
  await page.keyboard.press("Enter");
  expect((await story()).at(-1)).toEqual(["key", undefined]);

  await palette.getByRole("searchbox").clear();
  await studio.portrait("Ann").click();
  await studio.drag(group("With Ann").filter({ hasText: "Grind" }), await pointIn(studio.region("Story"), 0.5, 0.9));
  expect((await story()).at(-1)).toEqual(["grind", "ann"]);

  await studio.openBank();
  await expect(group("Key moments")).toHaveCount(5);
  await expect(group("Key moments").filter({ hasText: "Have a can" })).toHaveCount(0);
  await studio.button("Only the ending").click();
  await studio.card("Escape with the money").locator("header").click();
  await expect(group("Meets a need")).toContainText(["Take the money"]);
  await expect(group("Meets a need").filter({ hasText: "Hand in a form" })).toHaveCount(0);
});

test("the guide lasts through a reload, until it is skipped", async ({ studio, page }) => {
  const guide = page.getByRole("complementary", { name: "Your first story" });
  await studio.openProject(mill());
  await studio.command("with a guide");
  await expect(guide).toContainText("1 of 4");
  await studio.region("Events").getByRole("searchbox").fill("escape");
  await page.keyboard.press("Enter");
  await studio.expectSaved();
  await page.reload();
  await expect(guide).toContainText("2 of 4");
  await studio.button("Skip the guide").click();
  await page.reload();
  await expect(studio.cards()).toHaveCount(1);
  await expect(guide).toHaveCount(0);
});

test("a setting is folded away until the project uses it", async ({ studio, page }) => {
  const builder = new Builder(studio);
  const level = builder.details().getByLabel("Exists from level");
  const player = page.getByRole("checkbox", { name: "The player can do this" });
  await studio.openProject(mill());
  await expect(page.getByRole("img", { name: "The yard", exact: true })).toHaveText("Yard");
  await expect(page.locator(".legend")).toHaveCount(0);
  await builder.goTo("Events");
  await event(studio, "Amble").click();
  await expect(studio.button(/^More settings/)).toContainText(
    "amounts, levels of detail, motives, the player, usual lines",
  );
  await expect(level.or(player)).toHaveCount(0);
  await builder.moreSettings();
  await expect(player).toBeVisible();
  await level.selectOption("Level 2 and up");
  await builder.moreSettings();

  await event(studio, "Grind").click();
  await expect(level).toBeVisible();
  await expect(player).toHaveCount(0);
  await builder.goTo("Routines");
  await expect(page.getByText("Nobody has a routine yet")).toBeVisible();
  await expect(page.getByLabel("Population")).toHaveCount(0);
  await builder.goTo("Story");
  await expect(page.getByRole("img", { name: /^The yard: level/ })).toBeVisible();
  await expect(page.locator(".legend")).toBeVisible();
});

/** The row that is opened in each section, so that its page is audited too. */
const ROWS: Record<string, [list: string, name: RegExp]> = {
  Scene: ["In the scene", /^The alley guard/],
  Kinds: ["All kinds", /^Guard/],
  Facts: ["All facts", /./],
  Events: ["Events and affordances", /./],
  Crowds: ["Crowds", /customers/i],
};

test("every workspace and every section of World passes axe, in both themes", async ({ studio, page }) => {
  test.slow();
  await page.setViewportSize({ width: 1280, height: 720 });
  await studio.openBank("The double cross");
  for (const place of ["Story", ...SECTIONS, "Play", "Generate"]) {
    await new Builder(studio).goTo(place);
    await expect(page.locator("main .pane").first()).toBeVisible();
    if (place in ROWS) {
      const [list, name] = ROWS[place];
      await studio.region(list).locator(".row-list").getByRole("button", { name }).first().click();
    }
    for (const theme of ["light", "dark"]) {
      await expect(page.locator("html")).toHaveAttribute("data-theme", theme);
      await studio.audit(`${place}-${theme}`);
      await studio.command("Switch between light and dark");
    }
  }
});
