import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, type Page } from "@playwright/test";
import { Builder } from "./builder";
import { pointIn, type Studio, test } from "./studio";

const past = (page: Page) => page.getByRole("slider", { name: "Time in the run" });
const secondsIn = async (page: Page) => Number(await past(page).inputValue());
const prompt = (page: Page) => page.getByRole("group", { name: "The story waits for you" });

async function open(studio: Studio, sample: RegExp) {
  await studio.page.goto("/");
  await studio.button(sample).click();
}

/** Answers with the seconds that it has come to. */
async function runPast(studio: Studio, seconds: number) {
  const { page } = studio;
  await studio.button("Run").click();
  await expect.poll(() => secondsIn(page)).toBeGreaterThan(seconds);
  return pauseRun(studio);
}

/** A frame that was already asked for may still come. */
async function pauseRun(studio: Studio) {
  await studio.button("Pause").click();
  let seconds = -1;
  await expect.poll(async () => seconds === (seconds = await secondsIn(studio.page)), { intervals: [500] }).toBe(true);
  return seconds;
}

async function doSomething(studio: Studio, words: string) {
  await new Builder(studio).choose("Do something", words, studio.region("The running world"));
}

test("a game goes on across workspaces, a trial and edits, and the preview shows it", async ({ studio, page }) => {
  const builder = new Builder(studio);
  const journal = studio.region("Debugger");
  await open(studio, /^The bears Three/);
  await doSomething(studio, "gives the beach ball to Bo");
  await expect(journal).toContainText("The visitor gives the beach ball to Bo");
  const seconds = await pauseRun(studio);
  const time = await page.getByRole("timer").innerText();

  await builder.goTo("Story");
  await expect(page.getByRole("group", { name: "The run" })).toContainText("The game is under way");
  await expect(page.getByRole("timer")).toHaveText(time);
  await studio.audit("preview");
  await builder.goTo("Events");
  await builder.press("Earn money", studio.region("Events and affordances"));
  await studio.button("Try it").click();
  await expect(studio.region("Try it").getByRole("img", { name: "The world in 3D" })).toBeVisible();
  await builder.goTo("Scene");
  await builder.find("Max");
  await builder.type("Name", "Maximilian");

  await builder.goTo("Play");
  await expect(studio.region("Active arcs")).toContainText("Maximilian");
  await expect(journal).toContainText("The visitor gives the beach ball to Bo");
  await expect(page.getByRole("timer")).toHaveText(time);
  await studio.lens("Levels");
  await runPast(studio, seconds + 1);
  await studio.audit("levels");
  await studio.lens("Game");
  await expect(journal.getByText("“A game of catch” begins")).toHaveCount(1);

  await builder.goTo("Story");
  await studio.button("Preview this arc").click();
  await expect(page.getByRole("slider", { name: "Time in the story" })).toHaveAttribute("aria-valuenow", "0");
});

test("a preview that is under way is the run in Play, and comes back to its timeline", async ({ studio, page }) => {
  const timeline = page.getByRole("slider", { name: "Time in the story" });
  await studio.openCastle("The scare");
  await studio.button("Complete").click();
  await timeline.locator(".span", { hasText: "Inhabit" }).click();
  await expect(page.getByRole("log")).toContainText("slips into the painting");
  const seconds = Number(await timeline.getAttribute("aria-valuenow"));
  await studio.lens("Levels");
  await expect(page.getByLabel("What is played").locator("option:checked")).toHaveText("“The scare” alone");
  await expect(page.getByRole("list", { name: "What is happening" })).toContainText("slips into the painting");
  const later = await runPast(studio, seconds);
  await new Builder(studio).goTo("Story");
  await expect(timeline).toHaveAttribute("aria-valuenow", `${later}`);
});

test("going back in time moves the observer as it moved", async ({ studio, page }) => {
  const plateau = page.getByRole("img", { name: /^The plateau: level/ });
  const observer = studio.button("Move the observer");
  const across = async () => Math.round((await pointIn(observer)).x);
  await open(studio, /^The rovers Two rovers/);
  await expect(plateau).toHaveAccessibleName(/level 1/);
  await expect(page.getByRole("group", { name: "Lenses" }).getByRole("button", { name: /People|Crowds/ })).toHaveCount(
    0,
  );
  const moved = await runPast(studio, 1);
  const first = await across();
  await studio.drag(observer, page.getByText("Waypoint 5", { exact: true }));
  await expect(plateau).toHaveAccessibleName(/level 3/);
  await runPast(studio, moved + 1);
  const second = await across();

  await past(page).press("Home");
  await expect(plateau).toHaveAccessibleName(/level 1/);
  await expect.poll(across).toBe(first);
  await runPast(studio, moved + 1);
  await expect(plateau).toHaveAccessibleName(/level 3/);
  await expect.poll(across).toBe(second);
  await studio.button("Area tree").click();
  await expect(studio.region("The membrane").getByRole("button", { name: "Plateau: level 3" })).toBeVisible();
});

