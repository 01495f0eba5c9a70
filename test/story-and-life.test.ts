/** A story, the player, goals, routines and a crowd in one world, through the public API. */
import { expect, test } from "vitest";
import { host, inn, play, told, withStories } from "./inns";

const ANN = ["ann", 2, { kind: "local" }];
const YOU = ["you", 0, { player: true }];
const things = { "block-1": 2, "well-1": 1, "lamp-1": 0, "key-1": 0 };
const storyIn = (people, arcs, more) => withStories(inn(people, { things, ...more }), arcs);
const never = { never: [["cheer ann"], { trigger: "opened" }] };
const activitiesOf = (happened, name) => happened.filter(({ type, who }) => type === "activity" && who === name);
const firstOf = (happened, text) => happened.find((each) => each.text?.includes(text));

test("a drive triggers an arc when it has risen far enough", () => {
  const game = host(storyIn([ANN, ["ben", 0]], { parched: [["cheer ben"], { trigger: "thirst(ann) >= 10" }] }));
  expect(firstOf(play(game, 30), "“parched” begins").time).toBe(20);
});

test("what a routine has done triggers an arc", () => {
  const game = host(storyIn([ANN, ["ben", 0]], { stacked: [["cheer ben"], { trigger: "logs(ann) >= 6" }] }));
  expect(told(play(game, 20), "arc")).toEqual([]);
  expect(told(play(game, 20), "event")).toEqual(["Ben cheers."]);
});

test("a fact runs out, and an arc reacts, also across a save", () => {
  const project = storyIn([["ben", 0], YOU], { relief: [["cheer ben"], { trigger: "relieved" }] });
  const first = host(project);
  first.set("dark");
  play(first, 12);
  const game = host(project, { saved: first.save() });
  game.listen(["dark"]);
  expect(game.holds("dark")).toBe(true);
  const happened = play(game, 12);
  expect(happened.filter(({ type }) => type === "change")).toEqual([
    { type: "change", time: 20, fact: "dark", participants: [], value: false },
  ]);
  expect(firstOf(happened, "“relief” begins").time).toBe(20);
});

test("one character is had in turn by the story, their goals, their routine and their crowd", () => {
  const ann = ["ann", 2, { kind: "local", facts: ["among(guests)"], autonomy: "goals", goals: ["lit(lamp-1)"] }];
  const project = storyIn([ann, ["ben", 2]], { main: [["greet ann ben"]] });
  const desires = [{ intention: "work", when: "logs(who) < 3" }];
  const game = host({ ...project, kinds: { ...project.kinds, local: { ...project.kinds.local, desires } } });
  const happened = play(game, 120).filter(
    ({ cast }) => Object.values(cast ?? {}).at(-1) === "ann" || cast?.a === "ann",
  );
  expect([...new Set(happened.map(({ by, event }) => by ?? (event === "greet" ? "story" : "goals")))]).toEqual([
    "story",
    "goals",
    "routine",
    "crowd",
  ]);
  expect(game.holds("greeted(ben) and lit(lamp-1) and logs(ann) >= 3")).toBe(true);
});

test("the player goes to where someone really is, and the routine waits and goes on", () => {
  const game = host(storyIn([["ann", 0, { kind: "local" }], YOU], never));
  play(game, 20);
  game.send({ type: "interact", interaction: "greet", cast: { b: "ann" } });
  const [ann, you] = (play(game, 30), ["ann", "you"].map((id) => game.things().find((thing) => thing.id === id)));
  expect([ann.area, you.area, game.holds("greeted(ann)")]).toEqual(["room-2", "room-2", true]);
  const logs = game.value("logs(ann)");
  play(game, 15);
  expect(game.value("logs(ann)")).toBeGreaterThan(logs);
});

