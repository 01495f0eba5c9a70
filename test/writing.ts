/** A small interactive story, and text that is hard on exporters. */
import { loadProject, startGame } from "../src/engine";
import { literal } from "../src/engine/dialogue/braces";
import { withAllIds } from "../src/engine/model/all-ids";
import { arcOf } from "./playing";
import { event, fact, projectOf } from "./worlds";

export const AWKWARD = [
  "See http://example.org // not a comment /* nor this */",
  "# hash #tag and <> glue, a back\\slash",
  "- dash first",
  "* star first, **bold** and _under_",
  "+ plus first",
  "TODO: not a task",
  "VAR x = {a|b} -> END <- thread",
  "= equals ~ tilde @at",
  "~ tilde first",
  "[[link|There]] [x] <<set $x to 1>> $money _temp",
  ":: Not a passage",
  "INT. NOT A SCENE",
  "CUT TO:",
  "(not an aside)",
  "> not centred <",
  '<img src=x onerror="alert(1)"> &amp; </script> <!-- -->',
  "=1+1, \"quoted\"; 'single'",
  "@home, -5",
  "Привет, мир! 你好，世界。 مرحبا بالعالم 🐻",
];

export const talk = projectOf({
  kinds: { person: { label: "Person", character: true } },
  facts: { glad: fact("{a} is glad", "a:person"), met: fact("they have met") },
  objects: {
    ann: { label: "Ann", kind: "person", position: [0, 0] },
    bob: { label: "Bob", kind: "person", position: [2, 0] },
  },
  grammar: { hello: ["Hello", "Hi", "Good day"] },
  events: {
    greet: event("Greet", "a:person b:person", [], ["met"], {
      sentence: "{a} greets {b}",
      duration: 1,
      lines: [{ id: "greeting", who: "a", text: "#hello#, {b}." }],
    }),
    cheer: event("Cheer up", "a:person b:person", ["met"], ["glad(b)"], { sentence: "{a} cheers up {b}", duration: 1 }),
  },
});

export const withArc = (project, rows, more) => withAllIds({ ...project, arcs: { main: arcOf(project, rows, more) } });
export const cardWith = (id, fields) => ({ cards: [{ id, event: "greet", cast: { a: "ann", b: "bob" }, ...fields }] });

/** The same, with values and genders. */
export const market = {
  ...talk,
  kinds: { person: { ...talk.kinds.person, gender: "male" }, fish: { label: "Fish" } },
  facts: {
    ...talk.facts,
    gold: fact("there is {amount} gold", "", { counter: {} }),
    title: fact("the title is {amount}", "", { text: { initial: "Sir" } }),
  },
  objects: { ...talk.objects, ann: { ...talk.objects.ann, gender: "female" }, eel: { label: "the eel", kind: "fish" } },
};

/** A beat with a draft of these lines. */
export function say(...lines) {
  const id = lines[0].text.toLowerCase().replace(/[^a-z]/g, "");
  return { cards: [{ id: `say-${id}`, cast: {}, lines: lines.map((line, i) => ({ id: `l${i}`, ...line })) }] };
}

/** Plays a game through the public API, until its story is over or for so long. */
export function actionsOf(game, happened = [], seconds = 300) {
  for (let time = 0; time < seconds && (time === 0 || game.status().type === "playing"); time += 0.1)
    for (const each of game.step(time && 0.1)) {
      happened.push(each);
      if (each.type === "action") game.report(each.id, true);
    }
  return happened.filter(({ type }) => type === "action");
}

export const playedLines = (project, language) =>
  actionsOf(startGame(loadProject(JSON.stringify(project)), { language })).flatMap(({ lines }) =>
    lines.map(({ text }) => text),
  );

const ESCAPED = AWKWARD.map((text) => literal(text));

/** Each text is a card's words, its line, its note, a choice, a branch's name and an ending. */
export const awkward = {
  ...withArc(talk, [
    ...ESCAPED.map((text, i) => cardWith(`c${i}`, { text, note: text, lines: [{ id: `l${i}`, who: "a", text }] })),
    { exits: ESCAPED.map((choice, i) => ({ to: `end${i}`, choice })) },
    ...AWKWARD.map((label, i) => ({ id: `end${i}`, label, ending: `e${i}` })),
  ]),
  name: AWKWARD[15],
  endings: Object.fromEntries(AWKWARD.map((label, i) => [`e${i}`, { label }])),
};

/** Every id is a name that JavaScript's objects already have, and every label is markup. */
export const MARKUP = '<img src="http://example.org/x" onerror="alert(1)">__proto__';
export const hostile = projectOf({
  name: MARKUP,
  kinds: {
    constructor: { label: MARKUP, character: true, look: { icon: "constructor", shape: "constructor" } },
    prototype: { label: "__proto__" },
  },
  facts: { constructor: fact(`{constructor} ${MARKUP}`, "constructor:constructor") },
  areas: {
    prototype: {
      label: MARKUP,
      kind: "prototype",
      outline: [
        [-4, -4],
        [4, -4],
        [4, 4],
        [-4, 4],
      ],
    },
  },
  objects: { constructor: { label: MARKUP, kind: "constructor", position: [0, 0] } },
  grammar: { constructor: [MARKUP] },
  events: {
    constructor: event(MARKUP, "constructor:constructor", [], ["constructor(constructor)"], {
      category: "__proto__",
      icon: "constructor",
      lines: [{ id: "constructor", who: "constructor", text: "#constructor#" }],
    }),
  },
  endings: { constructor: { label: MARKUP } },
  languages: { constructor: { label: MARKUP, texts: { constructor: { source: "#constructor#", text: "__proto__" } } } },
  arcs: {
    constructor: {
      label: MARKUP,
      order: 1,
      beats: [
        { id: "prototype", act: MARKUP, cards: [{ id: "constructor", event: "constructor", cast: {} }] },
        { id: "end", cards: [], ending: "constructor" },
      ],
    },
  },
});
