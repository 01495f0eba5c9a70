import { expect, test } from "vitest";
import { written } from "../../../test/typing";

/** A beat a row: what is said in it, and the rows that it leads to. */
function outline({ arc: { beats } }) {
  const rowOf = (id) => beats.findIndex((beat) => beat.id === id);
  return beats.map(({ label, cards, exits, calls, returns, ending }) =>
    [
      label && `${label}:`,
      ...cards.flatMap(({ event, lines = [] }) => event ?? lines.map(({ text }) => text)),
      ...(exits ?? []).map(({ choice = "", when, to }) => `${choice}${when ? `(${when})` : ""}>${rowOf(to)}`),
      calls && `calls ${rowOf(calls)}`,
      returns && "returns",
      (ending ?? exits?.length === 0) && `ends ${ending ?? "arc"}`,
    ]
      .filter(Boolean)
      .join(" "),
  );
}

const HUB = `== Hub
Ann: Well?
* Key
    Ann: Which?
    * Red
        Ann: Lost.
    * Blue
        Ann: Sold.
    Ann: Sorry.
* [if met] Door ~ glad(ann) #knock
    Bob: Shut.
+ [default] Leave -> Out
-> Hub

== Out
-> END Home
`;

test("options fall back together as they are indented, in a beat for each run of lines", () => {
  const writer = written(HUB);
  expect(outline(writer)).toEqual([
    "Hub: Well? Key>1 Door(met)>5 Leave>7",
    "Which? Red>2 Blue>3",
    "Lost. >4",
    "Sold.",
    "Sorry. >6",
    "Shut.",
    ">0",
    "Out: ends home",
  ]);
  expect(writer.arc.beats[0].exits).toMatchObject([
    { once: true },
    { effects: ["glad(ann)"], tags: ["knock"] },
    { default: true },
  ]);
  expect(writer.arc.beats[0].exits[2].once).toBeUndefined();
  expect(writer.printed).toBe(HUB);
});

test.each([
  ["a blank row begins a card", "Ann: A\nBob: B\n\nC\n", ["A B", "C"]],
  ["an effect ends one, so that later lines see it", "A\n~ met\n\nB\n", ["A", "B"]],
  ["a block without [else]", "A\n[if met]\n    B\nC\n", ["A (met)>1 >2", "B", "C"]],
  [
    "a block with [else]",
    "[if met]\n    A\n[else if glad(ann)]\n    B\n[else]\n    C\nD\n",
    ["(met)>1 (glad(ann))>2 >3", "A >4", "B >4", "C", "D"],
  ],
  ["a jump on a condition", "== Top\n[if met] -> Top\nA\n", ["Top: (met)>0 >1", "A"]],
  ["a fallback", "== Top\n* A -> Top\n+ -> END\n", ["Top: A>0 >1", "ends arc"]],
  ["options that run off the end", "+ A\n    B\n+ C\n", ["A>1 C>2", "B", "ends arc"]],
  ["two choices in a row", "+ A\n+ B\n-\n+ C\n+ D\nE\n", ["A>1 B>1", "C>2 D>2", "E"]],
  ["what follows a last option is not under it", "+ A -> END\n+ B\n    C\nD\n", ["A>1 B>2", "ends arc", "C", "D"]],
  [
    "a call within an option",
    "+ A\n    -> Shop ->\n+ B\n    D\n-> END\n\n== Shop\nC\n<-\n",
    ["A>1 B>3", "calls 5", ">4", "D", "ends arc", "Shop: C returns"],
  ],
  ["events at one time", "@ greet(ann, ?)\n& @ cheer(bob, ann)\nA\n", ["greet cheer", "A"]],
])("%s", (_, text, beats) => {
  const writer = written(text);
  expect(outline(writer)).toEqual(beats);
  expect(writer.printed).toBe(text);
});

