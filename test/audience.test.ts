import { Compiler } from "inkjs/full";
import { expect, test } from "vitest";
import { loadProject, startGame } from "../src/engine";
import { viewingOf } from "../src/engine/detail/observability";
import { compileWorld } from "../src/engine/logic/compile";
import { readProject } from "../src/engine/model/read-project";
import { writeProject } from "../src/engine/model/write-project";
import { background } from "../src/engine/simulation/background";
import { frameOf } from "../src/engine/simulation/frame";
import { reelOf } from "../src/engine/simulation/reel";
import { scheduleOf } from "../src/engine/simulation/schedule";
import { playedScript } from "../src/engine/story/routes";
import { replaced, search } from "../src/engine/writing/search";
import { translatable, translated } from "../src/engine/writing/translation";
import { exportProject } from "../src/exports/export";
import { storyboardOf } from "../src/exports/storyboard";
import { arabicFerry, ferry, inArabicLetters, withLanguage } from "./ferry";
import { bears } from "./worlds";
import { withArc } from "./writing";

const world = compileWorld(ferry);
const viewing = viewingOf({ observers: [{ position: [0, 0], heading: 0 }] }, world.space);
const scriptThrough = (beat) => playedScript(world, "main", ferry.arcs.main, { through: beat });
const exported = async (project, format, language) =>
  (await exportProject(project, { format, language }, { player: async () => "" })).contents;
const boardOf = (project) => storyboardOf(project, compileWorld(project), "main", project.arcs.main);

test.each(["full", "lowest"])("every line is in the frames at %s detail, whoever says it", (detail) => {
  const reel = reelOf(world, scriptThrough(), { ...viewing, background, detail });
  const heard = new Set();
  for (let time = 0; time < 11_000; time += 250)
    for (const { name, text } of frameOf(reel.at(time)).speech) heard.add(`${name}: ${text.slice(0, 10)}`);
  expect([...heard]).toEqual([
    "The pilot: Good morni",
    "The cook: Tea is up.",
    "The keeper: Mind the r",
    "The diver: 船が出るまで待って。",
    "The ghost: صباح الخير",
    "undefined: Fog lies o",
    "The cook: Wave 1 bre",
  ]);
});

test("a schedule has the ending of the route that is played", () => {
  const endingBy = (beat) => scheduleOf(world, scriptThrough(beat), viewing).ending;
  expect([undefined, "far", "stay"].map(endingBy)).toEqual(["across", "across", "ashore"]);
});

test("the storyboard has each card's own words and one stop, and keeps its branches apart", () => {
  const [opening, aboard, staying] = boardOf(ferry);
  expect(opening.panels.map(({ caption }) => caption)).toEqual(["The pilot hails the cook.", "Nod: the keeper."]);
  expect(opening.panels[0].lines).toHaveLength(6);
  expect(opening.departures).toMatchObject([
    { choice: "Board", to: 3 },
    { terms: "by default after 20 s", to: 5 },
  ]);
  expect(aboard).toMatchObject({
    title: "Aboard",
    arrivals: [{ from: 2, choice: "Board" }],
    panels: [{ beat: 3, caption: "The cook greets the pilot!" }],
    ending: { label: "Across", text: "The far shore at last." },
  });
  expect(staying).toMatchObject({ title: "Beat 5", ending: { label: "Ashore" } });
});

test("a branch that runs on into another says so, and so does one that loops or leaves the arc", () => {
  const rows = [
    { exits: [1, 2].map((row) => ({ to: `b${row}`, choice: `Way ${row}` })) },
    "nod cook",
    { exits: [{ to: "b0", choice: "Again" }, { to: "b3" }] },
    { exits: [] },
  ];
  const ways = boardOf(withArc(ferry, rows)).map(({ departures }) => departures.map(({ to }) => to));
  expect(ways).toEqual([[2, 3], [3], [1, 4], [undefined]]);
});