test("the debugger shows how each node of the running tree came out", async ({ studio, page }) => {
  const tree = page.getByRole("list", { name: "The tree as it runs" });
  const node = (label: string | RegExp) => tree.locator(".note", { hasText: label });
  await open(studio, /^The bears Three/);
  await studio.button("Live tree").click();
  await expect(node(/^It is active/)).toHaveAttribute("data-status", "success");
  await node("State monitor").click();
  await node("Each trigger").click();
  await node("Honey").first().click();
  await expect(node("If it is triggered")).toHaveAttribute("data-status", "failure");
  await expect(node("Wait for its trigger")).toHaveAttribute("data-status", "success");
  await doSomething(studio, "gives the beach ball to Bo");
  await expect(tree.locator('div[data-running="true"]')).toContainText("throws");
  await studio.button("Pause").click();
  await studio.audit("tree");

  await studio.lens("Tree");
  await page.getByLabel("Part of the tree").selectOption("The beats of “A game of catch”");
  await expect(page.locator('.tree-step[data-status="running"]', { hasText: "throws" })).toHaveCount(1);
});

test("a game that the last release stored opens and replays, and a new one keeps its replay apart", async ({
  studio,
  page,
}) => {
  const text = readFileSync("test/fixtures/format-1/bears.save.json", "utf8");
  const journal = studio.region("Debugger");
  await studio.openProject(JSON.parse(readFileSync("test/fixtures/format-1/bears.story.json", "utf8")));
  await studio.expectSaved();
  await page.evaluate(async (saved) => {
    const project = new URLSearchParams(location.hash.slice(1)).get("project");
    const opening = indexedDB.open("beatwright");
    await new Promise((done) => (opening.onsuccess = done));
    const writing = opening.result.transaction("games", "readwrite");
    writing.objectStore("games").put({ project, savedAt: 1, label: "An old game", text: saved });
    await new Promise((done) => (writing.oncomplete = done));
    opening.result.close();
  }, text);
  await studio.lens("Game");
  await studio.button("Saved games…").click();
  await studio.button("Replay").click();
  await expect(journal).toContainText("The visitor pats Bo");
  await studio.button("Saved games…").click();
  await studio.button("Load").click();
  await expect(journal).toContainText(JSON.parse(text).journal.at(-1).text);
  await expect(past(page)).toHaveValue(`${Math.floor(JSON.parse(text).time / 1000)}`);

  await doSomething(studio, "Walk to the shop");
  await studio.button("Save the game").click();
  await expect(page.getByText(/The game is saved at/)).toBeVisible();
  await studio.button("Saved games…").click();
  const save = await studio.download(studio.button("Download").first());
  const replay = await studio.download(studio.button("Download the replay").first());
  expect(JSON.parse(readFileSync(save, "utf8"))).not.toHaveProperty("inputs");
  expect(JSON.parse(readFileSync(replay, "utf8"))).toMatchObject({
    format: "beatwright-replay",
    inputs: [{ type: "walk" }],
  });
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), studio.button("Replay a file…").click()]);
  await chooser.setFiles(save);
  await expect(page.getByRole("dialog", { name: /could not be opened/ })).toContainText("This is a saved game");
});

test("a refusal's line is apart from its explanation, which an exported page leaves out, and an ending offers nothing", async ({
  studio,
  page,
}) => {
  const bears = JSON.parse(readFileSync("public/examples/bears.story.json", "utf8"));
  bears.arcs.catch.responses = [{ interaction: "give-ball", cast: { bear: "luna" }, line: "That is for Bo!" }];
  await studio.openProject(bears);
  await studio.lens("Game");
  await studio.button("Run").click();
  await expect(prompt(page)).toBeVisible();
  await doSomething(studio, "gives the beach ball to Luna");
  const entry = studio.region("Debugger").locator('[data-type="refusal"]');
  await expect(entry.getByRole("button")).toHaveText("“That is for Bo!”");
  await expect(entry.locator(".explanation")).toContainText("because");
  await studio.shot("refusal");
  await page.getByLabel("Speed").selectOption("8×");
  await doSomething(studio, "opens the honeypot");
  await expect(page.getByRole("alert")).toContainText("Ending:");
  await expect(studio.button("Do something")).toHaveCount(0);
  await expect(prompt(page)).toHaveCount(0);

  await page.keyboard.press("Control+e");
  await page.getByRole("radio", { name: /^Web page/ }).check();
  const path = await studio.download(page.getByRole("dialog").getByRole("button", { name: "Export" }));
  await page.goto(pathToFileURL(path).href);
  await studio.button("Begin").click();
  await expect(studio.button("The visitor gives the beach ball to Bo")).toBeVisible();
  await studio.button(/^Do something/).click();
  await studio.button(/gives the beach ball to Luna/).click();
  await expect(page.getByText("That is for Bo!").first()).toBeVisible();
  await expect(page.getByText("because")).toHaveCount(0);
  await page.getByLabel("Speed").selectOption("8×");
  await studio.button(/^Do something/).click();
  await studio.button(/opens the honeypot/).click();
  await expect(studio.button("Play again")).toBeVisible();
  await expect(studio.button(/^Do something/)).toBeDisabled();
});

test("an address that names a lens opens Play through it", async ({ studio, page }) => {
  await studio.openBank();
  await studio.expectSaved();
  const address = page.url();
  for (const [view, lens] of [
    ["life", "Crowds"],
    ["levels", "Levels"],
    ["town", "People"],
  ]) {
    // The first is opened afresh, and the others within the page.
    if (view === "life") await page.goto("about:blank");
    await page.goto(address.replace("view=story", `view=${view}`));
    await expect(page.getByRole("group", { name: "Lenses" }).getByRole("button", { name: lens })).toHaveAttribute(
      "aria-pressed",
      "true",
    );
    await expect(page).toHaveURL(/view=play/);
  }
});