test.each([
  ["[if met] Ann: A\n[else] Ann: B\n", "[if met]\n    Ann: A\n[else]\n    Ann: B\n"],
  ["[if met] A\n  B\nC", "[if met]\n    A\n    B\nC\n"],
  ["=== Top ===\n* A -> top\n\tB\n", "== Top\n* A\n    B\n    -> Top\n"],
  ["== Top\nann: Again. -> Top", "== Top\nAnn: Again.\n-> Top\n"],
  ["* Pay\n    ~ met\n    A\n", "* Pay ~ met\n    A\n"],
  ["A // Why?\r\n->->", "// Why?\nA\n<-\n"],
  ["@ Cheer up(Ann)", "@ cheer(ann, ?)\n"],
])("%j is another way to write %j", (text, printed) => {
  expect(written(text).printed).toBe(printed);
});

test("a line has its condition, alternatives, effects, tags and notes", () => {
  const { lines, cards } = written(
    "// Card\nAnn: Hi.\n// Line\n| [if met] [once] Ann: Again? ~ glad(ann) #close up #slow\n",
  );
  expect(cards[0].note).toBe("Card");
  expect(lines[1]).toEqual({
    id: expect.any(String),
    who: "ann",
    text: "Again?",
    when: "met",
    once: true,
    or: true,
    effects: ["glad(ann)"],
    tags: ["close up", "slow"],
    note: "Line",
  });
});

test("storylets, timed options, failed attempts, amounts, acts and conditions to reach", () => {
  const { arc } = written(
    "# One\n[if met] [fails] @ greet(ann, bob, price = 3): It goes badly.\n    a: Hm.\n[by now met]\n% [once] -> END\n+ [after 5s] Wait",
  );
  expect(arc.beats[0]).toMatchObject({
    act: "One",
    when: "met",
    cards: [
      {
        event: "greet",
        cast: { a: "ann", b: "bob" },
        amounts: { price: 3 },
        fails: true,
        text: "It goes badly.",
        lines: [{ who: "a" }],
      },
    ],
  });
  expect(arc.beats[1]).toMatchObject({ until: "met", picks: true, exits: [{ once: true }] });
  expect(arc.beats[3].exits).toMatchObject([{ choice: "Wait", after: 5 }]);
});

test.each([
  "At 10:30, see http://example.org",
  "The note on the door said: keep out",
  "[sighs] [once more] [after a while]",
  "*sighs* We're #1, about ~5 of us",
  "- Bonjour, dit-il : rien",
  "{~a|b} {n, plural, one {# coin} other {# coins}} \\{",
])("%j is plain narration", (text) => {
  const writer = written(text);
  expect(writer.lines).toEqual([{ id: expect.any(String), text }]);
  expect(writer.remarks).toEqual([]);
});

test.each([
  ["李明：你好。", "李明", "你好。"],
  ["ليلى: مرحبا", "ليلى", "مرحبا"],
  ["Élodie : Salut", "Élodie", "Salut"],
  ["Dr. O'Neil: Sit.", "Dr. O'Neil", "Sit."],
  ["सीता: नमस्ते", "सीता", "नमस्ते"],
])("%j has a speaker", (row, name, text) => {
  const { lines, project } = written(row);
  expect([project.objects[lines[0].who].label, lines[0].text]).toEqual([name, text]);
});

test.each([
  ["[if met Ann: Hi", "This [ is never closed."],
  ["[default] Ann: Hi", "[default] goes with an option."],
  ["@ greet(ann", "Write an event as"],
  ["#angry", "A tag goes at the end"],
  ["+ [after -1] Go", "The time must be from 0"],
  ["-> nowhere", "There is no label “nowhere”."],
])("%j is an error that outlasts a reload", (row, message) => {
  const writer = written(`Before\n\n${row}\n`);
  expect(writer.remarks).toMatchObject([{ severity: "error", row: 2, message: expect.stringContaining(message) }]);
  expect(writer.printed).toContain(`\n${row}\n`);
});

test("options that are nested too deeply are an error, and keep their words", () => {
  const writer = written(Array.from({ length: 600 }, (_, i) => `${" ".repeat(i)}+ Step ${i}`).join("\n"));
  expect(writer.remarks[0]).toMatchObject({ row: 50, message: "Options go at most 50 deep. Jump to a label instead." });
  expect(writer.printed.match(/Step/g)).toHaveLength(600);
});
