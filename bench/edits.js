// What one edit in the builder costs the page's main thread, in a large world and in the bank.
import { openIn, withStudio } from "../scripts/studio.js";
import { largeWorld } from "./large-world.js";
import { costsOf } from "./main-thread.js";
import { round, sample } from "./measure.js";

function editsOn(page) {
  const region = (name) => page.getByRole("region", { name, exact: true });
  const field = (name, within = "Details") => region(within).getByLabel(name, { exact: true });
  const key = (name) => () => page.keyboard.press(name);
  const both = (one, other) => (round) => page.keyboard.press(round % 2 ? other : one);
  // A typed letter is no edit until Enter applies it. Enter also leaves the field, so each round goes back to it.
  const retype = (name) => async () => [await field(name).press("x"), await page.keyboard.press("Enter")];
  async function open(section, list, name) {
    await page
      .getByRole("navigation", { name: "Sections of the world" })
      .getByRole("button", { name: section })
      .click();
    await region(list).getByRole("searchbox").fill(name);
    await region(list).getByRole("button", { name }).first().click();
    await region(list).getByRole("searchbox").fill("");
  }
  const inScene = (name, then) => async () => [await open("Scene", "In the scene", name), await then()];
  const onScene = () => page.getByRole("application").focus();
  const inEvent = (then) => async () => [await open("Events", "Events and affordances", "Argue"), await then()];
  return {
    "move an object": [inScene("The baker", onScene), both("ArrowLeft", "ArrowRight")],
    "rename an object": [inScene("The baker", () => field("Name").focus()), retype("Name")],
    "duplicate an object": [inScene("The baker", onScene), key("Control+d")],
    "undo that": [async () => undefined, key("Control+z")],
    "move a room": [inScene("The vault", onScene), both("ArrowLeft", "ArrowRight")],
    "rename a kind": [
      async () => [await open("Scene", "Library", "Customer"), await field("Name").focus()],
      retype("Name"),
    ],
    "tick a starting relation": [
      async () => [
        await open("Facts", "All facts", "One knows another"),
        await region("At the start").getByRole("checkbox").nth(1).focus(),
      ],
      key("Space"),
    ],
    "reword an event's sentence": [inEvent(() => field("Sentence").focus()), retype("Sentence")],
    "negate an effect": [inEvent(() => field("Make it the opposite").first().focus()), key("Enter")],
    "reorder a tree's steps": [
      inEvent(() => page.locator(".tree-step", { hasText: "Speak to" }).click()),
      both("Alt+ArrowDown", "Alt+ArrowUp"),
    ],
  };
}

async function measure(project) {
  const results = {};
  await withStudio({ viewport: { width: 1440, height: 900 } }, async (page, address) => {
    page.setDefaultTimeout(120_000);
    await page.setContent("<input autofocus>");
    results["type in a bare page"] = await costsOf(page, () => page.keyboard.press("x"));
    await page.goto(address);
    await openIn(page, project, "World");
    await page.locator(".cast-item").last().locator("img").waitFor({ state: "attached" });
    for (const [name, [prepare, edit]] of Object.entries(editsOn(page))) {
      await prepare();
      results[name] = await costsOf(page, edit);
    }
  });
  return results;
}

export async function edits() {
  const large = await measure(largeWorld(2000, 500));
  const small = await measure(sample("bank"));
  console.table(
    Object.entries(large).map(([edit, { script, total }]) => ({
      edit,
      "script ms": script,
      "in all ms": total,
      "in the bank": small[edit].total,
      ratio: round(total / small[edit].total),
    })),
  );
}
