/** Branching stories of any size, for the tests and the benchmarks. */
export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

const card = (event, id = event) => [{ id: `card-${id}`, event, cast: { actor: "ann" } }];

/** `events` has each one's needs and effects. A fact is made for each word in those, and `values` are numbers. */
export function storyOf(events, beats, { own = [], values = {} } = {}) {
  const ways = beats.flatMap(({ when, exits = [] }) => [
    when,
    ...exits.flatMap((exit) => [exit.when, ...(exit.effects ?? [])]),
  ]);
  const words =
    [...Object.values(events).flat(2), ...ways]
      .join(" ")
      .replace(/visits\(.*?\)/g, "")
      .match(/[a-z][a-z0-9]*/g) ?? [];
  const facts = words.filter((word) => !["and", "or", "not", "if", "then", "min", "max"].includes(word));
  const row = (id) =>
    values[id]
      ? { sentence: `${id} is {amount}`, roles: [], counter: values[id] }
      : { sentence: `${id} holds`, roles: [] };
  return {
    format: "beatwright-story",
    version: 2,
    name: "A story",
    kinds: { person: { label: "Person", character: true } },
    objects: { ann: { label: "Ann", kind: "person", position: [0, 0] } },
    facts: Object.fromEntries(facts.map((id) => [id, row(id)])),
    events: Object.fromEntries(
      Object.entries(events).map(([id, [needs, effects]]) => [
        id,
        {
          label: id,
          sentence: `{actor} does ${id}`,
          roles: [{ id: "actor", kind: "person" }],
          needs,
          effects,
          duration: 1,
        },
      ]),
    ),
    rules: own.length > 0 ? { own: { label: "These are the author's", avoid: own } } : {},
    endings: { through: { label: "Through" } },
    arcs: {
      main: {
        label: "Main",
        order: 1,
        beats: beats.map(({ event, ...beat }, at) => ({
          id: `row${at}`,
          cards: event ? card(event, beat.id ?? at) : [],
          ...beat,
        })),
      },
    },
  };
}

export const END = { id: "end", ending: "through" };

/**
 * Yes-or-no choices in a row, and then a gate that reads every one of them and needs a key, which one Yes gives. With
 * `isDeadEnd` it is shut to those who said No both first and last. With `hasGaps` each No needs something fetched.
 */
export function choicesInARow(count, { isDeadEnd = false, hasGaps = false } = {}) {
  const consistent = times(count, (i) => `(agreed${i} or refused${i})`).join(" and ");
  const shut = `not (refused0 and refused${count - 1}${isDeadEnd ? "" : " and agreed0"})`;
  const events = { fetch: [[], ["key"]], gate: [["key", consistent, shut], []] };
  const beats = times(count, (i) => {
    const exits = [{ to: i + 1 < count ? `ask${i + 1}` : "gate" }];
    events[`yes${i}`] = [[], [`agreed${i}`, ...(i === count >> 1 ? ["key"] : [])]];
    events[`no${i}`] = [hasGaps ? [`excuse${i}`] : [], [`refused${i}`]];
    if (hasGaps) events[`find${i}`] = [[], [`excuse${i}`]];
    return [
      {
        id: `ask${i}`,
        exits: ["Yes", "No"].map((word) => ({ to: `${word.toLowerCase()}${i}`, choice: `${word} ${i + 1}` })),
      },
      { id: `yes${i}`, event: `yes${i}`, exits },
      { id: `no${i}`, event: `no${i}`, exits },
    ];
  });
  const own = times(count, (i) => [`yes${i}`, `no${i}`]).flat();
  return storyOf(events, [...beats.flat(), { id: "gate", event: "gate" }, END], { own });
}

/**
 * A hub of once-only topics that can be left at any time. Each is read again in a beat of its own, and the gate needs a key
 * that one of them gives. Unless `isPlain`, each also adds to a score and opens a topic of a second hub.
 */
