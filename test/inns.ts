/** Small worlds in which every controller has work: a player, a story, goals, routines and a crowd. */
import { loadProject, startGame } from "../src/engine";
import { background } from "../src/engine/background";
import { Streams } from "../src/engine/structures/streams";
import { arcOf } from "./playing";
import { box, counter, loop, offer, set, wait } from "./towns";
import { event, fact, projectOf, roles } from "./worlds";

const ROOM = 8;
const NAMES = ["ann", "ben", "cat", "dov", "eve", "fay"];
const gesture = (who, name, seconds) => ({ type: "gesture", who, gesture: name, seconds });
const given = (action) => ({ ...action, byPlayer: action.roles[0].id });

const RULES = {
  kinds: {
    place: { label: "Place" },
    person: { label: "Person", character: true },
    local: {
      label: "Local",
      parents: ["person"],
      desires: [{ intention: "work" }, { intention: "drink", drive: "thirst", above: 50, priority: 2, urgent: true }],
    },
    crowd: { label: "Crowd" },
    item: { label: "Item" },
    lamp: { label: "Lamp" },
    block: { label: "Block" },
    well: { label: "Well" },
  },
  facts: {
    at: fact("{thing} is in {place}", "thing place:place", { builtIn: "location", single: "place" }),
    reaches: fact("{who} can get to {place}", "who place:place", { builtIn: "route" }),
    holds: fact("{holder} holds {item}", "holder:person item:item", { builtIn: "carrying", single: "holder" }),
    among: fact("{who} is one of {crowd}", "who:person crowd:crowd", { builtIn: "membership" }),
    near: fact("{one} is by {other}", "one other", { builtIn: "together" }),
    thirst: counter("who:local", 100, { perHour: 1800 }),
    logs: counter("who:local", 100_000),
    down: fact("{who} is out cold", "who:person", { opposite: "{who} is awake" }),
    lost: fact("{item} is lost", "item:item", { opposite: "{item} is to be had" }),
    lit: fact("{lamp} is lit", "lamp:lamp"),
    opened: fact("the chest is open"),
    greeted: fact("{who} has been greeted", "who:person"),
    dark: fact("the power is off", "", { lasts: 20, afterwards: ["relieved"] }),
    relieved: fact("the power has come back"),
  },
  intentions: { work: { label: "Work" }, drink: { label: "Drink" } },
  affordances: {
    chop: offer("work", "block:block who:local", 12, {
      atomic: { below: 3, effects: ["logs(who) += 3"] },
      tree: loop(3, gesture("who", "strike", 4), set("logs(who) += 1")),
    }),
    sip: offer("drink", "well:well who:local", 5, { effects: ["thirst(who) = 0"], tree: wait(5) }),
  },
  events: {
    go: event("Go", "a:person p:place", ["not down(a)", "not at(a, p)", "reaches(a, p)"], ["at(a, p)"], {
      sentence: "{a} goes to {p}",
      roles: roles("a:person p:place").map((role, i) => ({ ...role, shared: i > 0 })),
      move: true,
      duration: 0,
    }),
    take: given(
      event(
        "Take",
        "a:person i:item",
        ["not down(a)", "not lost(i)", "near(a, i)", "every b: person (not holds(b, i))"],
        ["holds(a, i)"],
        { sentence: "{a} takes {i}" },
      ),
    ),
    give: given(
      event("Give", "a:person b:person i:item", ["not down(a)", "holds(a, i)", "near(a, b)"], ["holds(b, i)"], {
        sentence: "{a} gives {i} to {b}",
      }),
    ),
    open: given(
      event("Open", "a:person i:item", ["not down(a)", "holds(a, i)", "at(a, room-0)", "not opened"], ["opened"], {
        sentence: "{a} opens the chest with {i}",
      }),
    ),
    greet: given(
      event("Greet", "a:person b:person", ["not down(a)", "not down(b)", "near(a, b)"], ["greeted(b)"], {
        sentence: "{a} greets {b}",
      }),
    ),
    revive: event("Revive", "a:person b:person", ["not down(a)", "down(b)", "near(a, b)"], ["not down(b)"], {
      sentence: "{a} revives {b}",
    }),
    light: event("Light", "a:person l:lamp", ["not down(a)", "near(a, l)", "not lit(l)"], ["lit(l)"], {
      sentence: "{a} lights {l}",
    }),
    yawn: event("Yawn", "a:person", [], [], { sentence: "{a} yawns", duration: 3 }),
    cheer: event("Cheer", "a:person", [], [], { sentence: "{a} cheers", duration: 2 }),
  },
};

const deed = (label, roleText, needs, effects) => ({
  ...event(label, roleText, needs, effects),
  byPlayer: "user",
  duration: 1,
});
const MISCHIEF = {
  punch: deed("Punch", "b:person user:person", ["near(user, b)", "not down(b)"], ["down(b)"]),
  snatch: deed("Snatch", "b:person user:person i:item", ["near(user, b)", "holds(b, i)"], ["holds(user, i)"]),
  toss: deed("Toss", "i:item user:person", ["holds(user, i)"], ["not holds(user, i)", "lost(i)"]),
  cut: deed("Cut the power", "l:lamp user:person", ["near(user, l)", "not dark"], ["dark"]),
};

