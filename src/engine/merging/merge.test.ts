import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { author, edited, marksIn, STORY_EDITS } from "../../../test/story-edits";
import { series, WORLD_EDITS } from "../../../test/world-edits";
import { bank, bears, frontier, heist, projectOf } from "../../../test/worlds";
import { checkProject } from "../checks/check";
import { removeRows, renameRows, renameSymbol } from "../editing/references";
import { renameRole } from "../editing/role-names";
import { compileWorld } from "../logic/compile";
import { authoredPart, cardsOf } from "../model/arcs";
import { withLastingIds } from "../model/board-ids";
import { readProject } from "../model/read-project";
import { RecordStore } from "../model/records/store";
import { withRow } from "../model/tables";
import { writeProject } from "../model/write-project";
import { completeArc } from "../story/complete";
import { mergeProjects } from "./merge";
import { settled } from "./settle";
import { conflictInWords } from "./words";

const changed = (project, edit) => {
  const copy = structuredClone(project);
  edit(copy);
  return copy;
};
const throughFile = (project) => readProject(writeProject(project));
const merge = (...sides) => throughFile(mergeProjects(...sides.map(throughFile)).project);
const mergeEdits = (base, ours, theirs) => merge(base, changed(base, ours), changed(base, theirs));
const taking = (side, project) =>
  settled(project, new Map(Object.keys(project.conflicts ?? {}).map((id) => [id, side])));
const conflictsOf = (project) =>
  Object.values(project.conflicts ?? {}).map((each) => conflictInWords(RecordStore.of(project), each));

const draft = (id) => ({ id: `beat-of-${id}`, cards: [{ id, cast: {}, text: id }] });
const tale = { ...heist, arcs: { main: { label: "Main", order: 1, beats: ["a", "b", "c", "d"].map(draft) } } };
const beats = (project) => project.arcs.main.beats;
const told = (project) => beats(project).map(({ cards }) => cards.map(({ text }) => text).join("+"));

describe("two copies edited at random", () => {
  const { remove, rename, role, place, move, kind, action, duplicate } = WORLD_EDITS;
  const edits = { ...STORY_EDITS, remove, rename, role, place, move, kind, action, duplicate };
  const danglingIn = (project) =>
    checkProject(project, compileWorld(project)).filter(
      ({ severity, message }) => severity === "error" && /There is no (?!symbol)/.test(message),
    );

  function holds(base, ourSteps, theirSteps) {
    const ours = edited(base, edits, ourSteps, author("ours"));
    const theirs = edited(base, edits, theirSteps, author("theirs"));
    const merged = merge(base, ours, theirs);
    const outcomes = ["ours", "theirs"].map((side) => throughFile(taking(side, merged)));
    // All that either wrote is in the file, and is in the story once that side has had its way.
    const written = [...marksIn(ours), ...marksIn(theirs)];
    expect(written.filter((mark) => !marksIn(merged).has(mark))).toEqual([]);
    if (!Object.values(merged.conflicts ?? {}).some(({ type }) => type === "deleted"))
      for (const [i, side] of [ours, theirs].entries())
        expect([...marksIn(side)].filter((mark) => !marksIn(outcomes[i]).has(mark))).toEqual([]);
    expect(outcomes.map(({ conflicts }) => conflicts)).toEqual([undefined, undefined]);
    expect(conflictsOf(merged).filter((words) => /undefined|has since been deleted/.test(words))).toEqual([]);
    if (danglingIn(ours).length + danglingIn(theirs).length === 0) expect(danglingIn(merged)).toEqual([]);
    // Where only one has edited, or both alike, there is nothing to decide.
    for (const sides of [
      [ours, base],
      [base, ours],
      [ours, ours],
    ])
      expect(writeProject(merge(base, ...sides))).toBe(writeProject(ours));
    return Object.values(merged.conflicts ?? {}).map(({ type }) => type);
  }

  function run(numRuns) {
    const seen = [];
    const steps = series(Object.keys(edits));
    const property = fc.property(fc.constantFrom(bears, bears, bank, frontier), steps, steps, (...all) => {
      const types = holds(...all);
      seen.push(...(types.length > 0 ? types : ["clean"]));
    });
    fc.assert(property, { seed: 1, numRuns, endOnFailure: true });
    return new Set(seen);
  }

  test("merge to a valid project with both sides' work, or name a conflict", { tags: ["slow"] }, () => {
    expect(run(8)).toContain("clean");
  });

  test("do so over many more, with conflicts of every sort", { tags: ["soak"] }, () => {
    expect(run(100)).toEqual(new Set(["clean", "changed", "deleted", "moved"]));
  });
});

