import { expect, type Page } from "@playwright/test";
import { written } from "../test/typing";
import { cardWith, talk, withArc } from "../test/writing";
import { type Studio, test } from "./studio";

const editorOn = (page: Page) => page.getByRole("textbox", { name: "The arc as text" });
const rowsOn = (page: Page) => page.locator(".arc-text .cm-line");
const textOn = async (page: Page) => (await rowsOn(page).allTextContents()).join("\n").trimEnd();
const expectText = (page: Page, text: string) => expect.poll(() => textOn(page)).toBe(text.trimEnd());
const remarkOn = (page: Page) => page.getByRole("status", { name: "About this row" });

/** While a list is being made afresh, the last one stays on screen and cannot be taken from. */
const completionsOn = (page: Page) =>
  page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)").getByRole("option");

async function openText(studio: Studio, project: object) {
  await studio.openProject(project);
  await studio.page.keyboard.press("t");
  await expect(editorOn(studio.page)).toBeFocused();
}

async function goToBoard(page: Page) {
  await page.keyboard.press("Escape");
  await page.keyboard.press("t");
  await expect(editorOn(page)).toHaveCount(0);
}

async function paste(page: Page, text: string) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((words) => navigator.clipboard.writeText(words), text);
  await page.keyboard.press("Control+v");
}

const INN = `The inn is nearly empty.
Mara: We are closed. ~ gold = 10
Tom: I only have a few questions.

== Hub
[if visits(hub) > 1] Mara: Anything else?
* Ask about the stranger
    Tom: Who was the man in grey?
    Mara: He paid. I did not ask.
    * Press her ~ rude
        Mara: Mind your tone. #angry
    * Let it go
        Mara: Wise.
    Tom: I see.
* Ask about the cellar
    Tom: What is down there?
    Mara: Barrels. Rats.
    ~ knows_cellar
* [if knows_cellar] Buy the key ~ gold -= 5
    Mara: Bring it back.
    Tom: That leaves me {gold}.
+ [default] Leave -> Door
-> Hub

== Door
[if rude]
    Mara: Do not come back.
    -> END Barred
[else]
    Mara: Good night.
    -> END Welcome`;

/** As a person types it: no indent but what the editor gives, a doubled sign for an inner option, and Backspace to step out. */
const TYPED = INN.replace(/^ +/gm, "").replace("* Press", "** Press").replace("Tom: I see", "\bTom: I see");

async function typeKeys(page: Page, keys: string) {
  for (const [i, piece] of keys.split("\b").entries()) {
    if (i > 0) await page.keyboard.press("Backspace");
    await page.keyboard.type(piece);
  }
}

test("a new user writes a conversation with a hub in a blank project, and it is a story", async ({ studio, page }) => {
  await page.goto("/");
  await studio.button("New world").click();
  await studio.button("Create").click();
  await page.getByRole("navigation").getByRole("button", { name: "Story", exact: true }).click();
  await studio.button("Write as text").last().click();
  await expect(editorOn(page)).toBeFocused();
  await studio.shot("blank");
  await typeKeys(page, TYPED);
  await expectText(page, INN);
  await expect(remarkOn(page)).toHaveText(/“Welcome” is a new ending/);
  await studio.expectReady();
  await expect(studio.button(/remarks?$/)).toHaveCount(0);
  await studio.audit("text");
  await studio.command("Switch between light");
  await page.setViewportSize({ width: 1280, height: 720 });
  await studio.button("More").click();
  await studio.audit("text-dark");

  await page.setViewportSize({ width: 1440, height: 900 });
  await studio.expectSaved();
  await page.reload();
  await studio.button("Write as text").click();
  await expectText(page, INN);
  await goToBoard(page);
  await expect(page.locator(".beat-head").filter({ hasText: "Hub" })).toBeAttached();
  await expect(studio.button("Ask about the cellar once")).toBeAttached();
  await expect(studio.region("Cast").getByRole("button", { name: /^(M|Ma|Mar|Mara|T|To|Tom)$/ })).toHaveText([
    /Mara/,
    /Tom/,
  ]);
  await studio.audit("board-dark");
});

