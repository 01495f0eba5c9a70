import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { Builder } from "./builder";
import { type Studio, test } from "./studio";

const [domain, problem] = ["domain", "problem"].map((half) => readFileSync(`test/heist-${half}.pddl`, "utf8"));

async function openHeist(studio: Studio) {
  await studio.page.goto("/");
  await expect(studio.button("Open a project or PDDL…")).toBeVisible();
  await studio.dropFiles({ "problem.pddl": problem, "domain.pddl": domain });
  await expect(studio.card("By now")).toContainText("Vault button is pressed");
}

async function planning(studio: Studio, item: string) {
  await studio.button("More planning").click();
  await studio.page.getByRole("menuitem", { name: item }).click();
}

const complete = async (studio: Studio) => {
  await studio.button("Complete").click();
  await studio.expectReady();
};

test("PDDL is imported one file at a time, completed, played and exported", async ({ studio, page }) => {
  await studio.openBank();
  await studio.chooseFiles({ "domain.pddl": domain });
  await expect(page.getByRole("dialog", { name: "Now the PDDL problem" })).toBeVisible();
  await studio.dropFiles({ "problem.pddl": problem.replace("(armed robber)", "(armed robber robber)") });
  await expect(page.getByRole("dialog")).toContainText(/problem\.pddl, line 3, column \d+: .*armed/);
  await page.keyboard.press("Escape");

  await studio.chooseFiles({ "domain.pddl": domain, "problem.pddl": problem });
  await expect(studio.card("By now")).toBeVisible();
  await studio.play().click();
  await expect(page.getByRole("log")).toContainText("Force to press");
  await studio.shot("imported");

  await studio.button(/project menu/).click();
  await page.getByRole("menuitem", { name: "Export as PDDL" }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), studio.button("domain.pddl").click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain("(:action beat-1");
});

test("an impossible story is explained on its cards, and a checked fix is one click", async ({ studio, page }) => {
  await studio.openBank();
  await studio.dropEvent("Call the police");
  await studio.dropEvent("Escape with the money");
  await studio.button("Complete").click();
  await expect(page.getByRole("alert")).toContainText(
    /Beat 2 .* the police have not been called\. Beat 1 \(someone calls the police\) rules it out/,
  );
  await expect(studio.card("Call the police")).toContainText("Cause");
  await expect(studio.card("Escape with the money")).toContainText("Stuck");
  const fix = studio.button(/^Move .* to before beat 1/);
  await expect(fix).toBeVisible();
  await studio.shot("impossible");
  await fix.click();
  await studio.expectReady();
  expect((await studio.rows()).at(-1)).toEqual(["Call the police"]);
});

test("completions are compared side by side, and an inserted event is kept or forbidden", async ({ studio, page }) => {
  await studio.openBank("The have-a-go hero");
  await planning(studio, "Other completions");
  await expect(studio.button("Use this")).toHaveCount(5, { timeout: 60_000 });
  await studio.shot("alternatives");
  await studio.button("Use this").first().click();

  const title = await studio.added().first().locator("strong").innerText();
  await studio.added().first().locator("header").click();
  await studio.button("Forbid…").click();
  await studio.shot("forbid");
  await page.getByRole("menuitem", { name: "Forbid with any cast" }).click();
  await studio.expectReady();
  expect((await studio.rows()).flat()).not.toContain(title);

  const kept = await studio.added().first().locator("strong").innerText();
  await studio.added().first().locator("header").click();
  await studio.button("Keep as my own").click();
  await planning(studio, "Remove what Complete added");
  await studio.expectRows([[kept], ["Unlock door"], ["Force to surrender"]]);
});

