/** A short story with all that an audience can meet: far speakers, a long line, a choice, and endings. */
import { translatable } from "../src/engine/writing/translation";
import { withArc } from "./writing";
import { event, projectOf } from "./worlds";

export const LONG = Array.from({ length: 60 }, (_, i) => `Wave ${i + 1} breaks.`).join(" ");

const world = projectOf({
  name: "The ferry",
  description: "A crossing at dawn",
  kinds: { person: { label: "Person", character: true } },
  objects: {
    pilot: { label: "the pilot", kind: "person", position: [0, 0] },
    cook: { label: "the cook", kind: "person", position: [1, 0] },
    guest: { label: "the guest", kind: "person", position: [2, 1], player: true },
    keeper: { label: "the keeper", kind: "person", position: [90, 0] },
    diver: { label: "the diver", kind: "person", position: [0, 90] },
    ghost: { label: "the ghost", kind: "person" },
  },
  events: {
    greet: event("Greet", "a:person b:person", [], [], { sentence: "{a} greets {b}!", duration: 1 }),
    nod: event("Nod", "a:person", [], [], { duration: 1 }),
  },
  endings: { across: { label: "Across", text: "The far shore at last." }, ashore: { label: "Ashore", failure: true } },
});

const said = (...lines) => lines.map(([id, who, text, seconds = 1]) => ({ id, who, text, seconds }));

export const ferry = withArc(world, [
  {
    cards: [
      {
        id: "hail",
        event: "greet",
        cast: { a: "pilot", b: "cook" },
        text: "{a} hails {b}.",
        lines: said(
          ["near", "a", "Good morning!"],
          ["side", "keeper", "Mind the rocks."],
          ["behind", "diver", "船が出るまで待って。"],
          ["nowhere", "ghost", "صباح الخير!"],
          ["told", undefined, "Fog lies on the water."],
          ["long", "b", LONG, 4],
        ),
      },
      { id: "aside", event: "nod", cast: { a: "keeper" }, lines: said(["same", "cook", "Tea is up."]) },
    ],
  },
  {
    exits: [
      { to: "go", choice: "Board", default: true },
      { to: "stay", after: 20 },
    ],
  },
  { id: "go", label: "Aboard", cards: [{ id: "sail", event: "greet", cast: { a: "cook", b: "pilot" } }] },
  { id: "far", ending: "across" },
  { id: "stay", cards: [{ id: "blank", cast: {} }], ending: "ashore" },
]);

/** With a language in which every text that has a row is put through `translate`. */
export function withLanguage(project, label, translate) {
  const texts = translatable(project).map(({ id, text }) => [id, { source: text, text: translate(text, id) }]);
  return { ...project, languages: { [label.toLowerCase()]: { label, texts: Object.fromEntries(texts) } } };
}

const ARABIC_LETTERS = [..."ابتثجحخدذرزسشصضطظعغفقكلمنه"];

/** Letter for letter, so that any Latin letter that is left shows a word with no row. */
export const inArabicLetters = (text) =>
  text.replace(/\{\w+\}|[a-z]/gi, (found) => (found.length > 1 ? found : ARABIC_LETTERS[parseInt(found, 36) - 10]));

export const arabicFerry = withLanguage(ferry, "Arabic", inArabicLetters);