test("errors are shown in place, outlast a reload, and a slip in a name is mended in one click", async ({
  studio,
  page,
}) => {
  await openText(studio, talk);
  await page.keyboard.type("Anm: Hello.");
  await expect(remarkOn(page)).toHaveText(/“Anm” is a new character. Did you mean “Ann”\?/);
  await page.keyboard.type(" So.");
  await studio.button("Change to “Ann”").click();
  await expectText(page, "Ann: Hello. So.");
  await page.keyboard.type("\n[if mett] Bob: Hi.");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("mett");
  await expect(remarkOn(page)).toHaveText(/There is no fact called "mett". Did you mean “met”\?/);
  await studio.audit("error");
  await page.keyboard.type("\n[if met Bob: Unclosed\n-> nowhere");
  // At once, before the typing has rested.
  await goToBoard(page);
  await expect(studio.portrait("Anm")).toHaveCount(0);
  await studio.expectSaved();
  await page.reload();
  await studio.button("Write as text").click();
  await expectText(page, "Ann: Hello. So.\n[if mett] Bob: Hi.\n[if met Bob: Unclosed\n-> nowhere");
  await expect(page.locator(".cm-lintRange-error")).toHaveText(["mett", "[if met Bob: Unclosed", "nowhere"]);
});

test("Tab completes speakers, events, participants, variables, labels and endings", async ({ studio, page }) => {
  await openText(studio, { ...talk, endings: { glad: { label: "Glad at last" } } });
  async function complete(typed: string, option: string) {
    await page.keyboard.type(typed);
    await expect(completionsOn(page).first()).toContainText(option);
    await page.keyboard.press("Tab");
  }
  await complete("== Parlour\nb", "Bob");
  await complete("Well.\n@ gre", "greet");
  await complete("an", "ann");
  await page.keyboard.press("End");
  await complete("\n+ [if me", "met");
  await complete("] Again -> pa", "Parlour");
  await complete("\n+ Go -> END gl", "Glad at last");
  await expectText(
    page,
    "== Parlour\nBob: Well.\n@ greet(ann, ?)\n+ [if met] Again -> Parlour\n+ Go -> END Glad at last",
  );
});

test("a half-typed ending or variable is not offered as its own completion", async ({ studio, page }) => {
  await openText(studio, { ...talk, endings: { glad: { label: "Glad at last" } } });
  for (const [typed, name] of [
    ["Ann: Hi. ~ me", "met"],
    ["\n+ Go -> END gl", "Glad at last"],
  ]) {
    await page.keyboard.type(typed);
    await expect(remarkOn(page)).toContainText("is a new");
    await page.keyboard.press("Backspace");
    await page.keyboard.type(typed.slice(-1));
    await expect(completionsOn(page).first()).toContainText(name);
    await page.keyboard.press("Tab");
  }
  await expectText(page, "Ann: Hi. ~ met\n+ Go -> END Glad at last");
});

