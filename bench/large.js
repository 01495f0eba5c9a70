// Large projects in the studio: opening, dragging and editing. Then the start screen's weight.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { withStudio } from "../scripts/studio.js";
import { costsToPaint, laterCosts, settle, watchPage } from "./keystrokes.js";
import { viewsOf } from "./large-edits.js";
import { largeStory } from "./large-world.js";
import { costsOf } from "./main-thread.js";
import { round, scratch } from "./measure.js";

const PAGE = { viewport: { width: 1440, height: 900 }, serviceWorkers: "block" };
const MOVES = 20;
/** How many cards, which is also how many objects, how many arcs, and how many branches. The first is the one to compare with. */
const PROJECTS = [
  [200, 1],
  [2000, 1],
  [2000, 20],
  [2000, 1, 200],
].filter((_, i) => process.env.PROJECTS?.split(",").includes(`${i}`) ?? true);

async function bareBoard() {
  const { output } = await build({
    configFile: false,
    logLevel: "silent",
    publicDir: false,
    build: { write: false, rolldownOptions: { input: "bench/bare-board.js" } },
  });
  const script = output.find(({ code }) => code).code;
  const style = output.find(({ source }) => source).source;
  return `<style>${style}</style><div style="width:600px;height:816px"></div><script type="module">${script.replaceAll("</script", "<\\/script")}</script>`;
}

/** For one move of the pointer, with a frame drawn after each. `carried` finds what should then be following it. */
async function dragCost(page, grip, carried) {
  const box = await grip.boundingBox();
  const x = box.x + box.width / 2;
  const y = box.y + box.height / 2;
  await page.mouse.move(x, y);
  await page.mouse.down();
  const { total } = await costsOf(page, async (turn) => {
    for (let step = 1; step <= MOVES; step++) {
      await page.mouse.move(x + 10, y + 20 * (turn % 2 ? MOVES - step : step));
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
  });
  await page.locator(carried).first().waitFor({ timeout: 1000 });
  await page.keyboard.press("Escape");
  await page.mouse.up();
  return total / MOVES;
}

/** Answers with the seconds from choosing the file until a card shows, once the studio has come to rest. */
async function openLarge(page, address, cards, arcs, branches = 0) {
  const path = join(scratch, "large.story.json");
  writeFileSync(path, JSON.stringify(largeStory(cards, arcs, branches)));
  await page.addInitScript(watchPage);
  await page.goto(address);
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Open a project" }).click(),
  ]);
  const start = performance.now();
  await chooser.setFiles(path);
  await page.waitForFunction(() =>
    document.querySelector("article.card")?.checkVisibility({ visibilityProperty: true }),
  );
  const seconds = round((performance.now() - start) / 1000, 2);
  // Without a graphics card, waiting for a screenful of stills after every edit is most of a run.
  if (process.env.STILLS === "off") await page.getByRole("button", { name: "Pictures on cards" }).click();
  await page.getByText("ready to play").waitFor();
  await settle(page);
  return seconds;
}

async function inEachProject(measure) {
  const results = [];
  for (const project of PROJECTS)
    await withStudio(PAGE, async (page, address) => {
      page.setDefaultTimeout(120_000);
      results.push(await measure(page, address, ...project));
    });
  return results;
}

export async function drag() {
  const bare = await bareBoard();
  const rows = await inEachProject(async (page, address, cards, arcs, branches = 0) => {
    await page.route("**/bare?*", (route) => route.fulfill({ contentType: "text/html", body: bare }));
    async function bareCost(settings) {
      await page.goto(`${address}bare?${settings}#${cards}`);
      return dragCost(page, page.locator(".react-flow__node").first(), ".dragging");
    }
    const plain = await bareCost("plain");
    const tuned = await bareCost("tuned");
    const seconds = await openLarge(page, address, cards, arcs, branches);
    const first = page.locator("article.card").first();
    const portrait = await dragCost(page, first.locator(".slot").first(), ".drag-ghost");
    const ms = await dragCost(page, first.locator(".sentence"), "[data-carried]");
    return {
      cards,
      arcs,
      branches,
      "open s": seconds,
      "drag ms": round(ms),
      "× bare": round(ms / plain, 2),
      "× tuned": round(ms / tuned, 2),
      "a portrait, ms": round(portrait),
    };
  });
  console.table(rows);
}

/** Gives `use` a page for each project, all open at once. */
async function withEveryProject(use, pages = []) {
  if (pages.length === PROJECTS.length) return use(pages);
  await withStudio(PAGE, async (page, address) => {
    page.setDefaultTimeout(120_000);
    await openLarge(page, address, ...PROJECTS[pages.length]);
    await withEveryProject(use, [...pages, page]);
  });
}

export async function large() {
  const results = PROJECTS.map(() => ({ toPaint: {}, later: {} }));
  const note = (into, view, costs) => Object.entries(costs).forEach(([key, cost]) => (into[`${view}: ${key}`] = cost));
  await withEveryProject(async (pages) => {
    for (const view of process.env.VIEWS?.split(",") ?? Object.keys(viewsOf(pages[0]))) {
      const subjects = pages.map((page) => ({ page, ...viewsOf(page)[view] }));
      for (const { page, open } of subjects) {
        await open();
        await settle(page);
      }
      (await costsToPaint(subjects)).forEach((costs, i) => note(results[i].toPaint, view, costs));
      for (const [i, { page, cycle, beforePause }] of subjects.entries()) {
        note(results[i].later, view, await laterCosts(page, cycle, "work"));
        if (beforePause) note(results[i].later, `${view}, with a pause`, await laterCosts(page, beforePause, "stills"));
      }
    }
  });
  function table(title, part, cell) {
    const small = results[0][part];
    const rowOf = (key) => results.map((result, i) => [PROJECTS[i].join(" / "), cell(result[part][key], small[key])]);
    console.log(title);
    console.table(Object.fromEntries(Object.keys(small).map((key) => [key, Object.fromEntries(rowOf(key))])));
  }
  table("Key to paint, ms (× the small project)", "toPaint", (ms, small) => `${ms} (${round(ms / small, 2)})`);
  table("Later, ms: in all, longest task, longest of any round", "later", (cost) => Object.values(cost).join(", "));
}

export async function startScreen() {
  await withStudio(PAGE, async (page, address) => {
    const paths = [];
    page.on("request", (request) => paths.push(request.url().slice(address.length) || "index.html"));
    await page.goto(address, { waitUntil: "networkidle" });
    const weigh = (some) =>
      round(some.reduce((sum, path) => sum + gzipSync(readFileSync(`dist/studio/${path}`)).length, 0) / 1000);
    console.table([
      {
        "code kB": weigh(paths.filter((path) => /\.(js|css|html)$/.test(path))),
        "with fonts and pictures kB": weigh(paths),
      },
    ]);
  });
}
