import { expect, test } from "vitest";
import { countedIds } from "../../../test/worlds";
import { cardWith, talk, withArc } from "../../../test/writing";
import { checkProject } from "../checks/check";
import { viewingOf } from "../detail/observability";
import { compileWorld } from "../logic/compile";
import { frameOf } from "../simulation/frame";
import { reelOf } from "../simulation/reel";
import { scheduleOf } from "../simulation/schedule";
import { completeArc } from "../story/complete";
import { playedScript } from "../story/routes";
import { readingMs } from "../dialogue/reading-time";
import { dialogueOf } from "../dialogue/said";
import { castingsFor, eventFrom } from "./drafts";
import { withOwnLineIds } from "./line-ids";
import { replaced, search } from "./search";

const world = compileWorld(talk);
const options = { ...viewingOf(talk, world.space), detail: "full" };
const scriptFor = (rows) => playedScript(world, "main", completeArc(world, "main", withArc(talk, rows).arcs.main).arc);

test("an inserted event speaks its own lines, with names filled in and a variation", () => {
  const [{ events }] = scriptFor(["cheer ann bob"]).beats;
  expect(events[0].inserted).toBe(true);
  expect(dialogueOf(world, events[0])).toMatchObject([
    { id: "greeting", text: expect.stringMatching(/^(Hello|Hi|Good day), (Ann|Bob)\.$/) },
  ]);
  const many = scriptFor(Array(40).fill("greet ann bob")).beats.map(
    (beat) => dialogueOf(world, beat.events[0])[0].text,
  );
  expect(new Set(many).size).toBe(3);
});

test("lines play one after another as bubbles, and set how long the card lasts", () => {
  const lines = [
    { id: "one", who: "a", text: "First.", seconds: 3 },
    { id: "two", who: "bob", text: "A second line, which is rather longer." },
    { id: "three", text: "Night falls.", seconds: 2 },
  ];
  const script = scriptFor([cardWith("c", { lines })]);
  const { length } = scheduleOf(world, script, options);
  const reel = reelOf(world, script, options);
  expect(length - 5000 - readingMs(lines[1].text)).toSatisfy((lead) => lead >= 0 && lead < 1000);
  const at = (time) => frameOf(reel.at(time));
  const bubbles = (time) => at(time).speech.map(({ entity, text }) => `${world.entities[entity].id}: ${text}`);
  expect([bubbles(2000), bubbles(4500)]).toEqual([["ann: First."], [`bob: ${lines[1].text}`]]);
  expect(at(length - 500)).toMatchObject({
    speech: [{ entity: undefined, text: "Night falls." }],
    running: [{ caption: "Ann greets Bob" }],
  });
});

test("a draft keeps its place through Complete, and changes no fact", () => {
  const draft = { cards: [{ id: "d", text: "Rain.", cast: {} }] };
  const { arc } = completeArc(world, "main", withArc(talk, [draft, "cheer ann bob"]).arcs.main);
  const cards = arc.beats.flatMap((beat) => beat.cards);
  expect(cards.filter(({ origin }) => !origin).map(({ id }) => id)).toEqual(["d", "c1-0"]);
  expect(cards.filter(({ origin }) => origin).map(({ event }) => event)).toEqual(["greet"]);
});

test("a draft becomes the event that it describes, or a new one", () => {
  expect(castingsFor(world, { text: "Bob is cheering up Ann" })[0]).toEqual({
    event: "cheer",
    cast: { a: "bob", b: "ann" },
  });
  expect(eventFrom(world, { text: "Ann tickles Bob. He laughs." })).toMatchObject({
    event: { label: "Tickles", sentence: "{actor} tickles {other}" },
    cast: { actor: "ann", other: "bob" },
  });
});

test("a copied line gets a new id, and the original keeps its own", () => {
  const card = (id) => cardWith(id, { lines: [{ id: "l", text: "Yes." }] });
  const before = withArc(talk, [card("old")]);
  const copied = withArc(talk, [card("new"), card("old")]);
  expect(checkProject(copied, world)).toMatchObject([
    { severity: "error", message: expect.stringContaining('the id "l"') },
  ]);
  expect(withOwnLineIds(before, copied, countedIds()).arcs.main.beats.map(({ cards }) => cards[0].lines[0].id)).toEqual(
    ["new-1", "l"],
  );
});

test("replacing changes words, and never ids, roles or grammar", () => {
  const project = withArc(talk, [cardWith("c", { text: "Hello {b}, b and Bob", note: "hello" })]);
  expect(search(project, { text: "hello" }).map(({ sort }) => sort)).toEqual(["action", "note", "variation"]);
  expect(search(project, { text: "hello", matchesCase: true })).toHaveLength(1);
  expect(replaced(project, { text: "b", isWholeWord: true }, "$&").arcs.main.beats[0].cards[0].text).toBe(
    "Hello {b}, $& and Bob",
  );
  const after = replaced(project, { text: "hello" }, "#1");
  expect([after.events, after.grammar.hello[0]]).toEqual([project.events, "\\#1"]);
});
