import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { oneTown } from "../src/engine/model/life-options";
import { readProject } from "../src/engine/model/read-project";
import { readSavedGame } from "../src/engine/play/saved-game";
import { restoreGame } from "../src/engine/play/saving";
import { background } from "../src/engine/simulation/background";
import { bookOf } from "../test/playing";
import { Builder } from "./builder";
import { type Studio, test } from "./studio";

/** The game as it is, read from the files that the studio gives out. */
async function gameIn(studio: Studio) {
  const project = readProject(JSON.stringify(await new Builder(studio).saved()));
  await studio.button("Save the game").click();
  await expect(studio.page.getByText(/The game is saved at/).last()).toBeVisible();
  await studio.button("Saved games…").click();
  const saved = readSavedGame(readFileSync(await studio.download(studio.button("Download").first()), "utf8"));
  await studio.button("Delete").click();
  await studio.button("Erase it for good").click();
  await expect(studio.page.getByText("No game of this project")).toBeVisible();
  await studio.page.keyboard.press("Escape");
  const { world, running } = restoreGame(bookOf(project), saved, { background, life: oneTown(project) }).game
    .simulation;
  const places = world.entities.flatMap(({ id, index, character }) =>
    character ? [[id, running.shownAt(index)]] : [],
  );
  const entered = Object.values(project.areas).filter(({ tile }) => tile?.entered).length;
  return { time: saved.time, journal: saved.journal, entered, places: Object.fromEntries(places) };
}

test("the map grows under a game without moving anyone, and round a player who walks into the fog", async ({
  studio,
  page,
}) => {
  const builder = new Builder(studio);
  await builder.playFrontier();
  await page.getByLabel("Speed").selectOption("8×");
  await builder.choose("Do something", "Walk to the Black Strand", studio.region("The running world"));
  await expect(page.getByText(/“A cure for .*” begins/)).toBeVisible({ timeout: 90_000 });
  await studio.button("Pause").click();
  await expect(page.getByText(/“The dragon of .*” begins/)).toHaveCount(1);
  const before = await gameIn(studio);
  expect(before.entered).toBeGreaterThan(1);
  expect(before.journal[0].time).toBe(0);

  await builder.goTo("Generate");
  await studio.region("Map").locator(".tile.fog").last().focus();
  await page.keyboard.press("Enter");
  await expect(studio.region("Map").locator(".tile:not(.fog)")).toHaveCount(before.entered + 1);
  await builder.goTo("Play");
  await expect(studio.region("Debugger")).toContainText("The dragon of");
  const after = await gameIn(studio);
  expect(after).toMatchObject({ time: before.time, entered: before.entered + 1, places: before.places });
  expect(after.journal.slice(0, before.journal.length)).toEqual(before.journal);
  await studio.shot("grown");
});
