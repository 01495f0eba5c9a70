import { expect } from "@playwright/test";
import { launchOptions } from "../scripts/chromium.js";
import { cardWith, talk, withArc } from "../test/writing";
import { test } from "./studio";

// Chromium lists what is out of sight only while a screen reader is running, which this flag stands for.
const launch = launchOptions();
test.use({ launchOptions: { ...launch, args: [...launch.args, "--force-renderer-accessibility"] } });

test("a screen reader finds every card of a long outline, in order, also after an edit", async ({ studio, page }) => {
  const moments = Array.from({ length: 300 }, (_, i) => `Moment ${i}`);
  const rows = moments.map((text, i) => cardWith(`c${i}`, { text, event: i > 0 ? "cheer" : "greet" }));
  await studio.openProject(withArc(talk, rows));
  await studio.button("Outline").click();
  const browser = await page.context().newCDPSession(page);
  async function read() {
    const { nodes } = await browser.send("Accessibility.getFullAXTree");
    const byId = new Map(nodes.map((node) => [node.nodeId, node]));
    const textsIn = (node): string[] =>
      node.role?.value === "StaticText" ? [node.name.value] : node.childIds.flatMap((id) => textsIn(byId.get(id)));
    const outline = nodes.find(({ role, name }) => role?.value === "group" && name?.value === "Outline");
    return outline ? textsIn(outline).flatMap((text) => /^Moment \d+/.exec(text) ?? []) : [];
  }
  await expect.poll(read).toEqual(moments);

  await studio.button("Moment 2").click();
  await page.keyboard.press("Delete");
  await expect.poll(read).toEqual(moments.toSpliced(2, 1));

  await page.getByRole("heading", { name: "Beat 200", exact: true }).evaluate((beat) => beat.scrollIntoView());
  await expect(studio.beat(200)).toBeAttached();
  await expect.poll(read).toEqual(moments.toSpliced(2, 1));
  await expect(studio.beat(198)).toBeAttached();
  await expect(studio.beat(200)).toBeInViewport();
});
