import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import { written } from "../test/typing";
import { event, fact, projectOf } from "../test/worlds";
import { atRest, pointIn, type Studio, test } from "./studio";

const deed = (label, sentence, needs = [], effects = []) =>
  event(label, "who:person", needs, effects, { sentence, duration: 1 });

const lighthouse = projectOf({
  kinds: { person: { label: "Person", character: true } },
  objects: {
    ida: { label: "Ida", kind: "person", position: [0, 0] },
    tom: { label: "Tom", kind: "person", position: [2, 0] },
  },
  facts: { lit: fact("the lamp is lit"), oil: fact("there is oil") },
  flags: ["oil"],
  events: {
    wake: deed("Wake", "{who} wakes in the storm"),
    light: deed("Light the lamp", "{who} lights the lamp", ["oil"], ["lit"]),
    row: deed("Row out", "{who} rows out to the wreck"),
    sleep: deed("Sleep", "{who} goes back to sleep"),
  },
});

const STORM = `# The storm
@ wake(ida)
== Hub
+ Ask the time
    Tom: Past three.
    Ida: So late?
    -> Hub
+ Get up
# The night
* Climb the tower
    @ light(ida)
    Ida: There she burns.
* Stay in bed
    @ sleep(tom)
@ row(ida)
[if lit] -> END Saved
-> END Wrecked`;

const board = (page: Page) => page.locator(".board");
const pill = (page: Page, text: string) => page.locator(".pill").filter({ hasText: text });
const way = (page: Page, text: string) => page.locator(".way-label").filter({ hasText: text });
const handle = (studio: Studio, beat: number) => studio.button(`Lead on from beat ${beat}`);
const inTheOpen = (page: Page) => pointIn(board(page), 0.93, 0.8);

async function asText(page: Page) {
  await board(page).focus();
  await page.keyboard.press("t");
  const text = await page.getByRole("textbox", { name: "The arc as text" }).innerText();
  await page.getByRole("button", { name: "Write as text" }).click();
  return text;
}

/** The words that are whole on the board's screen, with the size that they have there. */
const legible = (page: Page, selector: string) =>
  board(page).evaluate((element, wanted) => {
    const room = element.getBoundingClientRect();
    const within = (box: DOMRect, outer: DOMRect) =>
      box.top >= outer.top - 1 &&
      box.bottom <= outer.bottom + 1 &&
      box.left >= outer.left - 1 &&
      box.right <= outer.right + 1;
    return [...element.querySelectorAll<HTMLElement>(wanted)].flatMap((words) => {
      const face = words.closest<HTMLElement>(".zoom-face");
      const box = words.getBoundingClientRect();
      if (!face || box.height === 0 || !within(box, room) || !within(box, face.getBoundingClientRect())) return [];
      const scale = face.getBoundingClientRect().width / parseFloat(getComputedStyle(face).width);
      return { text: words.textContent, size: parseFloat(getComputedStyle(words).fontSize) * scale };
    });
  }, selector);

test("the heist opens with all twelve beats to be read beside the preview, and no zoom makes text small", async ({
  studio,
  page,
}) => {
  await studio.openBank("The double cross");
  await expect(studio.beat(12)).toBeInViewport();
  await atRest(page);
  const sentences = await legible(page, ".sentence");
  expect(sentences.length).toBe(await studio.cards().count());
  expect(Math.min(...sentences.map(({ size }) => size))).toBeGreaterThanOrEqual(11);
  await expect(studio.region("Preview")).toBeVisible();
  await studio.audit("heist");

  const seen = new Set<string | null>();
  for (const [button, times] of [
    ["Zoom out", 4],
    ["Zoom in", 10],
  ] as const)
    for (let i = 0; i < times; i++) {
      await studio.button(button).click();
      await atRest(page);
      seen.add(await page.locator(".chart").getAttribute("data-detail"));
      const sizes = (await legible(page, ".card :is(.sentence, strong), .act input")).map(({ size }) => size);
      expect(Math.min(...sizes)).toBeGreaterThanOrEqual(10.99);
    }
  expect([...seen].sort()).toEqual(["everything", "sentence", "shape"]);
  const minimap = await pointIn(page.getByRole("img", { name: "Minimap" }), 0.15, 0.9);
  await page.mouse.click(minimap.x, minimap.y);
  await expect(studio.beat(10)).toBeInViewport();
});

