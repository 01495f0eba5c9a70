import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { writeProject } from "../src/engine/model/write-project";
import { Studio, test } from "./studio";
import { drafted, statusOn, tamper, wordsOn, write } from "./writer";

test("a file on disk is saved to, watched, and never overwritten unseen or when it is newer", async ({
  studio,
  page,
}) => {
  // A headless browser shows no picker, so it is handed a file in the origin's own file system.
  const { onDisk, overwrite } = await studio.fileOnDisk("my.story.json");
  const changeOutside = async (from, to) => overwrite((await onDisk()).replace(from, to));
  async function save(text) {
    await page.keyboard.press("Control+s");
    await expect(statusOn(page).getByTitle("Where it is saved")).toBeVisible();
    await expect.poll(onDisk).toContain(text);
  }
  await studio.openProject(drafted);
  await save('"Once"');
  await write(page, " upon");
  await expect(statusOn(page).getByTitle("The file on disk is behind")).toBeVisible();
  await save('"Once upon"');

  await page.keyboard.press("Control+o");
  await expect(studio.button("Undo")).toBeDisabled();
  await changeOutside("upon", "more");
  await expect(page.getByRole("alert")).toContainText("“my.story.json” was changed outside");
  await studio.audit("changed");
  await page.keyboard.press("Control+s");
  await expect(page.getByText("Nothing was saved")).toBeVisible();
  await studio.button("Load the file").click();
  await expect(wordsOn(page)).toContainText("Once more");

  await changeOutside("more", "theirs");
  await studio.button("Overwrite it with mine").click();
  await expect.poll(onDisk).toContain('"Once more"');
  await studio.command("Versions");
  await expect(studio.region("What differs")).toContainText("“Once theirs” “Once more”");
  await page.keyboard.press("Escape");

  await changeOutside('"version": 2', '"version": 3');
  await studio.button("Overwrite it with mine").click();
  await expect(page.getByRole("dialog")).toContainText("saved by a newer Beatwright, so it is left as it is");
  expect(await onDisk()).toContain('"version": 3');
});

for (const isGranted of [true, false])
  test(`persistent storage is asked for, and the status says that it was ${isGranted ? "granted" : "refused"}`, async ({
    studio,
    page,
  }) => {
    await page.addInitScript((answer) => (StorageManager.prototype.persist = async () => answer), isGranted);
    await studio.openProject(drafted);
    await statusOn(page).getByRole("button").click();
    await expect(page.getByRole("dialog")).toContainText(
      isGranted ? "has agreed never to clear it" : "has refused to protect",
    );
  });

test("snapshots and named versions show what differs and are restored, and a deleted project comes back", async ({
  studio,
  page,
}) => {
  await studio.openProject(drafted);
  await studio.expectSaved();
  await write(page, " upon");
  await studio.command("Versions");
  await page.getByRole("textbox", { name: "The version's name" }).fill("First draft");
  await page.keyboard.press("Enter");
  await expect(studio.region("What differs")).toContainText("the same as the project now");
  await studio.button(/^Snapshot/).click();
  await expect(studio.region("What differs")).toContainText("Beat 1 › card 1 › text “Once” “Once upon”");
  await studio.audit("versions");
  await studio.button("Restore").click();
  await expect(wordsOn(page)).not.toContainText("upon");
  await studio.expectSaved();

  await studio.command("All projects");
  await studio.button("Delete Test").click();
  await expect(studio.button(/^Test/)).toHaveCount(0);
  await page.reload();
  await page.getByText("Deleted projects (1)").click();
  await studio.audit("deleted");
  await studio.button("Bring back Test").click();
  await studio.button(/^Test/).click();
  await expect(wordsOn(page)).toBeVisible();
  await studio.command("Versions");
  await studio.button(/^First draft/).click();
  await studio.button("Restore").click();
  await expect(wordsOn(page)).toContainText("Once upon");
});

test("a tab says that its project was deleted or erased in another, and saves it again", async ({
  studio,
  page,
  context,
}) => {
  await studio.openProject(drafted);
  await studio.expectSaved();
  const other = new Studio(await context.newPage());
  await other.page.goto("/");
  await other.button("Delete Test").click();
  await expect(statusOn(page)).toContainText("Deleted in another tab");
  await other.page.getByText("Deleted projects (1)").click();
  await other.button(/^Erase Test/).dblclick();
  await other.page
    .getByRole("alertdialog")
    .getByRole("button", { name: /^Erase/ })
    .click();
  await expect(statusOn(page)).toContainText("Erased in another tab");
  await studio.audit("erased");
  await studio.button("Save it again").click();
  await studio.expectSaved();
  await page.reload();
  await expect(wordsOn(page)).toContainText("Once");
});

