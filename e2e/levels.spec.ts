import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { COURIERS, couriersProblem } from "../test/couriers";
import { Builder } from "./builder";
import { pointIn, type Studio, test } from "./studio";

async function openRovers(studio: Studio) {
  await studio.page.goto("/");
  await studio.button(/^The rovers Two rovers/).click();
  await expect(plateau(studio)).toHaveAccessibleName("The plateau: level 1 of 3");
}
const plateau = ({ page }: Studio) => page.getByRole("img", { name: /^The plateau: level/ });

test(
  "the paper's walk-through: a detour and two idles, then a boulder that takes the batteries away",
  { tag: "@soak" },
  async ({ studio, page }) => {
    await openRovers(studio);
    const doings = page.getByRole("list", { name: "What is happening" });
    await studio.button("Run").click();
    await expect(doings).toContainText("Rover 1 photographs the crater", { timeout: 60_000 });
    await studio.button("Pause").click();
    await expect(page.getByRole("group", { name: "Details" })).toContainText("6 delayed");

    const { x, y } = await pointIn(page.getByText("Waypoint 5", { exact: true }));
    await studio.drag(studio.button("Move the observer"), { x: x - 20, y: y + 85 });
    await studio.drag(studio.button("Turn the observer"), { x: x - 18, y });
    await expect(plateau(studio)).toHaveAccessibleName("The plateau: level 3 of 3");
    await studio.button(/^Plateau 1 → 2/).click();
    const refined = (rover: string) =>
      page.getByRole("rowgroup", { name: rover }).getByRole("row").last().getByRole("cell");
    await expect(refined("Rover 1")).toHaveText(
      ["1 → 2", "2 → 6", "6 → 3", "3 → 4", "4 → 8"].map((way) => `Drive ${way}`),
    );
    await expect(refined("Rover 2")).toHaveText(["Drive 1 → 3", "Drive 3 → 5", "idle", "idle", "Drive 5 → 4"]);
    await studio.shot("detour");
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

    await studio.button("Run").click();
    await studio.drag(studio.button("Move the boulder"), { x: x - 19, y: y + 52 });
    await expect(plateau(studio)).toHaveAccessibleName("The plateau: level 2 of 3");
    const visibility = page.getByRole("meter", { name: "Visibility" });
    await expect.poll(async () => Number(await visibility.getAttribute("aria-valuenow"))).toBeLessThan(0.3);
    await expect(studio.button(/^Plateau 3 → 2 Details dropped/)).toBeVisible();

    // Neither a pin nor a threshold starts the world again.
    await studio.button("Pause").click();
    const time = await page.getByRole("timer").textContent();
    await page.getByLabel("Pin the level of Plateau").selectOption("Pin 3");
    await expect(plateau(studio)).toHaveAccessibleName("The plateau: level 3 of 3");
    await studio.button("Add a level").click();
    await expect(plateau(studio)).toHaveAccessibleName("The plateau: level 3 of 4");
    await studio.button("Add an observer").click();
    await expect(studio.button("Move observer 2")).toBeVisible();
    await expect(page.getByRole("timer")).toHaveText(time ?? "");
    const before = await doings.getByRole("listitem").count();
    await doings.getByRole("button").first().click();
    await expect(doings.getByRole("listitem")).toHaveCount(before - 1);
  },
);

test("levels are given in the builder and the matrix, and the check shows a step that cannot be reproduced", async ({
  studio,
  page,
}) => {
  await openRovers(studio);
  await studio.button("Consistency").click();
  await studio.button("Check the levels").click();
  await expect(page.getByText("No counterexample was found in the 2,000 states")).toHaveCount(2);

  await studio.button("Add a level").click();
  await studio.button("What each level holds").click();
  await page.getByLabel("Search the matrix").fill("trickle");
  await studio.button("Trickle-charge: exists from level 4").click();
  await studio.button("Consistency").click();
  await studio.button("Check the levels").click();
  await expect(page.getByRole("list", { name: "Counterexample" }).getByRole("listitem")).toHaveCount(3);
  await expect(page.getByText(/There it needs that Rover 1 has at least 1 charge/)).toBeVisible();
  await studio.shot("counterexample");

  await new Builder(studio).goTo("Events");
  await studio.button("Collect").click();
  await page
    .getByRole("group", { name: "Needs", exact: true })
    .getByLabel("Exists from level")
    .last()
    .selectOption("2+");
  await studio.lens("Levels");
  await studio.button("What each level holds").click();
  await page.getByLabel("Search the matrix").fill("collect");
  await expect(studio.button("the rover has room for a sample: exists from level 2")).toHaveAttribute(
    "aria-pressed",
    "true",
  );
  await expect(studio.button(/charge.*: exists from level 2/)).toBeDisabled();
});

test("a stack of PDDL domains opens as one world with levels, whose subjects are agents", async ({ studio, page }) => {
  await page.goto("/");
  await expect(studio.button("New world")).toBeVisible();
  await studio.dropFiles({
    "c.pddl": COURIERS[2],
    "a.pddl": COURIERS[0],
    "b.pddl": COURIERS[1],
    "p.pddl": couriersProblem(3, [0, 1, 2]),
  });
  await studio.button("World").click();
  await studio.button(/^C1/).click();
  await page.getByLabel("What it does unbidden").selectOption("Pursues these goals in turn");
  await studio.lens("Levels");
  await studio.button("Run").click();
  await expect(page.getByRole("list", { name: "What is happening" })).toContainText(/c2.*C1 has no goals left/i);
  await studio.button("What each level holds").click();
  await page.getByLabel("Only what differs").check();
  await expect(studio.button("Meal: exists from level 3")).toHaveAttribute("aria-pressed", "true");
});
