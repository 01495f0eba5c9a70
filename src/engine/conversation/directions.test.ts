import { expect, test } from "vitest";
import { written } from "../../../test/typing";
import { storyboardOf } from "../../exports/storyboard";
import { writeFountain } from "../../formats/fountain";
import { compileWorld } from "../logic/compile";

const { project, arc } = written(`== Hub
Ann: Well?
| [if visits(hub) > 1] [once] Ann: Again? ~ met #tired
* [if met] Cheer her ~ glad(ann)
    [fails] @ cheer(bob, ann)
        ~ not met
+ [after 5] Wait
    -> Aside ->
+ -> END
-> Hub
== Aside
% [if met] -> Back
== Back
<-`);
const world = compileWorld(project);

const LINE = "or else, if the number of visits to “hub” is more than 1, once, then they have met, #tired";

test("a screenplay has all that steers a conversation, as directions", () => {
  const rows = writeFountain(project, world, [["main", arc]]).text.split("\n");
  expect(rows).toEqual(
    expect.arrayContaining([
      `(${LINE})`,
      "!The player chooses “Cheer her”, if they have met, once, then Ann is glad: go to “Beat 2”.",
      "!The player chooses “Wait”, by default after 5 s: go to “Beat 3”.",
      "!When no choice is left: go to “Beat 5”.",
      "!Then it is not true that they have met.",
      "!Play this, and come back: “Aside”.",
      "!Where it fits best, if they have met: go to “Back”.",
      "!Back to where this was called.",
    ]),
  );
  expect(rows.filter((row) => /fails/.test(row))).toHaveLength(1);
});

test("so has the printed storyboard", () => {
  const sections = storyboardOf(project, world, "main", arc);
  expect(sections[0].panels).toMatchObject([{ caption: "", lines: [{ terms: "" }, { terms: LINE }] }]);
  expect(JSON.stringify(sections[1].panels).match(/fails|Then it is not true/g)).toEqual([
    "fails",
    "Then it is not true",
  ]);
  expect(sections.find(({ title }) => title === "Aside").arrivals).toEqual([
    { from: 3, to: 7, terms: "play this, and come back" },
  ]);
});
