// The edits that are timed in a large project. Each view has a way there, and a cycle that leaves the project as it was.

const UNDO = "Control+z";

/** `choose` selects the first card, and `slots` finds its slots. */
function storyCycle(page, choose, slots) {
  async function openSlot(text) {
    await choose();
    await slots().nth(1).click();
    await page.getByRole("combobox", { name: "Who or what" }).fill(text);
  }
  return async (press) => {
    await choose();
    await press("move a card in its beat", "Alt+ArrowRight");
    await press("undo the move", UNDO);
    await press("move a card to a new beat", "Alt+ArrowDown");
    await page.keyboard.press(UNDO);
    await choose();
    await press("add a draft", "n");
    await page.keyboard.press(UNDO);
    await openSlot("the baker");
    await press("cast a role", "Enter");
    await page.keyboard.press(UNDO);
    await openSlot("Zebedee");
    await press("cast a new object", "Enter");
    await press("undo the new object", UNDO);
    await choose();
    await press("delete a card", "Delete");
    await press("undo the deletion", UNDO);
    await choose();
    await page.getByRole("textbox", { name: "Line 1" }).focus();
    await press("type a letter", "x");
    await page.keyboard.press(UNDO);
  };
}

const firstCard = (page) => page.locator('.react-flow__node[data-id="card-0"]');

const typeOnBoard = (page) => async (press) => {
  await firstCard(page).locator(".sentence").click();
  await page.getByRole("textbox", { name: "Line 1" }).focus();
  await press("type a letter", "x");
  await page.keyboard.press(UNDO);
};

/** Every later beat gets a new number, also in the text that is kept for screen readers. */
const splitInOutline = (page) => async (press) => {
  await page.locator('[data-stop="card-0"]').click();
  await press("move a card to a new beat", "Alt+ArrowDown");
  await press("undo the move", UNDO);
};

const typeInText = (page) => async (press) => {
  await page.getByRole("textbox", { name: "The arc as text" }).focus();
  for (const key of ["Control+Home", "ArrowDown", "End"]) await page.keyboard.press(key);
  await press("type a letter", "x");
  await press("undo it", UNDO);
};

/** Some work waits for a pause in the edits. `beforePause` is a cycle that gives it something to do. */
export function viewsOf(page) {
  const region = (name) => page.getByRole("region", { name, exact: true });
  const card = firstCard(page);
  const name = region("Details").getByLabel("Name", { exact: true });
  return {
    board: {
      open: async () => undefined,
      beforePause: typeOnBoard(page),
      cycle: storyCycle(
        page,
        () => card.locator(".sentence").click(),
        () => card.locator(".slot"),
      ),
    },
    outline: {
      open: () => page.getByRole("button", { name: "Outline" }).click(),
      beforePause: splitInOutline(page),
      cycle: storyCycle(
        page,
        () => page.locator('[data-stop="card-0"]').click(),
        () => page.locator(".outline .slot"),
      ),
    },
    text: {
      open: () => page.getByRole("button", { name: "Write as text" }).click(),
      beforePause: typeInText(page),
      cycle: typeInText(page),
    },
    world: {
      async open() {
        await page.getByRole("navigation", { name: "Workspaces" }).getByRole("button", { name: "World" }).click();
        await page.locator(".cast-item").last().locator("img").waitFor({ state: "attached" });
        await region("In the scene").getByRole("searchbox").fill("The baker");
        await region("In the scene").getByRole("button", { name: "The baker" }).first().click();
        await region("In the scene").getByRole("searchbox").fill("");
      },
      async cycle(press) {
        await page.getByRole("application").focus();
        await press("move an object", "ArrowLeft");
        await press("undo the move", UNDO);
        await press("duplicate an object", "Control+d");
        await press("undo the duplicate", UNDO);
        await name.focus();
        await press("type a letter of its name", "x");
        await press("rename it, by Enter", "Enter");
        await press("undo the renaming", UNDO);
      },
    },
  };
}