test("the museum shows its whole shape in one view, with no line through a card", async ({ studio, page }) => {
  await studio.openProject(JSON.parse(readFileSync("test/fixtures/faults/museum/kill-rule.story.json", "utf8")));
  await expect(page.locator('.pill[data-sort="ending"]')).toHaveCount(4);
  await atRest(page);
  const faults = await board(page).evaluate((element) => {
    const room = element.getBoundingClientRect();
    const boxes = [...element.querySelectorAll(".card, .pill")].map((each) => each.getBoundingClientRect());
    const holds = (box: DOMRect, x: number, y: number) =>
      x > box.left + 1 && x < box.right - 1 && y > box.top + 1 && y < box.bottom - 1;
    const points = [...element.querySelectorAll<SVGPathElement>(".lead .arrow")].flatMap((path) =>
      Array.from({ length: path.getTotalLength() / 5 }, (_, i) =>
        path.getPointAtLength(i * 5).matrixTransform(path.getScreenCTM() ?? undefined),
      ),
    );
    return {
      hasLines: points.length > 1000,
      hidden: boxes.filter(({ left, top, right, bottom }) => !holds(room, left, top) || !holds(room, right, bottom))
        .length,
      crossings: points.filter(({ x, y }) => boxes.some((box) => holds(box, x, y))).length,
    };
  });
  expect(faults).toEqual({ hasLines: true, hidden: 0, crossings: 0 });
  await studio.audit("museum");
});

test("a choice with three ways, a loop and two endings is built by dragging alone", async ({ studio, page }) => {
  const palette = (name: string) => studio.region("Events").getByRole("button", { name, exact: true });
  await studio.openProject({ ...lighthouse, arcs: {} });
  await studio.drag(palette("Wake"), board(page));
  for (const label of ["Light the lamp", "Row out", "Sleep"]) {
    await studio.drag(handle(studio, 1), await inTheOpen(page));
    await studio.drag(palette(label), page.locator('.card[data-draft="true"]'));
  }
  await expect(page.locator(".way-label")).toHaveText(["Choice 1", "Choice 2", "Choice 3"]);
  const tops = await Promise.all(
    ["Light the lamp", "Row out", "Sleep"].map(async (label) => (await pointIn(studio.card(label))).y),
  );
  expect(new Set(tops).size).toBe(1);

  await studio.drag(page.locator('.link-handle[data-open="true"] button').last(), studio.card("Wake"));
  await expect(page.locator(".lead.back")).toHaveCount(1);
  await studio.drag(palette("An ending"), studio.card("Light the lamp"));
  await studio.drag(palette("An ending"), studio.card("Row out"));
  await expect(page.locator('.pill[data-sort="ending"]')).toHaveCount(2);
  await studio.audit("dragged");
  expect(await asText(page)).toMatch(
    /wake[^]*Choice 1\s+@ light\S*\s+-> END[^]*Choice 2\s+@ row\S*\s+-> END[^]*Choice 3\s+@ sleep\S*\s+-> /,
  );

  await studio.button("Complete").click();
  await studio.expectReady();
});

