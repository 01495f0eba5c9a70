import { expect } from "@playwright/test";
import { cardWith, talk, withArc } from "../test/writing";
import { pointIn, test } from "./studio";

const rows = Array.from({ length: 600 }, (_, i) =>
  cardWith(`c${i}`, { text: `Moment ${i}`, event: i > 0 ? "cheer" : "greet" }),
);

test("a long arc renders what is in sight, is reviewed after each edit, and is tied and played by keyboard", async ({
  studio,
  page,
}) => {
  await studio.openProject(withArc(talk, rows));
  const standing = page.getByRole("status", { name: "State of the story" });
  await expect(standing).toHaveText(/600 beats, ready to play/);
  await studio.button("Pictures on cards").click();
  expect(await studio.cards().count()).toBeLessThan(40);

  await studio.drag(
    await pointIn(studio.card("Moment 0"), 0.5, 0.1),
    await pointIn(studio.card("Moment 2").first(), 0.97),
  );
  await expect(standing).toHaveText(/2 unmet needs/);
  await expect(studio.card("Moment 1").first()).toContainText("Needs: they have met");
  await page.keyboard.press("Control+z");
  await expect(standing).toHaveText(/ready to play/);

  await page.keyboard.press("Control+f");
  await page.getByRole("textbox", { name: "Find" }).fill("Moment 590");
  await studio.button(/Moment 590$/).click();
  await expect(studio.card("Moment 590")).toBeInViewport();
  await studio.button("Tie it to another card").press("Enter");
  await page.keyboard.type("greets\n");
  await expect(studio.region("Inspector")).toContainText("After Ann greets Bob");
  await studio.button("Play from this card").press("Enter");
  await expect(page.locator('.card[data-playing="true"]')).toContainText(/Moment 59/);
});

test("a long outline draws only what is near sight, and the keys reach all of it", async ({ studio, page }) => {
  const entry = (n: number) => page.getByRole("button", { name: `Moment ${n}`, exact: true });
  await studio.openProject(withArc(talk, rows));
  await studio.button("Outline").click();
  await entry(0).click();
  expect(await page.locator(".entry-head").count()).toBeLessThan(60);
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowUp");
  await expect(entry(598)).toBeFocused();
  await expect(entry(598)).toBeInViewport();
  await page.keyboard.press("Home");
  await expect(entry(0)).toBeInViewport();
  await page.mouse.wheel(0, 20_000);
  await expect(entry(0)).not.toBeInViewport();
  await page.keyboard.press("ArrowDown");
  await expect(entry(1)).toBeFocused();
  await expect(entry(1)).toBeInViewport();
});

test("a click replaces a selection that is out of sight or has been undone, and Shift adds to it", async ({
  studio,
  page,
}) => {
  const title = (n: number) => studio.card(`Moment ${n}`).first().locator("strong");
  async function scrollTo(n: number, by: number) {
    await studio.region("Story").hover();
    await page.mouse.wheel(0, by);
    await expect(title(n)).toBeInViewport();
  }
  await studio.openProject(withArc(talk, rows));
  await studio.expectReady();
  await studio.button("Pictures on cards").click();
  await title(0).click();
  await scrollTo(599, 1e6);
  await title(599).click();
  await expect(studio.region("Inspector")).toContainText("Beat 600");
  await scrollTo(0, -1e6);
  await title(0).click({ modifiers: ["Shift"] });
  await expect(studio.region("Inspector")).toContainText("2 cards");

  await page.keyboard.press("Escape");
  await title(0).click();
  await page.keyboard.press("n");
  await page.keyboard.press("Control+z");
  await title(0).click();
  await page.keyboard.press("n");
  await expect(studio.region("Inspector")).toContainText("Beat 2");
});