test("undo is the studio's, and what Complete and the inspector do shows in the text without moving the caret", async ({
  studio,
  page,
}) => {
  await openText(studio, withArc(talk, [cardWith("c", { event: "cheer" })]));
  await page.keyboard.press("Control+End");
  await page.keyboard.type("Cy: Good. ~ fame += 1");
  await expect(remarkOn(page)).toHaveText(/“Cy” is a new character/);
  await page.keyboard.press("Control+z");
  await expectText(page, "@ cheer(ann, bob)");
  await expect(studio.button("Undo")).toBeDisabled();
  await page.keyboard.press("Control+Shift+z");
  await expectText(page, "@ cheer(ann, bob)\nCy: Good. ~ fame += 1");

  for (let i = 0; i < " ~ fame += 1".length; i++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Control+Enter");
  await expect(rowsOn(page).first()).toHaveText(/^\[added\] @ greet\(/);
  await page.keyboard.type(" Very good.");
  await expect(rowsOn(page).nth(2)).toHaveText("Cy: Good. Very good. ~ fame += 1");

  const inspector = studio.region("Inspector");
  await expect(inspector.getByRole("textbox", { name: "Line 1" })).toHaveValue("Good. Very good.");
  await inspector.getByRole("button", { name: "The line's options" }).click();
  await inspector.getByRole("checkbox", { name: "Only once" }).check();
  await expect(rowsOn(page).nth(2)).toHaveText("[once] Cy: Good. Very good. ~ fame += 1");
  await rowsOn(page).nth(1).click();
  await inspector.getByRole("checkbox", { name: "This attempt fails" }).check();
  await expect(rowsOn(page).nth(1)).toHaveText("[fails] @ cheer(ann, bob)");
  await studio.button("Write as text").click();
  await expect(studio.card("Cheer up")).toContainText("This attempt fails");
  await studio.audit("fails");
});

test("the inspector edits all that a way has, and a renamed branch keeps its count", async ({ studio, page }) => {
  await studio.openProject(
    written("== Hub\nAnn: Well?\n+ [if visits(hub) < 3] Stay -> Hub\n+ Go\nBob: Bye.\n-> END\n\n== Shop\nAnn: Buy.")
      .project,
  );
  await studio.beat(1).click();
  const inspector = studio.region("Inspector");
  await inspector.getByRole("textbox", { name: "The branch's name" }).fill("Front room");
  const way = inspector.getByRole("group", { name: "Way 2" });
  for (const name of ["Only once", "The default", "Taken after a time"])
    await way.getByRole("checkbox", { name }).check();
  await way.getByRole("button", { name: "Tags…" }).click();
  await way.getByRole("textbox", { name: "Tags for the game" }).fill("#door #slam");
  await way.getByRole("button", { name: "Taking it sets…" }).click();
  await way.getByRole("button", { name: "Text", exact: true }).click();
  await way.getByRole("textbox", { name: "Taking it sets" }).fill("exits += 1");
  await studio.beat(1).click();
  await expect(page.locator(".way-label").filter({ hasText: "Go" })).toContainText(
    "once, by default after 10 s, then exits",
  );
  await studio.audit("way");
  await studio.beat(2).click();
  await inspector.getByRole("combobox", { name: "Then" }).selectOption("Play another part, and come back");
  await studio.beat(3).click();
  await inspector.getByRole("combobox", { name: "Then" }).selectOption("Back to where this was called");
  await studio.button("Write as text").click();
  await expectText(
    page,
    "== Front room\nAnn: Well?\n+ [if visits(front-room) < 3] Stay -> Front room\n* [after 10] Go ~ exits += 1 #door #slam\n" +
      "Bob: Bye.\n-> Shop ->\n\n== Shop\nAnn: Buy.\n<-",
  );
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("pasted rows become lines on the board and in the inspector, each paste in one step", async ({ studio, page }) => {
  await studio.openProject(talk);
  await paste(page, "Ann: One.\r\nCy: Two.\r\n\r\nA pause.");
  await expect(studio.cards().getByRole("listitem")).toHaveText(["Ann: One.", "Cy: Two.", "A pause."]);
  await studio.region("Inspector").getByRole("textbox", { name: "Line 1" }).click();
  await paste(page, "Di: Three.\nbob: Four.");
  await expect(studio.cards().getByRole("listitem")).toHaveText([
    "Ann: One.",
    "Di: Three.",
    "Bob: Four.",
    "Cy: Two.",
    "A pause.",
  ]);
  await expect(studio.portrait("Di")).toBeVisible();
  await page.keyboard.press("Control+z");
  await expect(studio.cards().getByRole("listitem")).toHaveCount(3);
  await expect(studio.portrait("Di")).toHaveCount(0);
});

test("a draft that is added after a card on the board comes before the options of its beat", async ({
  studio,
  page,
}) => {
  await studio.openProject(written("Ann: Well?\n+ Go -> END").project);
  await studio.card("Well?").click();
  await page.keyboard.type("nShe waits.");
  await studio.button("Write as text").click();
  await expectText(page, "Ann: Well?\n! She waits.\n+ Go -> END");
});

test("the playthrough plays an option at a click, steps back, takes changed values, and follows edits", async ({
  studio,
  page,
}) => {
  await openText(studio, written(INN).project);
  const pane = studio.region("Playthrough");
  const told = pane.getByRole("listitem");
  const options = pane.getByRole("group", { name: "What next" }).getByRole("button");
  await expect(options).toHaveText(["Ask about the stranger", "Ask about the cellar", /^Leave/]);
  await options.nth(1).click();
  await expect(options).toHaveText(["Ask about the stranger", "Buy the key", /^Leave/]);
  await pane.getByRole("spinbutton", { name: "gold, now" }).fill("50");
  await page.keyboard.press("Enter");
  await expect(told.last()).toHaveText("Gold is 50");
  await options.nth(1).click();
  await expect(told.nth(-2)).toHaveText("Tom: That leaves me 45.");
  await studio.audit("playthrough");

  await told.nth(-2).click();
  await editorOn(page).focus();
  await page.keyboard.type(" Alas, {golf}.");
  await expect(page.locator(".cm-lintRange-error")).toHaveText(/golf/);
  for (let i = 0; i < " {golf}.".length; i++) await page.keyboard.press("Backspace");
  await expect(told.nth(-2)).toHaveText("Tom: That leaves me 45. Alas,");
  await studio.button("Step back").click();
  await expect(options).toHaveCount(3);

  await rowsOn(page).filter({ hasText: "== Door" }).click();
  await studio.button("From the caret").click();
  await expect(told).toHaveText(["Mara: Good night."]);
  await pane.getByRole("checkbox", { name: "rude, at the start" }).click();
  await expect(told).toHaveText(["Mara: Do not come back."]);
  await expect(pane).toContainText("Ending: Barred");
  await studio.command("Switch between light");
  await page.setViewportSize({ width: 1280, height: 720 });
  await studio.audit("playthrough-dark");
  await studio.button("3D preview beside the text").click();
  await expect(studio.play()).toBeVisible();
});

test("the board's remarks are shown on their rows", async ({ studio, page }) => {
  await openText(studio, talk);
  await page.keyboard.type("== Top\n* Once -> Top\n== Later\nAnn: Never.");
  await expect(page.locator(".cm-lintRange-warning").filter({ hasText: "Later" })).not.toHaveCount(0);
  await rowsOn(page).first().click();
  await expect(remarkOn(page)).toHaveText(/open|stuck/);
  await studio.shot("remarks");
});

test("an option that is never offered is marked on its own row, whatever its words", async ({ studio, page }) => {
  await openText(studio, talk);
  await paste(page, "Ann: Well?\n+ Go\n+ [if met] Go\n+ [if met] {Stay|Stay again}\n");
  await expect(page.locator(".cm-line:has(.cm-lintRange-warning)")).toHaveText([/if met] Go/, /Stay/]);
});

test("a story with an error in a line is not called ready to play", async ({ studio, page }) => {
  await openText(studio, talk);
  await page.keyboard.type("Ann: Hello, {nobdy}");
  await expect(page.getByRole("status", { name: "State of the story" })).toHaveText("1 error");
  for (let left = ", {nobdy}".length; left > 0; left--) await page.keyboard.press("Backspace");
  await studio.expectReady();
});

test("typing goes on through an edit in another tab, and both are kept", async ({ studio, page, context }) => {
  await openText(studio, written("Ann: First.\n\nBob: Last.").project);
  await studio.expectSaved();
  const other = await context.newPage();
  await other.goto(page.url());
  await other.getByRole("button", { name: "Write as text" }).click();
  await expect(editorOn(other)).toBeFocused();
  await page.keyboard.press("Control+End");
  const words = "Ann: One letter after another, without a rest.";
  await Promise.all([page.keyboard.type(words, { delay: 80 }), other.keyboard.type("Dawn.\n")]);
  for (const tab of [page, other]) await expectText(tab, `Dawn.\nAnn: First.\n\nBob: Last.\n${words}`);
});
