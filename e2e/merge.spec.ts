import { expect } from "@playwright/test";
import { readProject } from "../src/engine/model/read-project";
import { writeProject } from "../src/engine/model/write-project";
import { ferry } from "../test/ferry";
import { withArc } from "../test/writing";
import { test } from "./studio";
import { drafted, statusOn, wordsOn, write } from "./writer";

test("undo and redo outlast a reload", async ({ studio, page }) => {
  await studio.openProject(drafted);
  await write(page, " upon");
  await page.keyboard.press("Enter");
  await page.keyboard.type("a time");
  await wordsOn(page).first().click();
  await page.keyboard.press("Control+z");
  await studio.expectSaved();
  await page.reload();
  await studio.button("Redo").click();
  await expect(wordsOn(page)).toHaveText([/Once upon/, /A time/]);
  for (let step = 0; step < 3; step++) await studio.button("Undo").click();
  await expect(wordsOn(page)).toHaveText([/Once$/]);
  await expect(studio.button("Undo")).toBeDisabled();
});

const draft = (id, text) => ({ id: `beat-${id}`, cards: [{ id, text, cast: {} }] });
const crossing = {
  ...withArc(ferry, [draft("fog", "Fog rolls in"), draft("bell", "The bell rings"), draft("rope", "A rope snaps")]),
  languages: undefined,
};

test("a colleague's changes to the file are merged, and the conflicts are settled side by side", async ({
  studio,
  page,
}) => {
  // A headless browser shows no picker, so it is handed a file in the origin's own file system.
  const { onDisk, overwrite } = await studio.fileOnDisk("ferry.story.json");
  const card = (words) => wordsOn(page).filter({ hasText: words });
  await studio.openProject(crossing);
  await page.keyboard.press("Control+s");
  await expect.poll(onDisk).toContain("Fog rolls in");

  await card("A rope snaps").click();
  await page.keyboard.press("Delete");
  await card("Fog rolls in").click();
  await page.keyboard.press("w");
  await page.keyboard.type(" from the north\nThe gulls fall silent");

  const theirs = readProject(await onDisk());
  const [{ beats }] = Object.values(theirs.arcs);
  beats[0].cards[0].text = "Fog hides the <b>far</b> bank";
  beats[2].cards[0].text = "A rope snaps, and the ferry swings round";
  beats.splice(2, 0, draft("shout", "Someone shouts"));
  await overwrite(writeProject(theirs));
  await expect(page.getByRole("alert")).toContainText("and you have edited it here");
  await studio.shot("changed");
  await studio.button("Merge both").click();

  const dialog = page.getByRole("dialog", { name: "Settle the merge" });
  const [words, rope] = [/Fog rolls in/, /A rope snaps/].map((name) => dialog.getByRole("group", { name }));
  await expect(words.getByRole("cell")).toHaveText([
    "",
    "Fog rolls in from the north",
    "Fog hides the <b>far</b> bank",
  ]);
  await expect(rope.getByRole("cell")).toHaveText(["", "Deleted", /Kept, and changed.*swings round/]);
  await words.getByRole("button", { name: "Keep mine" }).click();
  await words.getByRole("button", { name: "Take theirs" }).click();
  await studio.audit("conflicts");
  await studio.button("Settle 1 of 2").dblclick();
  await studio.button("Later").click();

  await studio.expectSaved();
  await page.reload();
  await expect(page.getByText("A merge has left 1 conflict")).toBeVisible();
  await studio.shot("unsettled");
  await studio.button("Settle…").click();
  await rope.getByRole("button", { name: "Keep mine" }).click();
  await studio.button("Settle 1 of 1").click();
  await expect(wordsOn(page)).toHaveText([/Fog hides/, /gulls/, /bell/, /shouts/]);
  await page.keyboard.press("Control+s");
  await expect(statusOn(page).getByTitle("Where it is saved")).toBeVisible();
  await expect.poll(onDisk).toContain("gulls");
  expect(readProject(await onDisk()).conflicts).toBeUndefined();
});
