/** No key or click destroys work that the author did not mean to lose. */
import { expect, type Page } from "@playwright/test";
import { furnished, newWorld } from "../test/first-world";
import { cardWith, talk, withArc } from "../test/writing";
import { Builder } from "./builder";
import { test } from "./studio";
import { drafted, statusOn, wordsOn, write } from "./writer";

async function hold(page: Page, key: string, repeats: number) {
  for (let i = 0; i < repeats; i++) await page.keyboard.down(key);
  await page.keyboard.up(key);
}

test("a value is applied whole on Enter, on leaving and before a save, and Escape takes it back", async ({
  studio,
  page,
}) => {
  const builder = new Builder(studio);
  const house = furnished(newWorld("movement"));
  const [, east] = Object.keys(house.areas);
  const field = (name: string) => builder.details().getByLabel(name, { exact: true }).and(page.locator("input"));
  async function retype(name: string, text: string) {
    await field(name).click();
    await page.keyboard.press("Control+a");
    await page.keyboard.type(text);
  }
  await studio.openProject(house);
  await builder.goTo("World");
  await builder.find(house.areas[east].label.replace(/^./, (first) => first.toUpperCase()));

  // On its way to -14, the room would lie over Mara's at -1, and carry her off.
  await retype("East", "-14\n");
  const moved = await builder.saved();
  expect([moved.areas[east].outline[0][0], moved.objects.mara.position]).toEqual([-14, house.objects.mara.position]);

  await retype("Width", "-5\n");
  await expect(page.getByRole("alert")).toContainText("It has to be a number from");
  await page.keyboard.press("Escape");
  await expect(field("Width")).toHaveValue("8");
  await retype("Id", "cellar");
  await page.keyboard.press("Escape");
  await retype("Name", " ");
  await page.keyboard.press("Tab");
  await expect(page.getByText("That was not changed. It cannot be empty.")).toBeVisible();
  expect(await builder.saved()).toEqual(moved);

  await retype("Name", "the vault");
  await expect(statusOn(page)).toHaveText(/Editing/);
  expect((await builder.saved()).areas[east].label).toBe("the vault");

  await retype("Name", "きんこ");
  await field("Name").dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
  await expect(field("Name")).toBeFocused();
  await page.keyboard.press("Enter");
  await page.dispatchEvent("body", "keydown", { key: "я", code: "KeyZ", keyCode: 90, ctrlKey: true });
  await expect(field("Name")).toHaveValue("the vault");
});

test("held keys and quick typing stay with the words, and never run as commands", async ({ studio, page }) => {
  const builder = new Builder(studio);
  await studio.openProject(withArc(talk, [cardWith("c", {})]));
  await studio.card("Greet").getByText("Greet", { exact: true }).click();
  await studio.button("Write lines for this card").click();
  await page.keyboard.type(" No, a day.");
  await expect(page.getByRole("textbox", { name: "Line 1" })).toHaveValue(/Bob\. No, a day\.$/);
  await hold(page, "Backspace", 60);
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Backspace");
  await expect(studio.cards()).toHaveCount(1);

  await studio.button("New arc").dblclick();
  await page.keyboard.type("Dawn on a quay\n");
  await expect(studio.button("Dawn on a quay")).toHaveAttribute("aria-current", "true");
  expect(Object.keys((await builder.saved()).arcs)).toHaveLength(2);

  await studio.expectSaved();
  await studio.command("All projects");
  await studio.button(/^Test/).click();
  await expect(studio.button("Dawn on a quay")).toHaveAttribute("aria-current", "true");
});

test("Delete twice takes one step of a tree", async ({ studio, page }) => {
  const builder = new Builder(studio);
  const children = [1, 2, 3].map((seconds) => ({ type: "wait", seconds }));
  await studio.openProject({
    ...talk,
    events: { greet: { ...talk.events.greet, tree: { type: "sequence", children } } },
  });
  await builder.goTo("Events");
  await studio
    .region("Events and affordances")
    .getByRole("button", { name: /^Greet/ })
    .click();
  await builder.step("2 s").click();
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Delete");
  expect((await builder.saved()).events.greet.tree.children).toEqual([children[0], children[2]]);
});

test("a double click neither erases a version nor restores it twice", async ({ studio, page }) => {
  await studio.openProject(drafted);
  await studio.expectSaved();
  await studio.command("Versions");
  await page.getByRole("textbox", { name: "The version's name" }).fill("First draft");
  await page.keyboard.press("Enter");
  await studio.button(/^First draft/).click();
  await studio.button("Erase this version").dblclick();
  await studio.button("Keep it").click();
  await page.keyboard.press("Escape");

  await write(page, " upon");
  await studio.command("Versions");
  await studio.button(/^First draft/).click();
  await studio.button("Restore").dblclick();
  await expect(wordsOn(page)).not.toContainText("upon");
  await studio.button("Undo").click();
  await expect(wordsOn(page)).toContainText("Once upon");
});
