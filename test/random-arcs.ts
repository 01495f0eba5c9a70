/** Arcs of any shape that a file may hold, with words that are hard on a text syntax. */
import fc from "fast-check";
import { AWKWARD, talk } from "./writing";

export const world = {
  ...talk,
  objects: {
    ...talk.objects,
    twin: { label: "Ann", kind: "person" },
    "7": { label: "A very long name, with a comma: and more", kind: "person" },
    ли: { label: "李 明", kind: "person" },
  },
  endings: { good: { label: "Good" }, same: { label: "good" }, odd: { label: "^ -> #odd " }, bare: { label: "" } },
};

const SIGNS = [
  ...["* ", "+ ", "% ", "! ", "@", "& ", "| ", "|", "==", "=", "# ", "#", "//", "->", "<-", "-", "~", "^", "END", "?"],
  ...[
    "[if ",
    "[else]",
    "[once]",
    "[default]",
    "[after 5]",
    "[by now ",
    "[fails]",
    "[needed]",
    "[3 times]",
    "[added]",
    "[",
    "]",
    "(",
    ")",
    ",",
  ],
  ...[
    "\\",
    "\\n",
    "{",
    "}",
    ":",
    "：",
    " ",
    " ",
    "\t",
    "\u3000",
    "Ann",
    "Ann: ",
    "greet",
    "Hub",
    "met",
    "5",
    "你好",
    "🐻",
  ],
];

export const signs = fc.array(fc.constantFrom(...SIGNS), { maxLength: 7 }).map((all) => all.join(""));
const broken = fc.array(fc.constantFrom(...SIGNS, "\n", "\r"), { maxLength: 5 }).map((all) => all.join(""));
const words = fc.oneof(fc.constantFrom("Yes.", "No.", "Well?"), fc.constantFrom(...AWKWARD), broken);
const condition = fc.oneof(fc.constantFrom("met", "not glad(ann)"), broken);
const list = (item, maxLength = 2) => fc.array(item, { maxLength });
const seldom = (item, freq = 4) => fc.oneof({ arbitrary: fc.constant(undefined), weight: freq }, item);
const entity = fc.constantFrom("ann", "bob", "twin", "7", "ли", "a", "gone");
const target = fc.oneof(fc.constantFrom(1, 1, 2, 3), fc.integer({ min: -4, max: 8 }));
const ofWay = {
  when: seldom(condition, 2),
  once: seldom(fc.boolean()),
  effects: seldom(list(condition)),
  tags: seldom(list(words)),
  note: seldom(words),
};

const line = fc.record({
  ...ofWay,
  who: seldom(entity, 1),
  text: words,
  or: seldom(fc.boolean()),
  seconds: seldom(fc.nat(9)),
});
const cast = fc.dictionary(fc.constantFrom("a", "b", "1", "3", "stray"), entity, { noNullPrototype: true });
const card = fc.record({
  event: seldom(fc.constantFrom("greet", "cheer", "gone"), 1),
  cast,
  chosen: seldom(cast),
  amounts: seldom(fc.constantFrom({ price: 300 }, { price: -0.5, tip: 1e-7 })),
  text: seldom(words, 2),
  lines: fc.option(list(line, 3), { nil: undefined }),
  effects: ofWay.effects,
  note: ofWay.note,
  times: seldom(fc.constantFrom(1, 12)),
  fails: seldom(fc.boolean()),
  needed: seldom(fc.boolean()),
  origin: seldom(fc.constant("planner")),
  status: seldom(fc.constant("final")),
  shot: seldom(fc.constant("wide")),
});
const exit = fc.record({
  ...ofWay,
  to: target,
  choice: seldom(words, 1),
  default: seldom(fc.boolean(), 8),
  after: seldom(fc.constantFrom(0, 2.5), 8),
});
const beat = fc.record({
  cards: list(card),
  act: seldom(words, 9),
  label: seldom(fc.oneof(fc.constantFrom("Hub", "hub!", "END", "b1"), words), 3),
  until: seldom(condition, 9),
  when: seldom(condition, 6),
  note: seldom(words, 9),
  indent: seldom(fc.nat(2), 2),
  exits: fc.oneof(
    fc.constant(undefined),
    list(exit, 3),
    target.map((to) => [{ to }]),
  ),
  picks: seldom(fc.boolean(), 6),
  calls: seldom(target, 9),
  returns: seldom(fc.boolean(), 9),
  ending: seldom(fc.constantFrom("good", "same", "odd", "bare", "gone"), 9),
});

export const randomArc = fc.array(beat, { maxLength: 9, size: "max" }).map((beats) => {
  const numbered = (items, prefix) => items?.map((item, i) => ({ ...item, id: `${prefix}-${i}` }));
  const arc = {
    label: "Any",
    order: 1,
    beats: beats.map((each, row) => ({
      ...each,
      id: `b${row}`,
      calls: each.calls === undefined ? undefined : `b${row + each.calls}`,
      cards: numbered(each.cards, `c${row}`).map((one) => ({ ...one, lines: numbered(one.lines, `l${one.id}`) })),
      exits: numbered(each.exits, "way")?.map((way) => ({ ...way, to: `b${row + way.to}` })),
    })),
  };
  return JSON.parse(JSON.stringify(arc));
});

const ROWS = [
  ...[
    "Ann: Hello.",
    "Bob: Well?",
    "Rain falls.",
    "| Ann: Hi.",
    "[if met] Ann: Again?",
    "[once] Bob: New here?",
    "~ met",
    "",
  ],
  ...["* Ask", "+ Wait", "+ [if met] Go -> Hub", "* Leave -> END", "+ -> Shop", "% [if met]", "% [once] -> Shop", "-"],
  ...["[if met]", "[else if glad(ann)]", "[else]", "[else] Bob: Oh.", "[once]", "[if met] -> Hub", "[by now met]"],
  ...[
    "== Hub",
    "== Shop",
    "-> Hub",
    "-> Shop ->",
    "<-",
    "-> END Good",
    "# Act",
    "// Why?",
    "! Night",
    "@ greet(ann, ?)",
    "& @ cheer",
  ],
];

const indented = (row) => fc.tuple(fc.nat(3), row).map(([depth, text]) => "  ".repeat(depth) + text);

/** Rows of every sort, in any order and at any depth, but with no label twice. */
export const randomText = fc
  .array(indented(fc.constantFrom(...ROWS)), { maxLength: 16, size: "max" })
  .map((rows) =>
    rows
      .filter((row, i) => !row.includes("==") || rows.findIndex((other) => other.trim() === row.trim()) === i)
      .join("\n"),
  );

export const randomJunk = fc
  .array(indented(fc.oneof(signs, fc.constantFrom(...ROWS), fc.string({ unit: "binary" }))), { maxLength: 8 })
  .map((rows) => rows.join("\n"));