/** Rooms in a row, with no story. Each of `people` is a name, its room, and more of its fields. */
export function inn(people, { rooms = 3, things = {}, ...more } = {}) {
  const count = [];
  const spotIn = (room) => [room * ROOM + 1.5 + ((count[room] = (count[room] ?? 0) + 1) % 5), 1 + count[room] / 2];
  const placed = (kind, [id, room, fields]) => [id, { label: id, kind, position: spotIn(room), ...fields }];
  const all = Array.from({ length: rooms }, (_, room) => room);
  return projectOf({
    ...RULES,
    affordances: { ...RULES.affordances, ...MISCHIEF },
    areas: Object.fromEntries(
      all.map((i) => [
        `room-${i}`,
        { label: `room ${i}`, kind: "place", outline: box(i * ROOM, 0, ROOM, ROOM), walled: true },
      ]),
    ),
    passages: Object.fromEntries(
      all.slice(1).map((i) => [`door-${i}`, { between: [`room-${i - 1}`, `room-${i}`], position: [i * ROOM, 4] }]),
    ),
    objects: Object.fromEntries([
      ...people.map((each) => placed("person", each)),
      ...Object.entries(things).map(([id, room]) => placed(id.split("-")[0].replace("key", "item"), [id, room])),
      ["guests", { label: "the guests", kind: "crowd", mix: { yawn: 2, cheer: 1 } }],
    ]),
    endings: { end: { label: "The end" } },
    observers: [{ position: [4, 4], heading: 90 }],
    life: { spread: 0 },
    ...more,
  });
}

export const withStories = (project, arcs) => ({
  ...project,
  arcs: Object.fromEntries(
    Object.entries(arcs).map(([id, [rows, more]], order) => [
      id,
      arcOf(project, rows, { label: id, order, trigger: "", ...more }),
    ]),
  ),
});

/** The first of its people has a routine, goals, a place in the crowd and a part in the story. The rest have any of those. */
export function randomInn(seed) {
  const streams = new Streams(seed);
  const below = (count) => Math.floor(streams.draw("inn") * count);
  const rooms = 2 + below(3);
  const people = NAMES.slice(0, 3 + below(4)).map((name, i) => [
    name,
    below(rooms),
    {
      ...((i === 0 || below(2)) && { kind: "local" }),
      ...((i % 2 === 0 || below(2)) && { facts: ["among(guests)"] }),
      ...((i === 0 || below(4) === 0) && { autonomy: "goals", goals: [`lit(lamp-${1 + below(2)})`] }),
    },
  ]);
  const ids = ["key-1", "key-2", "lamp-1", "lamp-2", "block-1", "block-2", "well-1"];
  const things = Object.fromEntries(ids.slice(below(2)).map((id) => [id, below(rooms)]));
  const [, one, other] = NAMES;
  const you = ["you", things["key-2"], { player: true, ...(below(2) && { facts: ["holds(key-2)"] }) }];
  return withStories(inn([...people, you], { rooms, things }), {
    main: [
      [`greet ${one} ann`, `open ${other} ?`, `greet you ${one}`, `greet ${other} ${one}`, `yawn ${one}`],
      { priority: 1 },
    ],
    parched: [[`cheer ${one}`], { trigger: "thirst(ann) >= 40", repeats: true, priority: 2 }],
    relief: [[`cheer ${other}`], { trigger: "relieved", priority: 3 }],
  });
}

export const load = (project) => loadProject(JSON.stringify(project));
export const host = (project, options) => startGame(load(project), { background, ...options });

/** Plays on, with each action reported at once. */
export function play(game, seconds, step = 0.25) {
  return Array.from({ length: Math.round(seconds / step) }).flatMap(() => {
    const happened = game.step(step);
    for (const { type, id } of happened) if (type === "action") game.report(id, true);
    return happened;
  });
}

export const told = (happened, ...types) => happened.filter(({ type }) => types.includes(type)).map(({ text }) => text);

/** What a host does at the start of one second, which depends only on the second and on what it is offered. */
export function meddle(game, seed, second) {
  const streams = new Streams(seed * 1000 + second);
  const pick = (items) => items[Math.floor(streams.draw("host") * items.length)];
  const point = [1 + streams.draw("host") * 14, 1 + streams.draw("host") * 6];
  const chance = streams.draw("host");
  const offer = chance < 0.1 ? pick(game.offers()) : chance < 0.25 ? pick(game.prompts()) : undefined;
  if (offer) game.send(offer.order);
  else if (chance > 0.95) game.send({ type: "walk", to: point });
  else if (chance > 0.92) game.placePlayer(point);
  else if (chance > 0.82) game.moveObservers(chance > 0.9 ? [] : [{ position: point, heading: point[0] * 50 }]);
}

/** Each second's happenings, and where everything is after it. Reports come at whole seconds. */
export function run(game, seed, from, to, steps = [1]) {
  return Array.from({ length: to - from }, (_, i) => {
    meddle(game, seed, from + i);
    const happened = steps.flatMap((seconds) => game.step(seconds));
    for (const { type, id } of happened) if (type === "action") game.report(id, true);
    return { happened: [...happened, ...game.step(0)], things: game.things({ all: true }), status: game.status() };
  });
}