test("two tabs follow each other, and edits made at once are merged", async ({ studio, page, context }) => {
  await studio.openProject(drafted);
  await studio.expectSaved();
  const other = await context.newPage();
  await other.goto(page.url());
  await write(other, " there");
  await expect(wordsOn(page)).toContainText("Once there");
  await write(page, " was");
  await expect(wordsOn(other)).toContainText("Once there was");

  // As if its message were still on the way.
  await page.evaluate(() => (BroadcastChannel.prototype.postMessage = () => undefined));
  await write(page, " A");
  await studio.expectSaved();
  await write(other, "B");
  await new Studio(other).button("Settle…").click();
  await expect(other.getByRole("dialog").getByRole("row", { name: /^Words/ })).toContainText(/was ?B.*was A/);
  await other.getByRole("button", { name: "Take theirs" }).click();
  await other.getByRole("button", { name: "Settle 1 of 1" }).click();
  await new Studio(other).expectSaved();
  await Promise.all([page.reload(), other.reload()]);
  for (const tab of [page, other]) await expect(wordsOn(tab)).toContainText("Once there was A");
});

test("with storage full, edits stay and can be downloaded, and are saved once there is room", async ({
  studio,
  page,
  baseURL,
}) => {
  const session = await page.context().newCDPSession(page);
  const origin = new URL(baseURL).origin;
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await studio.openProject(drafted);
  await write(page, " upon");
  await expect(statusOn(page)).toContainText("Not saved");
  expect(readFileSync(await studio.download(studio.button("Download a copy")), "utf8")).toContain("Once upon");
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await studio.expectSaved();
  await page.reload();
  await expect(wordsOn(page)).toContainText("Once upon");
});

test("with storage denied, edits stay in memory and the status says so", async ({ studio, page }) => {
  const deny = () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Denied", "SecurityError");
    };
  };
  await page.addInitScript(deny);
  await tamper(page, "storage", deny);
  await studio.openProject(drafted);
  await write(page, " upon");
  await expect(statusOn(page)).toContainText("Not saved");
  await studio.command("All projects");
  await studio.button(/^Test Not saved/).click();
  await expect(wordsOn(page)).toContainText("Once upon");
});

test("crashed workers start again, and a crashed panel leaves the rest", async ({ studio, page }) => {
  await studio.openProject(drafted);
  const running = (name) => page.workers().filter((worker) => worker.url().includes(name));
  for (const name of ["storage", "planner", "checker", "simulation"]) {
    await expect.poll(() => running(name).length).toBe(1);
    const [worker] = running(name);
    await Promise.all([
      worker.waitForEvent("close"),
      worker.evaluate(() => void setTimeout(() => reportError(new Error("Crash")), 50)),
    ]);
  }
  await expect(page.getByText("has been started again")).toBeVisible();
  await studio.dropEvent("Cheer up");
  await studio.play().click();
  await expect(studio.added()).toHaveCount(1);
  await expect(page.locator('.card[data-playing="true"]').first()).toBeVisible();
  await studio.expectSaved();

  // Only the outline asks for this.
  await page.evaluate(() => (CSS.escape = null));
  await studio.button("Outline").click();
  await expect(page.getByRole("alert")).toContainText("The storyboard stopped working");
  await expect(studio.region("Events")).toBeVisible();
  await page.keyboard.press("o");
  await studio.button("Try again").click();
  await expect(studio.cards()).toHaveCount(3);
});

test("a damaged file opens as far as it can, with a report, and its original is kept", async ({ studio, page }) => {
  const text = writeProject(drafted)
    .replace('"label": "Bob"', '"label": "Bob", "heading": north')
    .replace("[2, 0]", '"far"');
  await page.goto("/");
  await expect(studio.button("New world")).toBeVisible();
  await studio.dropFiles({ "bad.story.json": text });
  await expect(page.getByRole("dialog", { name: /^Damaged/ })).toContainText(
    /At line \d+.*Left out objects.bob.position/,
  );
  await studio.audit("damaged");
  await studio.button("OK").click();
  await expect(wordsOn(page)).toContainText("Once");
  await studio.command("Versions");
  await studio.button(/^The damaged original/).click();
  expect(readFileSync(await studio.download(studio.button("Download")), "utf8")).toBe(text);
});
