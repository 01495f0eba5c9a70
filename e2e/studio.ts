/** Drives the studio as a person does, with the mouse and the keyboard. */
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

type Point = { x: number; y: number };

/** Once the board has been laid out, and nothing on it glides. */
export async function atRest(page: Page) {
  await page.evaluate(async () => {
    const viewport = () => document.querySelector<HTMLElement>(".chart .react-flow__viewport")?.style.transform;
    const isMoving = () =>
      document.querySelector('.board[aria-busy="true"]') ??
      document
        .querySelector(".chart")
        ?.getAnimations({ subtree: true })
        .some(({ playState }) => playState === "running");
    for (let still = 0, last = viewport(); still < 3 && last !== undefined; last = viewport()) {
      await new Promise(requestAnimationFrame);
      still = isMoving() || viewport() !== last ? 0 : still + 1;
    }
  });
}

export async function pointIn(target: Locator, across = 0.5, down = 0.5): Promise<Point> {
  await target.waitFor({ state: "attached" });
  await atRest(target.page());
  const box = await target.boundingBox();
  if (!box) throw new Error(`${target} is not on screen`);
  return { x: box.x + box.width * across, y: box.y + box.height * down };
}

export class Studio {
  constructor(readonly page: Page) {}

  region = (name: string) => this.page.getByRole("region", { name, exact: true });
  button = (name: string | RegExp) => this.page.getByRole("button", { name, exact: true });
  /** The preview's button, and not the workspace of the same name. */
  play = () => this.region("Preview").getByRole("button", { name: "Play", exact: true });
  cards = () => this.page.locator("article.card");
  card = (text: string) => this.cards().filter({ hasText: text });
  added = () => this.page.locator('article.card[data-origin="planner"]');
  slot = (card: string, role: string) => this.card(card).getByRole("button", { name: new RegExp(`^${role}:`) });
  portrait = (name: string) => this.region("Cast").getByRole("button", { name, exact: true });
  beat = (number: number) => this.button(new RegExp(`^Beat ${number}(,|$)`));

  openBank = (arc?: string) => this.openSample(/^The bank Three robbers/, arc);
  openCastle = (arc?: string) => this.openSample(/^The haunted castle A ghost/, arc);

  private async openSample(name: RegExp, arc?: string) {
    await this.page.goto("/");
    await this.button(name).click();
    await expect(this.page.getByText("Drag the moments that matter here")).toBeVisible();
    if (arc) await this.button(arc).click();
  }

  async openProject(project: object) {
    await this.page.goto("/");
    await expect(this.button("New world")).toBeVisible();
    await this.dropFiles({ "test.story.json": JSON.stringify(project) });
    await expect(this.region("Story")).toBeVisible();
  }

  /** Goes to Play, and looks at the run through a lens. */
  async lens(name: string) {
    await this.page.getByRole("navigation", { name: "Workspaces" }).getByRole("button", { name: "Play" }).click();
    await this.page.getByRole("group", { name: "Lenses" }).getByRole("button", { name, exact: true }).click();
  }

  async command(name: string) {
    await this.page.keyboard.press("Control+k");
    await this.page.getByRole("combobox", { name: "Commands" }).fill(name);
    await this.page.keyboard.press("Enter");
  }

