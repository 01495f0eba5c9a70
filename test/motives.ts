/** Small worlds with motives, and the meaning of an explained story worked out by brute force. */
import fc from "fast-check";
import { compileWorld } from "../src/engine/logic/compile";
import { evaluate, holds } from "../src/engine/logic/evaluate";
import { Budget } from "../src/engine/logic/grounding/budget";
import { historyOf } from "../src/engine/logic/history";
import { readCondition, scopeOf } from "../src/engine/logic/resolve";
import { needingReasons } from "../src/engine/logic/script";
import { solve } from "../src/engine/planner/solve";
import { eventsOf } from "../src/engine/planner/solve-task";
import { event, fact, projectOf } from "./worlds";

export function soundWorld(project) {
  const world = compileWorld(project);
  if (world.problems.length > 0) throw new Error(JSON.stringify(world.problems));
  return world;
}

export const conditionIn = (world, text) => readCondition(text, scopeOf(world, []));

/** "walk ann yard" as an inserted event. */
export function deedIn(world, text) {
  const [id, ...names] = text.split(" ");
  const cast = names.map((name) => world.entityById.get(name).index);
  return { operator: world.operators.get(id), cast, inserted: true, chosen: [] };
}

export const wordsFor = (world, { operator, cast }) =>
  [operator.id, ...cast.map((each) => world.entities[each].id)].join(" ");

/** The events that bring a condition about, or else the planner's other answer. */
export function storyFor(world, ending, options = {}) {
  const solution = solve(world, { beats: [{ events: [], until: conditionIn(world, ending) }] }, new Budget(), options);
  return solution.status === "found" ? eventsOf(solution) : solution.status;
}

const PEOPLE = ["ann", "bo", "cy"];
const FLAGS = ["p", "q", "r", "s"];
const person = fc.constantFrom(...PEOPLE.slice(0, 2), ...PEOPLE);
const flag = fc.constantFrom(...FLAGS);
const literal = fc.oneof(
  { weight: 3, arbitrary: flag },
  flag.map((id) => `not ${id}`),
);
const belief = fc.tuple(person, literal).map(([who, about]) => `${who} believes ${about}`);
const rarely = (rare, usual) => fc.oneof({ weight: 5, arbitrary: usual }, rare);
const some = (item, least, most) => fc.uniqueArray(item, { minLength: least, maxLength: most });

const randomEvent = fc.record({
  agreeing: rarely(some(person, 0, 2), some(person, 1, 1)),
  needs: some(rarely(belief, fc.oneof(literal, flag)), 0, 1),
  effects: some(
    rarely(
      fc.oneof(
        belief,
        fc.tuple(literal, literal).map(([a, b]) => `if ${a} then ${b}`),
      ),
      literal,
    ),
    1,
    2,
  ),
  seenBy: rarely(
    person.map((who) => `witness != ${who}`),
    fc.constant("true"),
  ),
});

/** Each event can happen once, so that there are only so many plans. */
export const randomMotives = fc
  .record({
    events: fc.array(randomEvent, { minLength: 4, maxLength: 5 }),
    people: fc.tuple(...PEOPLE.map(() => fc.record({ goals: some(literal, 1, 2), mistakes: some(literal, 0, 2) }))),
    reaction: rarely(some(flag, 2, 2), fc.constant(undefined)),
    ending: some(flag, 1, 2),
  })
  .map(({ events, people, reaction, ending }) => ({
    ending: ending.join(" and "),
    project: projectOf({
      kinds: { person: { label: "Person", character: true } },
      facts: Object.fromEntries([...FLAGS, ...events.map((_, i) => `done-${i}`)].map((id) => [id, fact(id)])),
      objects: Object.fromEntries(PEOPLE.map((id, i) => [id, { label: id, kind: "person", ...people[i] }])),
      events: Object.fromEntries([
        ...events.map(({ agreeing, needs, effects, seenBy }, i) => [
          `e${i}`,
          event(
            `E${i}`,
            "",
            [`not done-${i}`, ...agreeing.map((who, slot) => `x${slot} = ${who}`), ...needs],
            [`done-${i}`, ...effects],
            {
              roles: agreeing.map((_, slot) => ({ id: `x${slot}`, kind: "person", agrees: true })),
              seenBy,
            },
          ),
        ]),
        ...(reaction
          ? [
              [
                "follow",
                event("Follow", "", [reaction[0], `not ${reaction[1]}`], [reaction[1]], { happens: "by-itself" }),
              ],
            ]
          : []),
      ]),
    }),
  }));

