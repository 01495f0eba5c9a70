import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { written } from "../test/typing";
import { market } from "../test/writing";
import { test } from "./studio";

const STALL = `~ gold = 1200
[fails] @ cheer(ann, bob)
== Stall
Ann: {Welcome|Back again}, {bob, select, female {madam} other {sir}}. You have {gold, plural, one {# coin} other {# coins}}.
+ [if gold > 0] {Buy|Buy more} for {gold - 1} ~ gold = 1
    -> Stall
+ [default] Leave -> END Gone`;

test.use({ colorScheme: "dark" });

test("a line's braces are checked as they are typed, and play in two languages in the preview, the game and a page", async ({
  studio,
  page,
}) => {
  test.slow();
  const { project } = written(STALL, { ...market, events: { cheer: market.events.cheer } });
  await studio.openProject(project);
  await expect(studio.card("Welcome")).toContainText("‹Welcome / Back again›, sir. You have ‹gold› coins.");
  await studio.card("Welcome").getByText("Welcome").dblclick();
  const line = page.getByRole("textbox", { name: "Line 1" });
  await line.click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type(" {glod}");
  await expect(page.getByTestId("inspector")).toContainText('no role, object or value called "glod"');
  await expect(studio.card("Welcome")).toContainText('called "glod"');
  await studio.audit("fault");
  await studio.card("Welcome").click();
  await page.keyboard.press("t");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("glod");
  await studio.shot("fault in the text");
  await page.keyboard.press("Escape");
  await page.keyboard.press("t");
  await page.keyboard.press("Control+z");
  await expect(studio.card("Welcome")).not.toContainText("glod");

  const visit = (name: string) =>
    page.getByRole("navigation", { name: "Workspaces" }).getByRole("button", { name }).click();
  await visit("World");
  await studio.region("In the scene").getByRole("button", { name: "Bob", exact: true }).click();
  await page.getByRole("combobox", { name: /^Gender/ }).selectOption("Female");
  await studio.audit("gender");
  await visit("Story");
  await studio.play().click();
  const preview = studio.region("Preview");
  await expect(preview.getByText("An attempt that fails: Ann cheers up Bob")).toBeVisible();
  await expect(preview.getByText("Welcome, madam. You have 1,200 coins.")).toBeVisible();
  await studio.shot("preview");

  await studio.command("Translations");
  const sheet = readFileSync(await studio.download(studio.button("Export a blank sheet")), "utf8");
  const idOf = (words: string) =>
    sheet
      .split("\n")
      .find((row) => row.includes(words))
      ?.split(",")[0];
  const german = [
    "id,translation (German),gender",
    `${idOf("Welcome")},"{Willkommen|Wieder da}, {bob, select, male {mein Herr} other {meine Dame}}. {gold, plural, one {Eine Münze} other {# Münzen}}.",`,
    `${idOf("Buy more")},{Kaufen|Mehr kaufen} für {gold - 1},`,
    "play.words.attempt,vergeblich: {event},",
    "objects.bob,,male",
  ];
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), studio.button("Import a sheet…").click()]);
  await chooser.setFiles({ name: "de.csv", mimeType: "text/csv", buffer: Buffer.from(german.join("\n")) });
  await expect(page.getByRole("group", { name: "German" })).toContainText("4 translated, 0 stale");
  await page.keyboard.press("Escape");
  await page.getByRole("combobox", { name: "Language" }).selectOption("German");
  await page.keyboard.press("Control+e");
  await page.getByRole("radio", { name: /^Web page/ }).check();
  const path = await studio.download(page.getByRole("dialog").getByRole("button", { name: "Export" }));
  await page.keyboard.press("Escape");

  async function playInGerman(place: string) {
    await expect(page.getByText("Vergeblich: Ann cheers up Bob").first()).toBeVisible();
    await expect(page.getByText("Willkommen, mein Herr. 1.200 Münzen.").first()).toBeVisible();
    await studio.shot(`${place}, line`);
    await studio.button(/Kaufen für 1\.199/).click();
    await expect(page.getByText("Wieder da, mein Herr. Eine Münze.").first()).toBeVisible();
    await expect(studio.button(/Mehr kaufen für 0/)).toBeVisible();
    await studio.shot(`${place}, choice`);
  }
  await visit("Play");
  await page.getByLabel("What is played").selectOption("The game");
  await studio.button("Run").click();
  await playInGerman("game");

  await page.goto(pathToFileURL(path).href);
  await studio.button("Begin").click();
  await playInGerman("page");
});
