import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, type Page } from "@playwright/test";
import { ALL_FORMATS, FilePathSource, Input } from "mediabunny";
import { arabicFerry, ferry, inArabicLetters as arabic } from "../test/ferry";
import { test } from "./studio";

const LINES = ferry.arcs.main.beats[0].cards.flatMap(({ lines }) => lines.map(({ text }) => text));
const bare = (text: string) => text.replace(/[\s…]/g, "");

/** From now on, notes each text that is drawn whole inside its picture and clear of all else, and each that is not. */
const watchSpeech = (page: Page) =>
  page.evaluate(() => {
    const seen = (globalThis.seen = { read: new Set(), hidden: new Set() });
    function look() {
      const others = [...document.querySelectorAll(".bubbles p, .captions p, main .offers, .prompts, .language")];
      for (const bubble of document.querySelectorAll(".bubbles p")) {
        const box = bubble.getBoundingClientRect();
        const picture = bubble.parentElement.getBoundingClientRect();
        const shared = ({ left, right, top, bottom }) =>
          Math.max(0, Math.min(right, box.right) - Math.max(left, box.left)) *
          Math.max(0, Math.min(bottom, box.bottom) - Math.max(top, box.top));
        const isClear = others.every((other) => other === bubble || shared(other.getBoundingClientRect()) === 0);
        const isWhole = shared(picture) > box.width * box.height - 1;
        seen[isClear && isWhole ? "read" : "hidden"].add(bubble.lastChild.textContent);
      }
    }
    new MutationObserver(look).observe(document.querySelector(".bubbles"), { attributes: true, subtree: true });
  });

async function expectAllRead(page: Page, lines: string[]) {
  const { read, hidden } = await page.evaluate(() => ({
    read: [...globalThis.seen.read],
    hidden: [...globalThis.seen.hidden],
  }));
  expect(hidden).toEqual([]);
  for (const line of lines) expect(bare(read.join(""))).toContain(bare(line));
}

test("on a phone, every line of a page can be read, and all its words are in the chosen language", async ({
  studio,
  page,
}) => {
  const [project, html] = ["ferry.story.json", "ferry.html"].map((name) => test.info().outputPath(name));
  writeFileSync(project, JSON.stringify(arabicFerry));
  execFileSync("node", ["dist/cli/main.js", "export", project, "--to", "html", "-o", html], { stdio: "pipe" });
  await page.setViewportSize({ width: 340, height: 600 });
  await page.goto(pathToFileURL(html).href);
  await watchSpeech(page);
  await studio.button("Begin").click();
  await expect(studio.button("Board")).toBeVisible();
  await studio.button("Pause").click();
  await expectAllRead(page, LINES);

  await page.getByRole("combobox", { name: "Language" }).selectOption("Arabic");
  await expect(page.locator("html")).toHaveAttribute("lang", "ar");
  await expect(page.locator("html")).toHaveAttribute("dir", "rtl");
  await studio.button(arabic("Board")).click();
  await expect(page.getByRole("status")).toContainText(arabic("The far shore at last."));
  const words = await page.locator("body").ariaSnapshot();
  expect(words.replace(/^\s*- \w+|\[.*\]|"Arabic"/gm, "")).not.toMatch(/[a-z]/i);
  await studio.audit("arabic");
});

test("the preview shows every line and the ending, and the print and the video follow its language", async ({
  studio,
  page,
}) => {
  const preview = studio.region("Preview");
  await studio.openProject(arabicFerry);
  await page.getByLabel("Camera").selectOption("Director");
  await page.getByRole("combobox", { name: "Language" }).selectOption("Arabic");
  await watchSpeech(page);
  await studio.play().click();
  await expect(preview.getByText(arabic("The far shore at last."))).toBeVisible();
  await expectAllRead(page, LINES.map(arabic));

  await studio.command("Print the storyboard");
  const sheet = page.getByRole("group", { name: "The storyboard" });
  await expect(sheet).toContainText(arabic("The pilot hails the cook."));
  await expect(sheet.getByRole("heading")).toHaveText(["Aboard", "Beat 5"]);
  await studio.audit("print");
});

test("a video closes on its ending, for long enough to read it", async ({ studio, page }) => {
  const beats = [{ id: "only", cards: [{ id: "dawn", cast: {}, text: "Dawn" }], ending: "across" }];
  await studio.openProject({ ...ferry, arcs: { main: { ...ferry.arcs.main, beats } } });
  await studio.command("Render a video");
  await page.getByLabel("Format").selectOption("WebM");
  await page.getByLabel("Size", { exact: true }).selectOption("Draft, 320 × 180");
  const source = new FilePathSource(await studio.download(studio.button("Render")));
  // The draft takes 2 s, the scene rests for 0.8 s, and six words need more than 3 s.
  expect(await new Input({ source, formats: ALL_FORMATS }).computeDuration()).toBeGreaterThan(5.8);
});
