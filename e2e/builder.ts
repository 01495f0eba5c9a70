/** Drives the world builder as a person does. */
import { expect, type Locator } from "@playwright/test";
import { pointIn, type Studio } from "./studio";

type Share = [across: number, down: number];

export const SECTIONS = ["Scene", "Kinds", "Facts", "Events", "Routines", "Crowds"];

export class Builder {
  constructor(
    private readonly studio: Studio,
    private readonly page = studio.page,
  ) {}

  details = () => this.studio.region("Details");
  part = (name: string, within: Locator = this.details()) => within.getByRole("group", { name, exact: true });
  press = (name: string | RegExp, within: Locator = this.details()) =>
    within.getByRole("button", { name, exact: true }).click();
  /** A place in the scene, as shares of the view's width and height. */
  at = (...share: Share) => pointIn(this.page.getByRole("application"), ...share);
  listed = (name: string) =>
    this.studio.region("In the scene").getByRole("button", { name: new RegExp(`^${name}( Has an? \\w+)?$`) });
  step = (text: string) => this.page.locator(".tree-step").filter({ hasText: text });

  async find(name: string) {
    await this.studio.region("In the scene").getByRole("searchbox").fill(name);
    await this.listed(name).click();
  }

  async start(name: string, packs: Record<string, boolean> = {}) {
    await this.page.goto("/");
    await this.studio.button("New world").click();
    await this.page.getByRole("textbox", { name: "Name" }).fill(name);
    await expect(this.page.getByRole("checkbox")).toHaveCount(6);
    for (const [pack, isOn] of Object.entries(packs))
      await this.page.getByRole("checkbox", { name: pack }).setChecked(isOn);
    await this.studio.button("Create").click();
    await expect(this.page.getByText("Draw a room to begin")).toBeVisible();
    await this.studio.button("View from above").click();
    await this.settle();
  }

  /** The camera and the labels catch up in the next frame that is drawn. */
  settle = () =>
    this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

  /** A workspace, or a section of World. */
  async goTo(place: string) {
    const isSection = SECTIONS.includes(place);
    await this.press(isSection ? "World" : place, this.page.getByRole("navigation", { name: "Workspaces" }));
    if (isSection) await this.press(place, this.page.getByRole("navigation", { name: "Sections of the world" }));
  }

  /** Opens the frontier, and plays in its first area. */
  async playFrontier() {
    await this.page.goto("/");
    await this.studio.button(/^The frontier A/).click();
    await this.studio.button("Enter the first area").click();
    await expect(this.studio.region("Map").locator(".tile:not(.fog)")).toHaveCount(1);
    await this.goTo("Play");
  }

  /** Goes to a section, and there to one of its rows. */
  async open(section: "Routines" | "Crowds", name: string | RegExp) {
    await this.goTo(section);
    await this.press(name, this.studio.region(section));
  }

  /** Shows the settings that the project does not use yet. */
  moreSettings = () => this.press(/^More settings/);

  /** Types the name that a new thing asks for. */
  async name(text: string, field = "Name") {
    await expect(this.details().getByRole("textbox", { name: field, exact: true })).toBeFocused();
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
  }

  async type(field: string, text: string, within: Locator = this.details()) {
    const input = within.getByLabel(field, { exact: true }).and(this.page.locator("input"));
    await input.fill(text);
    await input.press("Enter");
  }

  /** Opens a list, types, and takes the first match. */
  async choose(button: string | RegExp, text: string, within: Locator = this.details()) {
    await within.getByRole("button", { name: button, exact: true }).last().click();
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
    await expect(this.page.locator(".chooser")).toHaveCount(0);
  }

  async draw(tool: "Room" | "Outdoors", from: Share, to: Share, name: string) {
    await this.press(tool, this.studio.region("Scene"));
    await this.studio.drag(await this.at(...from), await this.at(...to));
    await this.name(name);
  }

  async click(...share: Share) {
    const { x, y } = await this.at(...share);
    await this.page.mouse.click(x, y);
  }

  async join(tool: "Door" | "Passage", ...share: Share) {
    await this.press(tool, this.studio.region("Scene"));
    await this.click(...share);
  }

  async place(kind: string, ...share: Share) {
    const library = this.studio.region("Library");
    await library.getByRole("searchbox").fill(kind);
    await this.studio.drag(library.getByRole("button", { name: kind, exact: true }).first(), await this.at(...share));
    await library.getByRole("searchbox").fill("");
  }

  async make(sort: "Event" | "Affordance", name: string) {
    await this.choose("New event or affordance", sort, this.studio.region("Events and affordances"));
    await this.name(name);
  }

  addStep = (text: string) => this.choose("Add a step", text, this.studio.region("Tree"));

  /** The project as a file that is saved now would have it. */
  async saved() {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.keyboard.press("Control+s")]);
    return JSON.parse(Buffer.concat(await (await download.createReadStream()).toArray()).toString());
  }
}
