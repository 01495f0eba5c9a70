import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { hostile, MARKUP, talk, withArc } from "../test/writing";
import { Builder, SECTIONS } from "./builder";
import { test } from "./studio";

test("a story is written in the outline by keyboard, and the board, the preview and the counts follow", async ({
  studio,
  page,
}) => {
  const { keyboard } = page;
  await studio.openProject(withArc(talk, []));
  for (const key of ["o", "n"]) await keyboard.press(key);
  await keyboard.type("Rain drums on the roof.\nAnn cheers up Bob.");
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  await keyboard.press("Shift+Tab");
  await keyboard.press("Enter");
  await keyboard.type("Ann\n");
  await page.getByRole("textbox", { name: "Line 1" }).fill("Chin up, old friend.");
  await page.getByRole("combobox", { name: "Status" }).selectOption("Final");
  await page.getByRole("textbox", { name: "Note" }).fill("Warmly.");
  await studio.button("Make it an event").press("Enter");
  await expect(page.getByRole("listbox").getByRole("option").first()).toContainText("Ann cheers up Bob");
  await keyboard.press("Enter");
  await keyboard.press("Control+Enter");
  const entries = page.locator(".entry-head");
  await expect(entries).toHaveText([/Rain drums|greets/, /Rain drums|greets/, /Ann cheers up Bob.*Final/]);
  await entries.first().focus();
  await keyboard.press("End");
  await expect(entries.last()).toBeFocused();
  await keyboard.press("a");
  await studio.audit("outline");

  await keyboard.press("Control+f");
  await page.getByRole("textbox", { name: "Find" }).fill("old friend");
  await page.getByRole("textbox", { name: "Replace with" }).fill("Bob");
  await studio.audit("search");
  await studio.button("Replace all").click();
  await studio.button("Outline").click();
  await expect(studio.card("Cheer up")).toContainText("Ann: Chin up, Bob.");
  await studio.card("Cheer up").hover();
  await page.mouse.wheel(0, -2000);
  await studio.button("Act 1").click();
  await expect(studio.cards()).toHaveCount(1);
  await studio.card("Cheer up").getByText("Cheer up", { exact: true }).click();
  await studio.button("Play from this card").click();
  await expect(studio.region("Preview").getByText("Chin up, Bob.")).toBeVisible();
  await studio.command("Word counts");
  await expect(page.getByRole("row", { name: /^In all 2 [56] / })).toBeVisible();
});

test("lines go out as a sheet, come back translated, and play in the preview and in a page from disk", async ({
  studio,
  page,
}) => {
  await studio.openProject(
    withArc(talk, ["greet ann bob", { exits: [{ to: "b2", choice: "Stay" }] }, "cheer ann bob"]),
  );
  await studio.command("Translations");
  const sheet = readFileSync(await studio.download(studio.button("Export a blank sheet")), "utf8");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), studio.button("Import a sheet…").click()]);
  const filled = sheet.replace('{b}.",,', '{b}.","Bonjour, {b}.",').replace("Stay,,", "Linger,Rester,");
  await chooser.setFiles({ name: "lines.csv", mimeType: "text/csv", buffer: Buffer.from(filled) });
  await page.getByRole("textbox", { name: /What language/ }).fill("French");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("group", { name: "French" })).toContainText("1 translated, 1 stale");
  await studio.audit("translations");
  await page.keyboard.press("Escape");
  await page.getByRole("combobox", { name: "Language" }).selectOption("French");
  await studio.play().click();
  await expect(studio.region("Preview").getByText("Bonjour, Bob.")).toBeVisible();

  await page.keyboard.press("Control+e");
  const exportButton = page.getByRole("dialog").getByRole("button", { name: "Export" });
  await page.getByRole("radio", { name: /^Scene/ }).check();
  expect(readFileSync(await studio.download(exportButton)).toString("latin1", 0, 4)).toBe("glTF");
  await page.getByRole("radio", { name: /^Web page/ }).check();
  const path = await studio.download(exportButton);
  await expect(page.getByRole("dialog")).toContainText("games cannot be saved");
  await studio.audit("export");

  await page.context().setOffline(true);
  await page.goto(pathToFileURL(path).href);
  await studio.button("Begin").click();
  await expect(page.getByText("Bonjour, Bob.")).toBeVisible();
  await studio.button("Rester").click();
  await expect(page.getByRole("heading", { name: "The end" })).toBeVisible();
  await studio.audit("player");
});

test("markup and ids such as constructor are only text in every workspace, and the policy stops any fetch", async ({
  studio,
  page,
}) => {
  await studio.openProject(hostile);
  await expect(studio.cards().first()).toContainText(MARKUP);
  await studio.play().click();
  await expect(studio.region("Preview").getByText(MARKUP, { exact: true }).first()).toBeVisible();
  for (const place of ["Story", ...SECTIONS, "Play", "Generate"]) {
    await new Builder(studio).goTo(place);
    await expect(page.locator("main > *").first()).toBeVisible();
    await expect(page.locator('img[src*="example.org"], [role="alert"]')).toHaveCount(0);
  }
  // In a page of its own, since a violation in the studio's fails any test.
  const other = await page.context().newPage();
  await other.goto("/");
  const blocked = await other.evaluate(() => {
    const script = Object.assign(document.createElement("script"), { textContent: "document.title = 'ran'" });
    const seen = new Promise((done) =>
      addEventListener("securitypolicyviolation", (event) => done(event.originalPolicy)),
    );
    document.body.append(script);
    return seen;
  });
  expect([blocked, await other.title()]).toEqual([
    expect.stringContaining("connect-src 'self' data: blob:"),
    "Beatwright",
  ]);
});

test("the guide leads through a first story, and can be skipped", async ({ studio, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto("/");
  await studio.audit("start");
  await studio.button(/^New here/).click();
  const guide = page.getByRole("complementary", { name: "Your first story" });
  await expect(guide).toContainText("1 of 4");
  await studio.dropEvent("Escape with the money");
  await expect(guide).toContainText("2 of 4");
  await studio.audit("guide");
  await studio.fill("Escape", "Actor", "boss");
  await expect(guide).toContainText("Press Complete");
  await studio.button("Complete").click();
  await expect(guide).toContainText("4 of 4");
  await studio.play().click();
  await expect(guide).toContainText("That is a story");
  await studio.command("with a guide");
  await studio.button("Skip the guide").click();
  await expect(guide).toHaveCount(0);
});