test("the storyboard is in the chosen language", () => {
  const words = boardOf(translated(arabicFerry, "arabic")).flatMap(({ panels, departures, ending }) => [
    ...panels.flatMap(({ caption, lines }) => [caption, ...lines.flatMap(({ name, text }) => [name, text])]),
    ...departures.map(({ choice }) => choice),
    ending?.label,
    ending?.text,
  ]);
  expect(words.join(" ")).toContain(inArabicLetters("The far shore"));
  expect(words.join(" ")).not.toMatch(/[a-z]/i);
});

/** All that ink shows, along every way to some depth. */
function shownBy(story, depth) {
  const text = story.ContinueMaximally();
  const state = story.state.ToJson();
  const ways = story.currentChoices.map(({ text: label }) => label);
  const beyond = (depth > 0 ? ways : []).flatMap((_, i) => {
    story.state.LoadJson(state);
    story.ChooseChoiceIndex(i);
    return shownBy(story, depth - 1);
  });
  return [text, ...ways, ...beyond];
}

const errand = withArc(
  {
    ...ferry,
    affordances: { pat: { label: "Pat", byPlayer: "a", roles: ferry.events.greet.roles } },
  },
  ["greet guest cook", { ending: "across" }],
  { responses: [{ ending: "ashore" }] },
);

test.each([
  ["Wait", ferry],
  ["Do nothing", errand],
])("ink and Twee show no word that lacks a row, such as “%s”", async (stock, project) => {
  const arabic = withLanguage(project, "Arabic", inArabicLetters);
  const shown = shownBy(new Compiler(await exported(arabic, "ink", "arabic")).Compile(), 3);
  expect(shown).toContain(inArabicLetters(stock));
  expect(shown.join(" ")).not.toMatch(/[a-z]/i);
  const twee = await exported(arabic, "twee", "arabic");
  expect(twee).toContain(`[[${inArabicLetters(stock)}|`);
  expect(twee).toContain(`:: StoryTitle\n${inArabicLetters("The ferry")}`);
});

test("the runtime offers what has no sentence of its own in the chosen language", () => {
  const project = withLanguage(withArc(errand, ["nod guest"]), "Arabic", inArabicLetters);
  const game = startGame(loadProject(writeProject(project)), { language: "arabic" });
  game.step(1);
  const labels = [...game.prompts(), ...game.offers("cook")].map(({ label }) => label);
  expect(labels).toEqual(["Nod: the guest", "Pat: the guest, the cook"].map(inArabicLetters));
});

test("a page has the language, the direction and the title of its edition", async () => {
  const page = await exported(arabicFerry, "html", "arabic");
  expect(page).toContain('<html lang="ar" dir="rtl">');
  expect(page).toContain(`<title>${inArabicLetters("The ferry")}</title>`);
  expect(page).toContain(`<noscript>${inArabicLetters("This story needs JavaScript.")}</noscript>`);
  expect(await exported(arabicFerry, "html")).toContain('<html lang="en" dir="ltr">');
});

test("an author's own word takes the place of a stock one, and is what is translated", async () => {
  const project = readProject(writeProject({ ...ferry, play: { words: { wait: "Linger" } } }));
  expect(await exported(project, "ink")).toContain("[Linger #after:20]");
  expect(translatable(project).find(({ id }) => id === "play.words.wait").text).toBe("Linger");
  expect(search(project, { text: "Linger" })).toHaveLength(1);
});

test("stock words are not searched, and nothing writes them into a project", () => {
  expect(search(ferry, { text: "Restart" })).toEqual([]);
  expect(replaced(ferry, { text: "something" }, "nothing")).toBe(ferry);
  expect(replaced(ferry, { text: "Nod" }, "Bow").events.nod).toEqual({ ...ferry.events.nod, label: "Bow" });
  const { play, events, affordances } = translated(
    withLanguage(bears, "Echo", (text) => text),
    "echo",
  );
  expect({ play, events, affordances }).toEqual({
    play: bears.play,
    events: bears.events,
    affordances: bears.affordances,
  });
});