test.each([
  [[], false],
  [undefined, true],
])("with observers %j, the story fetches someone from their work: on foot %s", (observers, isOnFoot) => {
  const project = storyIn(
    [
      ["ann", 0, { kind: "local" }],
      ["ben", 0],
    ],
    { main: [["greet ann ben"], { trigger: "opened" }] },
  );
  const game = host(project, { observers });
  play(game, 30);
  expect(game.holds("at(ann, room-2)")).toBe(true);
  game.set("opened");
  const happened = play(game, 20);
  expect(activitiesOf(happened, "ann").some(({ by }) => by === "story")).toBe(isOnFoot);
  expect(
    firstOf(
      happened.filter(({ type }) => type === "event"),
      "Ann greets ben",
    ).time > 33,
  ).toBe(isOnFoot);
});

test("a routine may not break what a running arc relies on", () => {
  const project = storyIn(
    [ANN, ["ben", 0], YOU],
    { main: [["greet you ben", "cheer ben"]] },
    { play: { patience: 600 } },
  );
  const chop = { ...project.affordances.chop, effects: ["down(ben)"] };
  const cheer = { ...project.events.cheer, needs: ["not down(a)"] };
  const game = host({
    ...project,
    affordances: { ...project.affordances, chop },
    events: { ...project.events, cheer },
  });
  play(game, 60);
  expect(game.holds("down(ben)")).toBe(false);
  game.send(game.prompts()[0].order);
  expect(told(play(game, 900), "event", "repair")).toEqual(["You greets ben.", "Ben cheers."]);
  expect(game.holds("down(ben)")).toBe(true);
});

test("every activity in view is announced and ended, and none out of view", () => {
  const project = storyIn([ANN, ["ben", 0, { facts: ["among(guests)"] }]], never);
  const game = host(project);
  const happened = play(game, 60);
  expect(activitiesOf(happened, "ann")[0]).toMatchObject({ by: "routine", event: "chop", cast: { block: "block-1" } });
  expect(activitiesOf(happened, "ben")[0]).toMatchObject({ by: "crowd" });
  game.moveObservers([]);
  happened.push(...play(game, 60));
  const idsOf = (wanted) => happened.flatMap(({ type, id }) => (type === wanted ? id : [])).sort((a, b) => a - b);
  expect(idsOf("activity-end")).toEqual(idsOf("activity"));
  const logs = game.value("logs(ann)");
  expect(play(game, 60)).toEqual([]);
  expect(game.value("logs(ann)")).toBeGreaterThan(logs);
});

test("a game puts the player where its physics has them, and the story hears of it", () => {
  const game = host(storyIn([["ben", 0], YOU], { found: [["cheer ben"], { trigger: "at(you, room-2)" }] }));
  game.placePlayer([20, 3], 90);
  expect(game.things().find(({ id }) => id === "you")).toMatchObject({ position: [20, 3], area: "room-2" });
  expect(told(play(game, 5), "event")).toEqual(["Ben cheers."]);
});

test.each([
  [(game) => game.set("at(ben, lamp-1)"), /"lamp-1" is not a place/],
  [(game) => game.set("near(ben, you)"), /worked out/],
  [(game) => game.set("thirst(ann) = 101"), /stays between 0 and 100/],
  [(game) => game.send({ type: "choose", arc: "never", to: "b0" }), /not on offer/],
  [(game) => game.send({ type: "act", arc: "never" }), /not waiting/],
  [(game) => game.send({ type: "interact", interaction: "greet", cast: { b: "lamp-1" } }), /not a person/],
  [(game) => game.send({ type: "interact", interaction: "greet", cast: { a: "ben", b: "ann" } }), /the player's/],
  [(game) => game.listen(["thirst", "nothing"]), /no fact called "nothing"/],
])("what makes no sense is refused, and changes nothing: %#", (act, message) => {
  const game = host(storyIn([ANN, ["ben", 0], YOU], never));
  const before = game.save();
  expect(() => act(game)).toThrow(message);
  expect(game.save()).toBe(before);
});
