import fc from "fast-check";
import { expect, test } from "vitest";
import { changedArc } from "./arc-copy";
import { addCard, clearBeat, removeCards } from "./card-edits";
import { runsOn } from "./steering";
import { addWay, leadTo, moveBeatOnto, roomAfter, roomOn } from "./way-edits";

const randomStory = fc
  .array(
    fc.record({
      hasCard: fc.boolean(),
      hasLabel: fc.boolean(),
      then: fc.oneof(fc.constant(undefined), fc.constant("end"), fc.array(fc.nat(7), { maxLength: 3 })),
    }),
    { minLength: 1, maxLength: 8 },
  )
  .map((all) => ({
    label: "",
    order: 0,
    beats: all.map(({ hasCard, hasLabel, then }, row) => ({
      id: `b${row}`,
      cards: hasCard ? [{ id: `c${row}`, cast: {} }] : [],
      ...((hasLabel || (!hasCard && then === undefined)) && { label: `Part ${row}` }),
      ...(then === "end" && { ending: `e${row}` }),
      ...(Array.isArray(then) && {
        exits: then.map((to, i) => ({
          id: `w${row}-${i}`,
          to: `b${to % all.length}`,
          ...(then.length > 1 && { choice: `way ${row}-${i}` }),
        })),
      }),
    })),
  }));

/** The first six cards, choices and endings of every route. */
function tellings({ beats }) {
  const found = new Set();
  function follow(row, told, idle) {
    const beat = beats[row];
    if (!beat || told.length > 6 || idle > 3 * beats.length) return found.add(told.slice(0, 6).join(" "));
    const next = [...told, ...beat.cards.map(({ id }) => id), ...(beat.ending ? [beat.ending] : [])];
    const quiet = next.length > told.length ? 0 : idle + 1;
    if (runsOn(beat)) return follow(row + 1, next, quiet);
    if (!beat.exits?.length) return follow(-1, next, 0);
    for (const { to, choice } of beat.exits)
      follow(
        beats.findIndex(({ id }) => id === to),
        choice ? [...next, choice.replace(" ", "-")] : next,
        choice ? 0 : quiet,
      );
  }
  follow(0, [], 0);
  return [...found].sort();
}

function edited(arc, edit) {
  let count = arc.beats.length * 100;
  return changedArc(arc, (copy) => edit({ arc: copy, events: {}, newId: () => `n${count++}` }))[0];
}

const put = (board, row) => addCard(board, { id: "new", cast: {} }, { row });
const anyLead = ({ beats }, n) => {
  const leads = beats.flatMap(({ id, exits, ending }) =>
    exits?.length
      ? exits.map((exit) => ({ type: "after", beat: id, way: exit.id }))
      : ending
        ? []
        : { type: "after", beat: id },
  );
  return [{ type: "start" }, ...leads][n % (leads.length + 1)];
};

/** The same story by another means: the line leads to a beat at the very end, which goes on to where the line led. */
function withDetour({ beats: own }, lead, cards) {
  const beats = own.map((beat, row) =>
    runsOn(beat) ? { ...beat, exits: own[row + 1] ? [{ to: own[row + 1].id }] : [] } : beat,
  );
  if (lead.type === "start") return { beats: [{ id: "first", cards }, ...beats] };
  const from = beats.find(({ id }) => id === lead.beat);
  const exit = from.exits.find(({ id }) => id === lead.way);
  const exits = exit
    ? from.exits.map((each) => (each === exit ? { ...each, to: "detour" } : each))
    : [{ to: "detour" }];
  return {
    beats: [
      ...beats.map((beat) => (beat === from ? { ...beat, exits } : beat)),
      { id: "detour", cards, exits: exit ? [{ to: exit.to }] : [] },
    ],
  };
}

test("what is put on a line is played on that line, and on no other", () => {
  fc.assert(
    fc.property(randomStory, fc.nat(), (arc, n) => {
      const lead = anyLead(arc, n);
      const after = edited(arc, (board) => put(board, roomOn(board, lead)));
      expect(tellings(after)).toEqual(tellings(withDetour(arc, lead, [{ id: "new" }])));
    }),
    { seed: 20, numRuns: 1000 },
  );
});