export function hubOfTopics(count, { isPlain = false } = {}) {
  const events = { fetch: [[], ["key"]], gate: [["key"], []], praise: [["score >= 3"], []] };
  const hub = (id, onward, when) => [
    {
      id,
      label: id,
      exits: [
        ...times(count, (i) => ({ to: `${id}${i}`, choice: `${id} ${i + 1}`, once: true, when: when?.(i) })),
        { to: onward, choice: "Leave" },
      ],
    },
    ...times(count, (i) => ({ id: `${id}${i}`, event: `${id}${i}`, exits: [{ to: id }] })),
  ];
  for (let i = 0; i < count; i++) {
    events[`ask${i}`] = [[], [`asked${i}`, ...(isPlain ? [] : ["score += 1"]), ...(i === count >> 1 ? ["key"] : [])]];
    events[`recall${i}`] = [[`asked${i}`], []];
    events[`press${i}`] = [[`asked${i}`], [`pressed${i}`]];
  }
  const beats = [
    ...hub("ask", "recall0"),
    ...times(count, (i) => ({ id: `recall${i}`, event: `recall${i}`, when: `asked${i}` })),
    ...(isPlain ? [] : [{ event: "praise", when: "score >= 3" }, ...hub("press", "gate", (i) => `asked${i}`)]),
    { id: "gate", event: "gate" },
    END,
  ];
  return storyOf(events, beats, { own: times(count, (i) => `ask${i}`), values: { score: {} } });
}

/** A shop to come back to as often as one likes, until there is enough for the horse. */
export function shop(range, wage = 25) {
  const hub = { to: "hub" };
  const room = range.most === undefined ? undefined : `gold <= ${range.most - wage}`;
  const beats = [
    {
      id: "hub",
      exits: [
        { to: "work", choice: "Work", when: room },
        { to: "drink", choice: "Drink", when: "gold >= 60" },
        { to: "ride", choice: "Buy the horse", when: "gold >= 900" },
      ],
    },
    { id: "work", event: "work", exits: [hub] },
    { id: "drink", event: "drink", exits: [hub] },
    { id: "ride", event: "ride" },
    END,
  ];
  const events = {
    work: [[], [`gold += ${wage}`]],
    drink: [["gold >= 60"], ["gold -= 60"]],
    ride: [["gold >= 900"], ["gold -= 900"]],
  };
  return storyOf(events, beats, { values: { gold: range } });
}

/**
 * Scenes in a row, each a hub of once-only topics. A topic may ask for an earlier fact, sets one of its own, and may move
 * one of two scores. Lines anywhere turn on those, and on facts from up to `memory` topics back.
 */
export function longConversation(scenes, memory = Infinity) {
  let seed = 1;
  const roll = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const flags = [];
  const earlier = () => `${roll(4) === 0 ? "not " : ""}${flags.at(-1 - roll(Math.min(memory, flags.length)))}`;
  const score = () => ["trust", "fear"][roll(2)];
  const condition = () => (roll(4) === 0 ? `${score()} >= ${1 + roll(4)}` : earlier());
  const beats = times(scenes, (scene) => {
    const hub = `hub${scene}`;
    const topics = times(3 + roll(3), (i) => {
      const when = flags.length > 0 && roll(3) === 0 ? condition() : undefined;
      flags.push(`told${scene}x${i}`);
      const effects = [flags.at(-1), ...(roll(4) === 0 ? [`${score()} ${roll(3) === 0 ? "-" : "+"}= 1`] : [])];
      return { to: `${hub}x${i}`, choice: `Topic ${scene}.${i}`, once: true, when, effects };
    });
    return [
      { id: hub, exits: [...topics, { to: `after${scene}`, choice: "Leave" }] },
      ...topics.flatMap(({ to }) => [
        { id: to, event: "speak" },
        { event: "speak", when: condition(), exits: [{ to: hub }] },
      ]),
      { id: `after${scene}`, event: "speak", when: condition() },
    ];
  });
  return storyOf({ speak: [[], []] }, [...beats.flat(), END], { values: { trust: {}, fear: {} } });
}
