// Large projects in the studio: opening, dragging, editing and saving. Then the start screen's weight.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { withStudio } from "../scripts/studio.js";
import { largeStory } from "./large-world.js";
import { costsOf } from "./main-thread.js";
import { median, round, scratch } from "./measure.js";

const PAGE = { viewport: { width: 1440, height: 900 }, serviceWorkers: "block" };
const MOVES = 20;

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

/** For one move of the pointer, with a frame drawn after each. */
async function dragCost(page, node) {
  const { x, y } = await node.boundingBox();
  await page.mouse.move(x + 60, y + 12);
  await page.mouse.down();
  const { total } = await costsOf(page, async (turn) => {
    for (let step = 1; step <= MOVES; step++) {
      await page.mouse.move(x + 70, y + 12 + 20 * (turn % 2 ? MOVES - step : step));
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
  });
  await page.mouse.move(x + 60, y + 40);
  await page.mouse.up();
  return total / MOVES;
}

/** Handing an edit to the worker that stores it is all of autosave that the main thread does. */
function timeSaves() {
  const post = Worker.prototype.postMessage;
  window.saves = [];
  Worker.prototype.postMessage = function (message, ...rest) {
    const start = performance.now();
    post.call(this, message, ...rest);
    if (message.path?.[0] === "store") window.saves.push(performance.now() - start);
  };
}

async function measure(cards, arcs, bare) {
  const path = join(scratch, "large.story.json");
  writeFileSync(path, JSON.stringify(largeStory(cards, arcs)));
  const row = { cards, arcs };
  await withStudio(PAGE, async (page, address) => {
    page.setDefaultTimeout(120_000);
    await page.route("**/bare?*", (route) => route.fulfill({ contentType: "text/html", body: bare }));
    async function bareCost(settings) {
      await page.goto(`${address}bare?${settings}#${cards}`);
      return dragCost(page, page.locator(".react-flow__node").first());
    }
    const plain = await bareCost("plain");
    const tuned = await bareCost("tuned");

    await page.addInitScript(timeSaves);
    await page.goto(address);
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByRole("button", { name: "Open a project" }).click(),
    ]);
    const start = performance.now();
    await chooser.setFiles(path);
    const card = page.locator("article.card").first();
    await page.waitForFunction(() =>
      document.querySelector("article.card")?.checkVisibility({ visibilityProperty: true }),
    );
    row["open s"] = round((performance.now() - start) / 1000, 2);
    await page.getByText("ready to play").waitFor();
    await page.waitForTimeout(20_000);

    const drag = await dragCost(page, card);
    Object.assign(row, { "drag ms": round(drag), "× bare": round(drag / plain, 2), "× tuned": round(drag / tuned, 2) });
    await card.locator("strong").click();
    await page.waitForTimeout(5000);
    const keys =
      (...names) =>
      async (turn) =>
        page.keyboard.press(names[turn % names.length]);
    const costs = {
      move: await costsOf(page, keys("Alt+ArrowRight", "Alt+ArrowLeft")),
      undo: await costsOf(page, keys("Control+z")),
    };
    await page.getByRole("textbox", { name: "Line 1" }).focus();
    costs.type = await costsOf(page, keys("x"));
    for (const [name, { script, total }] of Object.entries(costs)) row[`${name} ms (script)`] = `${total} (${script})`;
    row["after a pause ms"] = (
      await costsOf(page, () => page.keyboard.press("x").then(() => page.waitForTimeout(2500)))
    ).total;
    row["autosave ms"] = round(median(await page.evaluate(() => window.saves)));
  });
  return row;
}

export async function large() {
  const bare = await bareBoard();
  const rows = [];
  for (const [cards, arcs] of [
    [200, 1],
    [2000, 20],
    [2000, 1],
  ])
    rows.push(await measure(cards, arcs, bare));
  console.table(rows);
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