describe("no question is asked", () => {
  test("where each adds a run of drafts at one spot, and the runs stay whole", () => {
    const add =
      (...ids) =>
      (project) =>
        beats(project).splice(1, 0, ...ids.map(draft));
    const merged = mergeEdits(tale, add("o1", "o2", "o3"), add("t1", "t2", "t3"));
    expect(["a o1 o2 o3 t1 t2 t3 b c d", "a t1 t2 t3 o1 o2 o3 b c d"]).toContain(told(merged).join(" "));
    expect(merged.conflicts).toBeUndefined();
  });

  test("where both counted up to beat-1 and card-1 in format 1, and each draft keeps its own French", () => {
    const add = (text, french) => (project) => {
      beats(project).push({ id: "beat-1", cards: [{ id: "card-1", cast: {}, text }] });
      project.languages = { fr: { label: "French", texts: { "arcs.main.card-1": { source: text, text: french } } } };
    };
    const merged = mergeEdits(tale, add("Rain", "Pluie"), add("Snow", "Neige"));
    const french = cardsOf(merged.arcs.main)
      .slice(4)
      .map(({ id, text }) => `${text} ${merged.languages.fr.texts[`arcs.main.${id}`].text}`);
    expect([french.sort(), merged.conflicts]).toEqual([["Rain Pluie", "Snow Neige"], undefined]);
  });

  test("where one moves a card and the other writes on it, or deletes a beat's last card as the other adds one", () => {
    const merged = mergeEdits(
      tale,
      (project) => {
        beats(project)[3].cards.push(beats(project).shift().cards[0]);
        beats(project).shift();
      },
      (project) => {
        beats(project)[0].cards[0].text = "A";
        beats(project)[1].cards.push({ id: "e", cast: {}, text: "e" });
      },
    );
    expect([told(merged), merged.conflicts]).toEqual([["e", "c", "d+A"], undefined]);
  });

  test("where each adds a need to one event, or a starting fact to one object", () => {
    const merged = mergeEdits(
      tale,
      ({ events, objects }) => [events["knock-out"].needs.push("pressed"), objects.robber.facts.push("has-key")],
      ({ events, objects }) => [events["knock-out"].needs.shift(), objects.robber.facts.push("down")],
    );
    expect(merged.events["knock-out"].needs).toEqual(["not down(a)", "not down(b)", "pressed"]);
    expect([merged.objects.robber.facts, merged.conflicts]).toEqual([["armed", "has-key", "down"], undefined]);
  });

  test("where one renames what the other edits and casts", () => {
    const theirs = changed(tale, (project) => {
      project.objects.guard.label = "the old guard";
      beats(project)[0].cards.push({ id: "hit", event: "knock-out", cast: { b: "guard" } });
    });
    const merged = merge(tale, renameRows(tale, [[{ table: "objects", id: "guard" }, "watchman"]]), theirs);
    expect([Object.keys(merged.objects), merged.objects.watchman.label]).toEqual([
      ["door", "robber", "watchman"],
      "the old guard",
    ]);
    expect([beats(merged)[0].cards[1].cast, merged.conflicts]).toEqual([{ b: "watchman" }, undefined]);
  });

  test("where one renames a role and a symbol, and the other goes on using them", () => {
    const base = { ...tale, grammar: { cry: ["Ow"] } };
    const ours = renameSymbol(renameRole(base, { table: "events", id: "knock-out" }, "b", "victim"), "cry", "yelp");
    const theirs = changed(base, (project) => {
      beats(project)[0].cards.push({ id: "hit", event: "knock-out", cast: { b: "guard" } });
      project.events["knock-out"].lines = [{ id: "l", who: "b", text: "#cry#!" }];
      project.grammar.cry.push("Ouch");
    });
    const merged = merge(base, ours, theirs);
    expect([
      beats(merged)[0].cards[1].cast,
      merged.events["knock-out"].lines,
      merged.grammar,
      merged.conflicts,
    ]).toEqual([
      { victim: "guard" },
      [{ id: "l", who: "victim", text: "#yelp#!" }],
      { yelp: ["Ow", "Ouch"] },
      undefined,
    ]);
  });

  test("where each has made another door-2, and each one's cards keep to their own", () => {
    const add = (x) =>
      changed(tale, (project) => {
        project.objects["door-2"] = { label: "the door", kind: "door", position: [x, 0] };
        beats(project).push({ id: `open-${x}`, cards: [{ id: `card-${x}x`, event: "unlock", cast: { d: "door-2" } }] });
      });
    const { project, notes } = mergeProjects(tale, add(1), add(2));
    const doors = cardsOf(project.arcs.main)
      .slice(4)
      .map(({ id, cast }) => `${id} ${project.objects[cast.d].position[0]}`);
    expect([doors.sort(), notes]).toEqual([
      ["card-1x 1", "card-2x 2"],
      ['Both added "door-2". Their object, “the door”, is now "door-3".'],
    ]);
  });

  test("where each has made a copy of one arc, and edited it", () => {
    const copy = (text) => (project) => {
      project.arcs.copy = { ...structuredClone(project.arcs.main), label: "Copy" };
      project.arcs.copy.beats[0].cards[0].text = text;
    };
    const { arcs, conflicts } = mergeEdits(tale, copy("Mine"), copy("Theirs"));
    expect([Object.values(arcs).map((arc) => arc.beats[0].cards[0].text), conflicts]).toEqual([
      ["Mine", "Theirs", "a"],
      undefined,
    ]);
  });

  test("where both have pressed Complete, and the planner's cards are there once", () => {
    const base = withRow(bank, "arcs", "ending", authoredPart(bank.arcs.ending));
    const complete = (note) => {
      const arc = changed(base.arcs.ending, (copy) => (copy.beats[0].cards[0][note] = note));
      return withRow(base, "arcs", "ending", withLastingIds(arc, completeArc(compileWorld(base), "ending", arc).arc));
    };
    const ours = complete("note");
    const merged = merge(base, ours, complete("text"));
    const idsIn = (project) => cardsOf(project.arcs.ending).map(({ id }) => id);
    expect([idsIn(merged), merged.conflicts]).toEqual([idsIn(ours), undefined]);
    const added = cardsOf(merged.arcs.ending).filter(({ origin }) => origin);
    expect(added.length).toBeGreaterThan(2);
    expect(added.filter(({ id }) => !/^[a-z0-9]{10}$/.test(id))).toEqual([]);
  });
});