test("a double click on a branch, a beat or an ending names it, and what is typed runs no command", async ({
  studio,
  page,
}) => {
  async function retype(target: Locator, text: string) {
    await atRest(page);
    await target.dblclick();
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
  }
  await studio.openProject(written(STORM, lighthouse).project);
  await retype(
    board(page).getByRole("button", { name: "Hub", exact: true }).or(pill(page, "Hub")).first(),
    "At the stairs",
  );
  await retype(studio.beat(1), "Dusk");
  await retype(pill(page, "Wrecked"), "Lost at sea");
  await studio.button("Outline").click();
  await retype(page.locator(".branch-name").filter({ hasText: "Dusk" }), "Nightfall");
  await studio.button("Outline").click();
  const text = await asText(page);
  expect(text).toMatch(/== Nightfall\s+@ wake[^]*== At the stairs[^]*-> At the stairs[^]*-> END Lost at sea/);
  expect(text.match(/^# .*/gm)).toEqual(["# The storm", "# The night"]);
});

test("what starts an arc, and how two cards are tied, can be read on the board", async ({ studio, page }) => {
  await studio.openBank("Sirens");
  const trigger = page.locator(".start-trigger");
  await expect(trigger).toHaveText("when the police are on their way");
  await atRest(page);
  expect(
    await trigger.evaluate((words) => [words.scrollWidth - words.clientWidth, words.scrollHeight - words.clientHeight]),
  ).toEqual([0, 0]);
  await studio.button("The double cross").click();
  await atRest(page);
  await board(page).getByText("meanwhile").first().click();
  await expect(studio.region("Inspector")).toContainText("One event stops another");
});

test("the labels of two ties into one card do not cover each other", async ({ studio, page }) => {
  const bank = JSON.parse(readFileSync("public/examples/bank.story.json", "utf8"));
  const cards = bank.arcs.heist.beats.flatMap((beat) => beat.cards);
  cards.findLast((card) => card.endsWith).after = [cards[0].id];
  await studio.openProject(bank);
  const later = board(page).getByText("must be later");
  await later.waitFor();
  await atRest(page);
  const first = await later.boundingBox();
  const second = await board(page).getByText("meanwhile").last().boundingBox();
  expect(second.y).toBeCloseTo(first.y);
  expect(second.x).toBeGreaterThan(first.x + first.width - 1);
});

test("an event goes on the line that it is dropped on, and a way's end is dragged elsewhere", async ({
  studio,
  page,
}) => {
  await studio.openProject(written(STORM, lighthouse).project);
  await studio.dropEvent("Wake", way(page, "Stay in bed"));
  expect(await asText(page)).toMatch(/Stay in bed\s+@ wake\S*\s+@ sleep/);
  await page.keyboard.press("Control+z");

  await way(page, "Stay in bed").click();
  await studio.drag(page.locator(".lead[data-selected] .way-end"), studio.card("rows out"));
  await expect(studio.card("goes back to sleep")).toContainText(/never played|No route|Nothing leads/);
  await studio.audit("led-elsewhere");
  await way(page, "Stay in bed").click();
  await page.keyboard.press("Delete");
  await expect(way(page, "Stay in bed")).toHaveCount(0);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await studio.expectReady();
  await expect(studio.button("No problems")).toBeVisible();
});

test("places, notes and frames outlast a reload, leave the story alone, and are tidied", async ({ studio, page }) => {
  await studio.openProject(written(STORM, lighthouse).project);
  await studio.expectReady();
  const story = await asText(page);
  const offset = async () => {
    const moved = await studio.card("rows out").boundingBox();
    const fixed = await studio.card("wakes").boundingBox();
    return moved && fixed && Math.round((10 * (moved.x - fixed.x)) / fixed.width);
  };
  await atRest(page);
  const before = await offset();
  const { x, y } = await pointIn(studio.card("rows out"));
  await studio.carry({ x, y }, { x: x + 230, y });
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await expect.poll(offset).toBe(before);
  await atRest(page);
  await studio.drag({ x, y }, { x: x + 230, y });
  await atRest(page);
  const placed = await offset();
  expect(placed).toBeGreaterThan((before ?? 0) + 10);

  await studio.card("lights the lamp").click();
  await studio.card("There she burns").click({ modifiers: ["Shift"] });
  await page.keyboard.press("g");
  await page.keyboard.type("The tower\n");
  await studio.card("lights the lamp").click();
  await page.keyboard.press("s");
  await page.keyboard.type("Is the <b>oil</b> set up?");
  await studio.expectSaved();
  await page.reload();
  await expect(page.getByRole("textbox", { name: "Sticky note" })).toHaveValue("Is the <b>oil</b> set up?");
  await expect(page.getByRole("textbox", { name: "The frame's name" })).toHaveValue("The tower");
  await atRest(page);
  expect(await offset()).toBe(placed);
  await studio.audit("arranged");
  expect(await asText(page)).toBe(story);

  await studio.button("Tidy up").click();
  await expect.poll(offset).toBe(before);
  await studio.card("lights the lamp").click();
  await page.keyboard.press("Delete");
  await studio.button("Outline").click();
  await expect(page.getByRole("textbox", { name: "Sticky note" })).toHaveValue(/oil/);
});

test("a branch, a conversation and an act each fold into a card, in the outline too", async ({ studio, page }) => {
  const folds = page.locator(".fold");
  await studio.openProject(written(STORM, lighthouse).project);
  await studio.card("There she burns").click();
  await page.keyboard.press("s");
  await page.keyboard.type("Too easy?");
  await way(page, "Climb the tower").click();
  await studio.button("Fold this branch").click();
  await expect(folds).toHaveText(/Climb the tower.*Branch, 2 cards.*1 sticky note/);
  await studio.card("Past three").click();
  await studio.command("Fold this conversation");
  await expect(folds.first()).toHaveText(/Hub.*Conversation/);
  await studio.audit("folded");
  await studio.button("Outline").click();
  await expect(page.locator(".outline-fold")).toHaveText([/Hub/, /Climb the tower/]);
  await studio.button("Outline").click();

  await studio.button("The night").click();
  await expect(folds.last()).toHaveText(/The night.*Act.*Saved.*Wrecked/);
  await page.keyboard.press("Control+f");
  await page.getByRole("textbox", { name: "Find" }).fill("she burns");
  await studio.button(/There she burns/).click();
  await expect(studio.card("There she burns")).toBeInViewport();
  await page.reload();
  await expect(folds).toHaveText([/Hub/]);
});

test("an ending lights the routes that can reach it, and a route is chosen to preview and print", async ({
  studio,
  page,
}) => {
  const dim = page.locator(".react-flow__node.dim");
  await studio.openProject(written(STORM, lighthouse).project);
  await studio.expectReady();
  await pill(page, "Wrecked").hover();
  // The tower leads there on the page, but whoever climbs it lights the lamp.
  await expect(dim.locator(".card")).toHaveText([/lights the lamp/, /There she burns/]);
  await studio.shot("lit");
  await pill(page, "Saved").hover();
  await expect(dim.locator(".card")).toHaveText([/goes back to sleep/]);

  await way(page, "Stay in bed").click();
  await page.keyboard.press("r");
  await studio.card("lights the lamp").click();
  await studio.button("Route").click();
  await expect(page.getByLabel("The ending that it comes to").locator("option:checked")).toHaveText(/Wrecked/);
  await studio.audit("route");
  await studio.button("Print the storyboard…").click();
  const sheet = page.getByRole("group", { name: "The storyboard" });
  await expect(sheet).toContainText(/Stay in bed.*goes back to sleep.*Wrecked/s);
  await expect(sheet).not.toContainText("lights the lamp");
  await studio.button("Every branch").click();
  await expect(sheet).toContainText("lights the lamp");
  await page.keyboard.press("Escape");

  await studio.command("Playtest, and show");
  await expect(page.getByRole("img", { name: /^200 of 200 playtests passed here/ }).first()).toBeVisible();
  const shares = await page.locator(".pill .passes").allInnerTexts();
  expect(shares.reduce((sum, share) => sum + parseInt(share), 0)).toBeCloseTo(100, -0.5);

  await studio.portrait("Ida").click();
  await expect(page.locator(".line.thread")).toHaveCount(7);
  await studio.shot("thread");
});

test("the keyboard goes through the board, draws a way and places a beat", async ({ studio, page }) => {
  await studio.openProject(written("@ wake(ida)\n@ light(ida)\n@ row(ida)", lighthouse).project);
  await studio.card("wakes").click();
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await expect(studio.region("Inspector")).toContainText("Beat 2");
  await page.keyboard.press("Shift+Tab");
  await expect(handle(studio, 2)).toBeFocused();
  await page.keyboard.press("Enter");
  await page.keyboard.type("wakes\n");
  await page.keyboard.type("Once more\n");
  await expect(page.locator(".way-label")).toHaveText(["Choice 1", "Once more"]);

  await studio.card("lights").click();
  await page.keyboard.press("ArrowRight");
  await expect(way(page, "Choice 1")).toBeFocused();
  await page.keyboard.press("n");
  await page.keyboard.type("The wind drops.");
  expect(await asText(page)).toMatch(/Choice 1[^]*The wind drops[^]*@ row/);

  await studio.card("rows out").click();
  const before = await pointIn(studio.card("rows out"));
  await page.keyboard.press("Shift+ArrowRight");
  expect((await pointIn(studio.card("rows out"))).x).toBeGreaterThan(before.x + 5);
});