  /** The file that is downloaded when a button is pressed. */
  async download(button: Locator) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    const path = base.info().outputPath(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** Presses, and moves without letting go. */
  async carry(from: Locator | Point, to: Locator | Point) {
    if (!("x" in from)) await from.scrollIntoViewIfNeeded();
    const [start, end] = await Promise.all([from, to].map((each) => ("x" in each ? each : pointIn(each))));
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 10 });
  }

  async drag(from: Locator | Point, to: Locator | Point) {
    await this.carry(from, to);
    await this.page.mouse.up();
  }

  async findEvent(label: string) {
    await this.region("Events").getByRole("searchbox").fill(label);
    return this.region("Events").getByRole("button", { name: label, exact: true });
  }

  /** Without a place, it goes in the open below everything else, and so at the end. */
  async dropEvent(label: string, to?: Locator | Point) {
    await this.drag(await this.findEvent(label), to ?? (await pointIn(this.region("Story"), 0.5, 0.9)));
  }

  async fill(card: string, role: string, name: string) {
    await this.slot(card, role).click();
    await this.page.keyboard.type(name);
    await this.page.keyboard.press("Enter");
    await expect(this.page.getByRole("dialog")).toHaveCount(0);
  }

  /** Has both pickers answer with one file in the browser's private file system. Call it before the page is opened. */
  async fileOnDisk(name: string) {
    const { page } = this;
    await page.addInitScript((file) => {
      const handle = async () => (await navigator.storage.getDirectory()).getFileHandle(file, { create: true });
      Object.assign(window, { showSaveFilePicker: handle, showOpenFilePicker: async () => [await handle()] });
    }, name);
    return {
      onDisk: () =>
        page.evaluate(async () => (await (await window.showSaveFilePicker()).getFile()).text()).catch(() => ""),
      overwrite: (next: string) =>
        page.evaluate(
          async (text) => new Blob([text]).stream().pipeTo(await (await window.showSaveFilePicker()).createWritable()),
          next,
        ),
    };
  }

  /** `files` has each file's text by its name. */
  async chooseFiles(files: Record<string, string>) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.page.keyboard.press("Control+o")]);
    await chooser.setFiles(
      Object.entries(files).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })),
    );
  }

  async dropFiles(files: Record<string, string>) {
    const dataTransfer = await this.page.evaluateHandle((texts) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }

  /** The titles of the cards, beat by beat, read from where they stand on screen: down the page, and from left to right. */
  rows = () =>
    this.page.locator(".board").evaluate((board) => {
      const inOrder = (selector: string) =>
        [...board.querySelectorAll(selector)]
          .map((element) => ({ element, box: element.getBoundingClientRect() }))
          .sort((a, b) => Math.round(a.box.top) - Math.round(b.box.top) || a.box.left - b.box.left);
      const isIn = (band: DOMRect, { x, y, width, height }: DOMRect) =>
        x + width / 2 > band.left &&
        x + width / 2 < band.right &&
        y + height / 2 > band.top &&
        y + height / 2 < band.bottom;
      return inOrder(".beat").map((band) =>
        inOrder("article.card").flatMap(({ element, box }) =>
          isIn(band.box, box) ? element.querySelector("strong")?.textContent : [],
        ),
      );
    });

  expectRows = (rows: string[][]) => expect.poll(this.rows).toEqual(rows);
  /** The last verdict stays on screen while an edit is being reviewed, and does not count. */
  expectReady = () => expect(this.page.locator('.standing[aria-busy="false"]')).toContainText("ready to play");
  expectSaved = () => expect(this.page.getByRole("status", { name: "Save status" })).toHaveText(/^\s*Saved/);
  /** Takes a picture, and expects axe to find nothing. */
  async audit(name: string) {
    await atRest(this.page);
    await this.shot(name);
    const { violations } = await new AxeBuilder({ page: this.page }).analyze();
    expect.soft(violations.map(({ id, nodes }) => `${name}, ${id}: ${nodes.map(({ html }) => html)}`)).toEqual([]);
  }

  /** For a person to look at, so only where SHOTS is set. */
  shot = async (name: string) =>
    process.env.SHOTS && this.page.screenshot({ path: base.info().outputPath(`${name}.png`) });
}

/** Every test also fails on an uncaught error, and on any request for something that is not the studio's own. */
export const test = base.extend<{ studio: Studio }>({
  studio: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    // Listening from the start, because switching it on races with the key that opens the picker.
    page.on("filechooser", () => undefined);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    page.context().on("request", (request) => {
      if (
        !request
          .url()
          .replace(/^blob:/, "")
          .startsWith(`${baseURL}`) &&
        !request.url().startsWith("file:")
      )
        faults.push(`Fetched ${request.url()}`);
    });
    await use(new Studio(page));
    expect(faults).toEqual([]);
  },
});
