import { expect } from "@playwright/test";
import { Builder } from "./builder";
import { test } from "./studio";

const DOMAIN = `(define (domain workshop) (:types person part)
  (:predicates (source ?a - part) (near ?a ?b - part) (joined ?a ?b - part) (live ?a - part) (busy ?who - person))
  (:functions (wire ?who - person) (gap ?a ?b - part))
  (:derived (live ?a - part) (or (source ?a) (exists (?b - part) (and (joined ?b ?a) (live ?b)))))
  (:action unroll :parameters (?who - person) :effect (increase (wire ?who) 2.5))
  (:durative-action solder :parameters (?who - person ?a ?b - part) :duration (= ?duration 5)
    :condition (and (at start (>= (wire ?who) (gap ?a ?b))) (over all (busy ?who)))
    :effect (and (at start (busy ?who)) (at start (decrease (wire ?who) (gap ?a ?b)))
      (at end (not (busy ?who))) (at end (joined ?a ?b)))))`;
const PROBLEM = `(define (problem lamp) (:objects Ann - person cell switch bulb - part)
  (:init (source cell) (= (wire ann) 0) (= (gap cell switch) 1) (= (gap switch bulb) 1.5)) (:goal (live bulb)))`;

for (const colorScheme of ["light", "dark"] as const) {
  test(
    `numbers, a durative action and a recursive fact are imported, completed and edited in the ${colorScheme} theme`,
    { tag: colorScheme === "dark" ? "@soak" : [] },
    async ({ studio, page }) => {
      const builder = new Builder(studio);
      await page.emulateMedia({ colorScheme });
      await page.goto("/");
      await expect(studio.button("Open a project or PDDL…")).toBeVisible();
      await studio.dropFiles({ "domain.pddl": DOMAIN, "problem.pddl": PROBLEM });
      await studio.button("Complete").click();
      await studio.expectReady();
      await expect(studio.added()).toContainText(["Unroll", "Solder", "Solder"]);
      await studio.shot("completed");

      await builder.goTo("Facts");
      await studio
        .region("All facts")
        .getByRole("button", { name: /is live/ })
        .click();
      await studio.shot("recursive");
      await page.getByRole("group", { name: "How to edit: Holds when" }).getByText("Text").click();
      async function define(text: string) {
        await page.getByRole("textbox", { name: "Holds when" }).click();
        await page.keyboard.press("ControlOrMeta+a");
        await page.keyboard.insertText(text);
        await page.getByRole("heading", { name: "Behaviour" }).click();
      }
      await define("source(a) or not live(a)");
      await expect(page.getByText(/is defined in terms of itself/).first()).toBeVisible();
      await studio.shot("twisted");
      await define("source(a) or some b: part (joined(a, b) and live(b))");
      await expect(page.getByText(/is defined in terms of itself/)).toHaveCount(0);
      await builder.goTo("Story");
      await expect(page.locator('.standing[aria-busy="false"]')).not.toContainText("ready to play");
      await studio.button("Complete").click();
      await expect(page.getByRole("alert")).toContainText("bulb is live");
      await studio.shot("impossible");
    },
  );
}

test("a problem that needs actions to overlap is refused by name", async ({ studio, page }) => {
  await page.goto("/");
  await expect(studio.button("Open a project or PDDL…")).toBeVisible();
  await studio.dropFiles({
    "domain.pddl": DOMAIN.replace(
      "(:action unroll",
      "(:action chat :precondition (busy ann) :effect (source bulb)) (:action unroll",
    ),
    "problem.pddl": PROBLEM.replace("(live bulb)", "(source bulb)"),
  });
  await expect(page.getByRole("dialog")).toContainText(
    "domain.pddl, line 6, column 3: Durative actions that overlap are not supported",
  );
});