test("an ending is put together as a condition, and steering changes how it is reached", async ({ studio, page }) => {
  await studio.openBank();
  await studio.button("A condition to reach…").click();
  const builder = new Builder(studio);
  const dialog = page.locator(".modal");
  await builder.choose("Add a statement", "has the money", dialog);
  await builder.choose(/^Who:/, "the boss", dialog);
  await studio.button("Text").click();
  await page.getByRole("textbox", { name: "Condition" }).press("Control+End");
  await page.keyboard.type(" and at(boss, street)");
  await page.keyboard.press("Backspace");
  await expect(page.getByRole("dialog")).toContainText('Expected ")"');
  await page.keyboard.type(")");
  await studio.shot("condition");
  await studio.button("Add as the ending").click();
  await complete(studio);
  expect((await studio.rows()).flat()).toEqual(expect.arrayContaining(["Warning shot", "Coerce into pressing"]));

  await studio.button("Steering…").click();
  await studio.button("Something a character would never do").click();
  await page.getByLabel("Who", { exact: true }).selectOption("The boss");
  await page.getByRole("checkbox", { name: "Warning shot" }).check();
  await studio.shot("rule");
  await studio.button("Save the rule").click();
  await page.keyboard.press("Escape");
  await planning(studio, "Remove what Complete added");
  await complete(studio);
  expect((await studio.cards().allInnerTexts()).join()).toMatch(/knocks out/);

  await studio.button("Steering…").click();
  await studio.button("Something that must always hold").click();
  await builder.choose("Add a statement", "alley guard is awake", dialog);
  await builder.choose(/^Who:/, "every person", dialog);
  await studio.button("Save the rule").click();
  await studio.shot("rules");
  await page.getByRole("tab", { name: "Costs" }).click();
  await page.getByRole("spinbutton", { name: "Coerce into pressing" }).fill("40");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await expect(studio.cards().filter({ hasText: "This breaks the rule" }).first()).toBeAttached();

  await planning(studio, "Remove what Complete added");
  await complete(studio);
  const story = (await studio.cards().allInnerTexts()).join();
  expect(story).not.toMatch(/knocks out|The boss fires|Coerce into pressing/);
  expect(story).toContain("Demand the code");
});

test("the trace shows why knocking out the guard is rejected", async ({ studio, page }) => {
  await openHeist(studio);
  await studio.button("New arc").click();
  await studio.dropEvent("Unlock");
  await studio.dropEvent("Force to press");
  await studio.fill("Unlock", "Person", "robber");
  await planning(studio, "Step through");
  await studio.button("Next complete plan").click();
  await expect(page.locator(".plan-step")).toHaveCount(4);
  await studio.button("Next threat").click();
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".narration")).toContainText(
    /Dead end “Knock out: robber, guard” would undo “guard is not down”.* is rejected/,
  );
  await studio.shot("trace");
});

test("a long search shows its progress and can be cancelled, and the planner works again afterwards", async ({
  studio,
  page,
}) => {
  const names = (prefix: string, count: number) => Array.from({ length: count }, (_, i) => `${prefix}${i}`);
  await page.goto("/");
  await expect(studio.button("Open a project or PDDL…")).toBeVisible();
  await studio.dropFiles({
    "pigeons.pddl": `(define (domain loft) (:types bird hole) (:predicates (home ?b - bird) (full ?h - hole))
      (:action roost :parameters (?b - bird ?h - hole) :precondition (and (not (home ?b)) (not (full ?h))) :effect (and (home ?b) (full ?h))))
      (define (problem crowded) (:objects ${names("b", 19).join(" ")} - bird ${names("h", 18).join(" ")} - hole) (:goal (forall (?b - bird) (home ?b))))`,
  });
  await studio.button("Complete").click();
  await expect(page.getByText(/[1-9][\d,]* possibilities tried/)).toBeVisible();
  await studio.button("Cancel").click();
  await expect(studio.button("Complete")).toBeEnabled();
  await studio.dropFiles({ "problem.pddl": problem, "domain.pddl": domain });
  await expect(studio.card("By now")).toContainText("Vault button");
  await complete(studio);
});