describe("a real conflict is named, and can be settled either way", () => {
  const write = (text) => (project) => (beats(project)[1].cards[0].text = text);
  const moveTo = (row) => (project) => beats(project).splice(row, 0, ...beats(project).splice(0, 1));
  const cardTo = (row) => (project) =>
    beats(project).splice(row, 0, { id: `to-${row}`, cards: beats(project).shift().cards });

  test.each([
    [
      'Main › Beat 2 › “Mine”: both sides changed its "text".',
      write("Mine"),
      write("Theirs"),
      "a Mine c d",
      "a Theirs c d",
    ],
    [
      "Main › Beat 2 › “Theirs”: our side deleted it, and their side changed or used it.",
      (project) => beats(project).splice(1, 1),
      write("Theirs"),
      "a c d",
      "a Theirs c d",
    ],
    ["Main › Beat 3, “a”: both sides moved it, to different places.", moveTo(2), moveTo(3), "b c a d", "b c d a"],
    ["Main › Beat 3 › “a”: both sides moved it, to different places.", cardTo(2), cardTo(3), "b c a d", "b c d a"],
  ])("%s", (words, ours, theirs, ...outcomes) => {
    const merged = mergeEdits(tale, ours, theirs);
    expect(conflictsOf(merged)).toEqual([words]);
    expect(["ours", "theirs"].map((side) => told(taking(side, merged)).join(" "))).toEqual(outcomes);
    expect(checkProject(merged, compileWorld(merged))[0]).toMatchObject({
      severity: "error",
      message: `A merge is not settled. ${words}`,
    });
  });

  test("one deletes someone whom the other casts", () => {
    const theirs = changed(tale, (project) =>
      beats(project)[0].cards.push({ id: "hit", event: "knock-out", cast: { b: "guard" } }),
    );
    const merged = merge(tale, removeRows(tale, [{ table: "objects", id: "guard" }]).project, theirs);
    expect(conflictsOf(merged)).toEqual([
      "The guard (object): our side deleted it, and their side changed or used it.",
    ]);
    const outcome = (side) => ["guard" in taking(side, merged).objects, beats(taking(side, merged))[0].cards[1].cast];
    expect([outcome("ours"), outcome("theirs")]).toEqual([
      [false, {}],
      [true, { b: "guard" }],
    ]);
  });

  test("both change one need, or start one fact in opposite ways", () => {
    const edit = (need, fact) => (project) => [
      (project.events["knock-out"].needs[0] = need),
      project.objects.robber.facts.push(fact),
    ];
    const merged = mergeEdits(tale, edit("has-key(a)", "down"), edit("pressed", "not down"));
    const { events, objects } = taking("theirs", merged);
    expect([conflictsOf(merged).length, events["knock-out"].needs[0], objects.robber.facts]).toEqual([
      2,
      "pressed",
      ["armed", "not down"],
    ]);
  });

  test("one takes a fork away as the other rewords a choice, and the story does not stop there", () => {
    const base = changed(tale, (project) => (beats(project)[0].exits = [{ id: "x", to: "beat-of-c", choice: "Run" }]));
    const merged = mergeEdits(
      base,
      (project) => delete beats(project)[0].exits,
      (project) => (beats(project)[0].exits[0].choice = "Flee"),
    );
    expect([beats(taking("ours", merged))[0].exits, beats(taking("theirs", merged))[0].exits[0].choice]).toEqual([
      undefined,
      "Flee",
    ]);
  });

  test("also after its arc has been given another id", () => {
    const renamed = renameRows(mergeEdits(tale, write("Mine"), write("Theirs")), [
      [{ table: "arcs", id: "main" }, "new"],
    ]);
    expect(taking("theirs", renamed).arcs.new.beats[1].cards[0].text).toBe("Theirs");
  });

  test("a side that is unfit for a project is refused", () => {
    const conflicts = { x: { type: "changed", record: "name", theirs: 5 } };
    expect(() => taking("theirs", projectOf({ conflicts }))).toThrow("name: Expected text");
  });
});
