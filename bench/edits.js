// What one edit in the builder costs the page's main thread, in a large world and in the bank.
import { readFileSync } from "node:fs";
import { openIn, withStudio } from "../scripts/studio.js";
import { median, round } from "./measure.js";

const [OBJECTS, EVENTS, WARM_UP, ROUNDS] = [2000, 500, 6, 11];

const bank = () => JSON.parse(readFileSync("public/examples/bank.story.json", "utf8"));

/** The bank, and a town of rooms beside it with copies of its people and things, and variants of its events. */
export function largeWorld() {
  const project = bank();
  const doors = new Set(Object.values(project.passages).map(({ door }) => door));
  const originals = Object.entries(project.objects).filter(([id, { position }]) => position && !doors.has(id));
  const corner = (room) => [16 + (room % 8) * 12, -12 + Math.floor(room / 8) * 12];
  for (let room = 0; room < 40; room++) {
    const [x, z] = corner(room);
    const outline = [
      [x, z],
      [x + 12, z],
      [x + 12, z + 12],
      [x, z + 12],
    ];
    project.areas[`room-${room}`] = { label: `room ${room}`, kind: "place", walled: true, outline };
    const [other, position] = room % 8 > 0 ? [room - 1, [x, z + 6]] : [room - 8, [x + 6, z]];
    project.passages[`way-${room}`] =
      room === 0
        ? { between: ["room-0", "lane"], position: [x, z + 6] }
        : { between: [`room-${room}`, `room-${other}`], position };
  }
  for (let n = 0; Object.keys(project.objects).length < OBJECTS; n++) {
    const [[id, object], [x, z], seat] = [originals[n % originals.length], corner(n % 40), Math.floor(n / 40)];
    const position = [x + 1.5 + (seat % 7) * 1.5, z + 1.5 + Math.floor(seat / 7) * 1.5];
    project.objects[`${id}-${n}`] = {
      ...object,
      label: `${object.label} ${n}`,
      position,
      facts: object.facts?.filter((text) => !text.startsWith("holds")),
    };
  }
  const events = Object.entries(project.events);
  for (let n = 0; Object.keys(project.events).length < EVENTS; n++) {
    const [id, event] = events[n % events.length];
    project.events[`${id}-${n}`] = { ...event, label: `${event.label} ${n}` };
  }
  return project;
}

function editsOn(page) {
  const region = (name) => page.getByRole("region", { name, exact: true });
  const field = (name, within = "Details") => region(within).getByLabel(name, { exact: true });
  const key = (name) => () => page.keyboard.press(name);
  const both = (one, other) => (round) => page.keyboard.press(round % 2 ? other : one);
  async function open(workspace, list, name) {
    await page.getByRole("navigation", { name: "Workspaces" }).getByRole("button", { name: workspace }).click();
    await region(list).getByRole("searchbox").fill(name);
    await region(list).getByRole("button", { name }).first().click();
    await region(list).getByRole("searchbox").fill("");
  }
  const inScene = (name, then) => async () => [await open("World", "In the scene", name), await then()];
  const onScene = () => page.getByRole("application").focus();
  const inEvent = (then) => async () => [await open("Events", "Events and affordances", "Argue"), await then()];
  return {
    "move an object": [inScene("The baker", onScene), both("ArrowLeft", "ArrowRight")],
    "type in an object's name": [inScene("The baker", () => field("Name").focus()), key("x")],
    "duplicate an object": [inScene("The baker", onScene), key("Control+d")],
    "undo that": [async () => undefined, key("Control+z")],
    "move a room": [inScene("The vault", onScene), both("ArrowLeft", "ArrowRight")],
    "type in a kind's name": [
      async () => [await open("World", "Library", "Customer"), await field("Name").focus()],
      key("x"),
    ],
    "tick a starting relation": [
      async () => [
        await open("Facts", "All facts", "One knows another"),
        await region("At the start").getByRole("checkbox").nth(1).focus(),
      ],
      key("Space"),
    ],
    "type in an event's sentence": [inEvent(() => field("Sentence").focus()), key("x")],
    "negate an effect": [inEvent(() => field("Make it the opposite").first().focus()), key("Enter")],
    "reorder a tree's steps": [
      inEvent(() => page.locator(".tree-step", { hasText: "Speak to" }).click()),
      both("Alt+ArrowDown", "Alt+ArrowUp"),
    ],
  };
}

/** The main thread's processor time for each of some edits, from the key press until it is saved and on screen. */
async function costsOf(page, edit) {
  const protocol = await page.context().newCDPSession(page);
  await protocol.send("Performance.enable", { timeDomain: "threadTicks" });
  async function clocks() {
    await page.evaluate(async () => {
      const pause = () => new Promise((resolve) => setTimeout(resolve, 150));
      do await pause();
      while (document.querySelector(".save-status.saving"));
      await new Promise(requestAnimationFrame);
    });
    const { metrics } = await protocol.send("Performance.getMetrics");
    const ms = (name) => metrics.find((metric) => metric.name === `${name}Duration`).value * 1000;
    return { script: ms("Script"), total: ms("Task") - ms("DevToolsCommand") };
  }
  const costs = [];
  for (let round = 0, before = await clocks(); round < WARM_UP + ROUNDS; round++) {
    await edit(round);
    const after = await clocks();
    costs.push({ script: after.script - before.script, total: after.total - before.total });
    before = after;
  }
  await protocol.detach();
  const typical = (part) => round(median(costs.slice(WARM_UP).map((cost) => cost[part])));
  return { script: typical("script"), total: typical("total") };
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
  const [large, small] = [await measure(largeWorld()), await measure(bank())];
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