/** Tries every story, and for each step every plan, straight from the definition. */
export function hasStoryByBruteForce(world, ending) {
  const casts = (roles) =>
    roles.reduce((all, { domain }) => all.flatMap((cast) => domain.members.map((each) => [...cast, each])), [[]]);
  const deeds = [...world.operators.values()].flatMap((operator) =>
    casts(operator.roles).map((cast) => ({ operator, cast, inserted: true, chosen: [] })),
  );
  const isPossible = ({ operator, cast }, mind) => operator.needs.every((need) => holds(need, [...cast], mind));
  const scoreOf = (who, mind) =>
    world.wants.get(who).reduce((sum, { amount }) => sum * 2 + evaluate(amount, [who], mind), 0);
  const known = new Map();
  function isExplained(who, deed, mind, depth) {
    const answers = known.get(mind) ?? known.set(mind, new Map()).get(mind);
    const key = `${who} ${deeds.indexOf(deed)}`;
    if (!answers.has(key))
      answers.set(key, isPossible(deed, mind) && hasPlan(who, mind, [deed], mind.after(deed), depth));
    return answers.get(key);
  }
  const othersAgree = (planner, deed, mind, depth) =>
    needingReasons(world, deed).every(
      (who) => who === planner || (depth < 6 && isExplained(who, deed, mind.of(who), depth + 1)),
    );
  const canCountOn = (who, deed, mind, depth) =>
    isPossible(deed, mind) && needingReasons(world, deed).length > 0 && othersAgree(who, deed, mind, depth);
  function hasPlan(who, start, plan, end, depth) {
    const doesAsWell = (at, mind, isShorter) =>
      at === plan.length
        ? isShorter && scoreOf(who, mind) >= scoreOf(who, end)
        : doesAsWell(at + 1, mind, true) ||
          ((at === 0 || canCountOn(who, plan[at], mind, depth)) && doesAsWell(at + 1, mind.after(plan[at]), isShorter));
    if (scoreOf(who, end) > scoreOf(who, start) && !doesAsWell(0, start, false)) return true;
    return deeds.some(
      (deed) => canCountOn(who, deed, end, depth) && hasPlan(who, start, [...plan, deed], end.after(deed), depth),
    );
  }
  const goal = conditionIn(world, ending);
  const goesOn = (mind) =>
    holds(goal, [], mind) ||
    deeds.some((deed) => isPossible(deed, mind) && othersAgree(-1, deed, mind, 0) && goesOn(mind.after(deed)));
  return goesOn(historyOf(world).mind);
}

const square = (x) => [
  [x, 0],
  [x + 8, 0],
  [x + 8, 8],
  [x, 8],
];

/** Ann and Cy are in the hall. Ann wants the lamp, which Bo would sell in the shop. */
export const inn = projectOf({
  kinds: { person: { label: "Person", character: true }, place: { label: "Place" }, item: { label: "Item" } },
  areas: Object.fromEntries(
    ["hall", "shop", "yard"].map((id, i) => [id, { label: `the ${id}`, kind: "place", outline: square(i * 8) }]),
  ),
  facts: {
    at: fact("{who} is in {place}", "who:person place:place", { builtIn: "location", single: "place" }),
    near: fact("{a} is with {b}", "a:person b:person", { builtIn: "together" }),
    holds: fact("{who} holds {item}", "who:person item:item", { single: "who" }),
    coins: fact("{who} has {amount} coins", "who:person", { counter: {} }),
    asleep: fact("{who} is asleep", "who:person"),
    awake: fact("{who} is awake", "who:person", { means: "not asleep(who)", builtIn: "sight" }),
    wet: fact("it is wet"),
  },
  objects: {
    ann: { label: "Ann", kind: "person", position: [2, 2], facts: ["coins = 1"], goals: ["holds(self, lamp)"] },
    bo: {
      label: "Bo",
      kind: "person",
      position: [10, 2],
      facts: ["holds(lamp)"],
      goals: ["at(self, shop)", "more coins(self)"],
    },
    cy: { label: "Cy", kind: "person", position: [4, 4], goals: ["true"] },
    lamp: { label: "the lamp", kind: "item" },
  },
  events: {
    go: event("Go", "a:person to:place", ["not at(a, to)"], ["at(a, to)"], { move: true }),
    buy: event(
      "Buy",
      "",
      ["near(buyer, seller)", "holds(seller, item)", "coins(buyer) >= 1", "buyer = ann"],
      ["holds(buyer, item)", "coins(buyer) -= 1", "coins(seller) += 1"],
      {
        roles: [
          { id: "buyer", kind: "person" },
          { id: "seller", kind: "person", agrees: true },
          { id: "item", kind: "item" },
        ],
      },
    ),
    "say-where": event("Say where", "", ["near(a, b)", "a = cy"], ["b believes at(other, place)"], {
      roles: [
        { id: "a", kind: "person" },
        { id: "b", kind: "person" },
        { id: "other", kind: "person", shared: true },
        { id: "place", kind: "place", shared: true },
      ],
    }),
    rain: event("Rain", "", [], ["wet"], { happens: "by-accident" }),
  },
});

export const innWith = (changes) => ({
  ...inn,
  objects: Object.fromEntries(Object.entries(inn.objects).map(([id, object]) => [id, { ...object, ...changes[id] }])),
});