test("a beat that is moved onto a line is played there, and no longer where it was", () => {
  fc.assert(
    fc.property(randomStory, fc.nat(), fc.nat(), (arc, n, row) => {
      const lead = anyLead(arc, n);
      const moved = arc.beats[row % arc.beats.length];
      fc.pre(moved.cards.length > 0);
      const without = { beats: arc.beats.map((beat) => (beat === moved ? { ...beat, cards: [] } : beat)) };
      expect(tellings(edited(arc, (board) => moveBeatOnto(board, moved.id, lead)))).toEqual(
        tellings(withDetour(without, lead, moved.cards)),
      );
    }),
    { seed: 20, numRuns: 1000 },
  );
});

test("a new way out of a beat loses none of the routes that there were", () => {
  const plain = (arc) => tellings(arc).map((told) => told.replace(/ ?Choice-\d+/g, "").trim());
  fc.assert(
    fc.property(randomStory, fc.nat(), (arc, n) => {
      const from = arc.beats[n % arc.beats.length];
      fc.pre(from.ending === undefined);
      const after = plain(edited(arc, (board) => put(board, roomAfter(board, from.id))));
      const begun = (told) =>
        after.some((each) => each.startsWith(told) || (told.startsWith(each) && each !== "") || each === told);
      expect(tellings(arc).filter((told) => !begun(told) && told !== "")).toEqual([]);
    }),
    { seed: 20, numRuns: 500 },
  );
});

const card = (id, more) => ({ id, cards: [{ id: id.toUpperCase(), cast: {} }], ...more });
const line = { label: "", order: 0, beats: [card("a"), card("b"), card("c")] };

test("a second line from a beat makes a choice, and cutting a line stops the story there", () => {
  expect(tellings(edited(line, (board) => addWay(board, "a", "c")))).toEqual(["A Choice-1 B C", "A Choice-2 C"]);
  expect(tellings(edited(line, (board) => put(board, roomAfter(board, "b"))))).toEqual([
    "A B Choice-1 C",
    "A B Choice-2 new",
  ]);
  expect(tellings(edited(line, (board) => put(board, roomAfter(board, "c"))))).toEqual(["A B C new"]);
  expect(tellings(edited(line, (board) => addWay(board, "c", "b")))).toEqual(["A B C B C B"]);
  expect(tellings(edited(line, (board) => leadTo(board, { type: "after", beat: "a" })))).toEqual(["A"]);
  expect(edited(line, (board) => addWay(board, "a", "b"))).toEqual(line);
});

test("a line that is led elsewhere and back again leaves the arc as it was", () => {
  const skipping = edited(line, (board) => leadTo(board, { type: "after", beat: "a" }, "c"));
  expect(tellings(skipping)).toEqual(["A C"]);
  const way = skipping.beats[0].exits[0].id;
  expect(edited(skipping, (board) => leadTo(board, { type: "after", beat: "a", way }, "b"))).toEqual(line);
});

test("a choice keeps its way when the last card of the arc is deleted from it", () => {
  const forked = edited(line, (board) => put(board, roomAfter(board, "b")));
  expect(tellings(edited(forked, (board) => removeCards(board, ["new"])))).toEqual(["A B Choice-1 C", "A B Choice-2"]);
  const joined = edited(line, (board) => addWay(board, "a", "c"));
  expect(tellings(edited(joined, (board) => removeCards(board, ["C"])))).toEqual(["A Choice-1 B", "A Choice-2"]);
});

test("deleting a beat that forks keeps its choice, and a join that is drawn is written out", () => {
  const forked = edited(line, (board) => addWay(board, "a", "c"));
  expect(forked.beats[1].exits).toMatchObject([{ to: "c" }]);
  expect(tellings(edited(forked, (board) => clearBeat(board, "a")))).toEqual(["Choice-1 B C", "Choice-2 C"]);
});

test("what is put on the line into a named call is played before the call", () => {
  const exits = [
    { id: "left", to: "b", choice: "Left" },
    { id: "right", to: "call", choice: "Right" },
  ];
  const call = { id: "call", cards: [], label: "Errand", calls: "part" };
  const beats = [card("a", { exits }), card("b", { exits: [] }), call, card("c", { exits: [] })];
  const arc = { ...line, beats: [...beats, card("part", { returns: true })] };
  const after = edited(arc, (board) => put(board, roomOn(board, { type: "after", beat: "a", way: "right" })));
  const [first, second] = after.beats.slice(2);
  expect(first).toMatchObject({ id: after.beats[0].exits[1].to, cards: [{ id: "new" }] });
  expect(second).toEqual(call);
});
