// Retakes the pictures in the manual and on the start screen. Run `npm run build` first.
import { readFileSync, writeFileSync } from "node:fs";
import { openIn, watchCrowds, withStudio } from "./studio.js";

const PAGE = { viewport: { width: 1440, height: 860 }, deviceScaleFactor: 1.5 };

await withStudio(PAGE, async (page, address) => {
  const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
  const [, example] = readFileSync("docs/conversations.md", "utf8").split("```\n");
  await page.goto(address);
  for (const name of ["New world", "Create", "Story", "Write as text"]) await press(name);
  await page.getByRole("textbox", { name: "The arc as text" }).fill(example);
  await page.getByRole("status", { name: "Save status" }).getByText("Saved").waitFor();
  for (const name of ["Ask why", "Work for a day"]) await press(name);
  await page.getByText("I saw nothing.").click();
  await page.mouse.move(0, 0);
  await page.waitForTimeout(1500);
  await page.screenshot({ path: "docs/conversations.png" });
});

await withStudio(PAGE, async (page, address) => {
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const style = ".overlay, .legend, .zooms, .stage-notes, .captions { display: none }";
  /** Small, since the start screen loads them all. */
  async function photograph(id, clip) {
    const shrunk = await page.evaluate(
      async (bytes) => {
        const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]), {
          resizeWidth: 560,
          resizeQuality: "high",
        });
        const canvas = new OffscreenCanvas(picture.width, picture.height);
        canvas.getContext("2d").drawImage(picture, 0, 0);
        return [
          ...new Uint8Array(await (await canvas.convertToBlob({ type: "image/webp", quality: 0.84 })).arrayBuffer()),
        ];
      },
      [...(await page.screenshot({ clip, style, type: "jpeg", quality: 95 }))],
    );
    writeFileSync(`public/examples/${id}.webp`, Buffer.from(shrunk));
  }
  async function openSample(name, id) {
    await page.goto(address);
    await press(name);
    await page.locator(".area-label").first().waitFor();
    const stage = await page.locator(".stage").boundingBox();
    const clip = { ...stage, y: stage.y + stage.height / 2 - stage.width * 0.29, height: stage.width * 0.65 };
    await photograph(id, clip);
  }
  async function shoot(name) {
    await page.mouse.move(0, 0);
    await page.waitForTimeout(800);
    await page.screenshot({ path: `docs/${name}.png` });
  }

  await openSample(/^The missing necklace T/, "mystery");
  await press("The case");
  await press("Complete");
  await page.getByText("The butler lies").first().click();
  await page.getByText("The butler wants this").last().waitFor();
  await page.waitForTimeout(4000);
  await shoot("motives");
  await openSample(/^The haunted castle A/, "castle");
  await press("World");
  await press("The caretaker");
  await page.getByRole("button", { name: "Van" }).locator("img").waitFor();
  await shoot("world");
  await press("Events");
  await press("Spook");
  await page.locator(".tree-step", { hasText: "Say" }).click();
  await press("Try it");
  await page.locator(".bubbles p", { hasText: "Boo!" }).waitFor();
  await page.screenshot({ path: "docs/events.png" });

  await openSample(/^The bank Three/, "bank");
  const playUntil = async (speed, sign) => {
    await page.getByLabel("Speed").selectOption(speed);
    await sign.waitFor({ timeout: 120_000 });
  };
  await press("Your way in");
  await page.getByRole("region", { name: "Preview" }).getByRole("button", { name: "Play", exact: true }).click();
  await playUntil("2", page.getByRole("log").getByText(/lifts the blue keycard/));
  await press("Pause");
  await page.getByLabel("Speed").selectOption("1");
  await page.waitForFunction(() => !document.querySelector(".card .still:empty"), null, { timeout: 120_000 });
  await shoot("studio");

  await press("The double cross");
  await press("Complete");
  await page.getByText("ready to play").waitFor();
  await press("Outline");
  await press(/^The boss turns on/);
  await shoot("writing");

  await watchCrowds(page);
  await press(/^Look at .*customers/);
  await playUntil("4", page.getByRole("timer").getByText(/0:[3-5]/));
  await press("Pause");
  await shoot("life");

  await page.goto(address);
  await press(/^The rovers Two/);
  await press("Run");
  await playUntil("1", page.getByText("Rover 1 photographs"));
  await press("Pause");
  const { x, y } = await page.getByText("Waypoint 5", { exact: true }).boundingBox();
  for (const [handle, to] of [
    ["Move the observer", [x - 30, y + 95]],
    ["Turn the observer", [x - 10, y]],
  ]) {
    await page.getByRole("button", { name: handle }).hover();
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 12 });
    await page.mouse.up();
  }
  await shoot("levels");
  await press("What each level holds");
  await page.waitForTimeout(800);
  await photograph("rovers", { x: x - 215, y: y - 225, width: 480, height: 312 });

  await page.goto(address);
  await press(/^The villages A/);
  await press("Run");
  await playUntil("60", page.getByRole("timer").getByText(/18:[45]|19:/));
  await press("Pause");
  const town = await page.locator(".stage").boundingBox();
  await photograph("villages", { ...town, x: town.x + town.width / 2 - town.height * 0.77, width: town.height * 1.54 });
  await press("Observer");
  await page.getByRole("searchbox").fill("Anke");
  await page
    .getByRole("region", { name: "People", exact: true })
    .getByRole("button", { name: "Anke", exact: true })
    .click();
  await page.waitForTimeout(1500);
  await shoot("town");

  await page.goto(address);
  await press(/^The bears Three/);
  await press("Run");
  await press("The visitor gives the beach ball to Bo");
  await page.getByRole("log").getByText("Bo throws").waitFor();
  await press("Do something");
  await page.keyboard.type("snatches");
  await page.keyboard.press("Enter");
  await playUntil("1", page.locator(".bubbles p", { hasText: "please" }));
  await press("Pause");
  await shoot("game");
  const meadow = await page.locator(".stage").boundingBox();
  await photograph("bears", {
    ...meadow,
    y: meadow.y + (meadow.height - meadow.width * 0.65) / 2,
    height: meadow.width * 0.65,
  });

  await page.goto(address);
  await press(/^The frontier A/);
  await press("Enter the first area");
  await press("Grow by 10");
  await page.getByText("11 areas entered").waitFor();
  await page.waitForTimeout(600);
  await page.locator('[data-id="area-e0s0"] button').click();
  await page.getByRole("region", { name: "Details" }).getByRole("button", { name: /town$/ }).click();
  for (const question of [/has walls/, /is afraid of/, /threatens/])
    await page.getByRole("button", { name: question }).last().click();
  await shoot("generate");
  await press("3D");
  await page.locator(".area-label").first().waitFor();
  const land = await page.locator(".stage").boundingBox();
  await page.mouse.move(land.x + land.width / 2, land.y + land.height * 0.95);
  await page.mouse.wheel(0, 420);
  await page.waitForTimeout(2500);
  await photograph("frontier", { ...land, height: land.width * 0.65 });

  const bank = JSON.parse(readFileSync("public/examples/bank.story.json", "utf8"));
  const { id, lines } = bank.arcs.heist.beats[9].cards[0];
  bank.conflicts = {
    words: {
      type: "changed",
      record: `arcs/heist/cards/${id}/lines/${lines[1].id}`,
      field: "text",
      theirs: "I trusted you!",
    },
    guard: { type: "deleted", record: "objects/alley-guard", by: "theirs" },
  };
  await page.goto(address);
  await openIn(page, bank, "Story");
  await press("Settle…");
  await page.getByRole("button", { name: "Keep mine", exact: true }).first().click();
  await page.getByRole("dialog").screenshot({ path: "docs/merge.png" });
});
