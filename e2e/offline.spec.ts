import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { expect, test } from "@playwright/test";
import { Studio } from "./studio";
import { drafted, statusOn, wordsOn, write } from "./writer";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

test.use({ serviceWorkers: "allow" });

test("under a sub-path of a plain host, it installs, leaves its neighbours alone, updates only once edits are stored, and works offline", async ({
  page,
}) => {
  let release = 1;
  let missed = [];
  const server = createServer(({ url }, response) => {
    if (url === "/tools/studio/story.html")
      return void response.end('<!doctype html><link rel="icon" href="data:,"><h1>An exported story</h1>');
    try {
      const path = /^\/tools\/studio\/([^?]*)/.exec(url)[1] || "index.html";
      const body = readFileSync(`dist/studio/${path}`);
      response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "text/plain" });
      response.end(path === "sw.js" ? `${body}\n// ${release}` : body);
    } catch {
      missed = [...missed, url];
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const studio = new Studio(page);
  const session = await page.context().newCDPSession(page);
  try {
    await page.goto(`${origin}/tools/studio/`);
    await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller !== null)).toBe(true);
    expect((await session.send("Page.getAppManifest")).data).toContain('"display":"standalone"');
    await studio.dropFiles({ "a.story.json": JSON.stringify(drafted) });
    await studio.expectSaved();

    release++;
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect(studio.button("Update")).toBeVisible();
    // Holding the store keeps the edit from being written.
    await page.evaluate(async () => {
      const base = await new Promise(
        (done) => (indexedDB.open("beatwright").onsuccess = ({ target }) => done(target.result)),
      );
      const store = base.transaction("texts", "readwrite").objectStore("texts");
      const hold = () => (store.count().onsuccess = () => window.isFreed || hold());
      hold();
    });
    await write(page, " upon");
    await studio.button("Update").click();
    await expect(page.getByText("as soon as your edits are saved")).toBeVisible();
    await expect(statusOn(page)).toHaveText(/Saving/);
    await Promise.all([page.waitForEvent("load"), page.evaluate(() => (window.isFreed = true))]);
    await expect(wordsOn(page)).toContainText("Once upon");

    await page.goto(`${origin}/tools/studio/story.html`);
    await expect(page.getByRole("heading")).toHaveText("An exported story");
  } finally {
    server.closeAllConnections();
    server.close();
  }
  await page.goto(`${origin}/tools/studio/?from=a-link`);
  await studio.button(/^The haunted castle/).click();
  await studio.dropEvent("Spook");
  await expect(studio.cards()).toHaveCount(1);
  expect(missed).toEqual([]);
});
