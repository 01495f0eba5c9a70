/**
 * Random story graphs with loops, values and options, and a brute force that knows nothing of the engine.
 *
 * Events change the facts f0 to f2 and the gold. Ways change the marks m0 and m1 and the score. A clause is one of those,
 * or a count of visits, with its text and with what it does to a plain object.
 */
import fc from "fast-check";
import { event, fact, projectOf } from "./worlds";

const flag = (name, value) => ({
  text: `${value ? "" : "not "}${name}`,
  holds: (state) => Boolean(state[name]) === value,
  apply: (state) => (state[name] = Number(value)),
});
const atLeast = (name, least, text = name) => ({
  text: `${text} >= ${least}`,
  holds: (state) => (state[name] ?? 0) >= least,
});
const below = (name, most) => ({ text: `${name} < ${most}`, holds: (state) => (state[name] ?? 0) < most });
const MOST = 3;
const gold = (by) => ({
  text: `gold ${by < 0 ? "-" : "+"}= ${Math.abs(by)}`,
  fits: (state) => state.gold + by >= 0 && state.gold + by <= MOST,
  apply: (state) => (state.gold = Math.max(0, Math.min(MOST, state.gold + by))),
});
/** Nothing tells a score or a count above this from this. */
const ENOUGH = 3;
const score = { text: "score += 1", apply: (state) => (state.score = Math.min(ENOUGH, state.score + 1)) };

const flags = (...names) => names.flatMap((name) => [flag(name, true), flag(name, false)]);
const FACTS = flags("f0", "f1", "f2");
const MARKS = flags("m0", "m1");
const STEERING = [...MARKS, atLeast("score", 2), below("score", 3), atLeast("visits", 2, "visits(b1)")];
const WORLDLY = [...FACTS, atLeast("gold", 2)];

const some = (clauses, maxLength, minLength = 0) =>
  fc.uniqueArray(fc.constantFrom(...clauses), {
    minLength,
    maxLength,
    selector: ({ text }) => /[fm]\d|gold|score|visits/.exec(text)[0],
  });
const seldom = (arbitrary, weight = 2) => fc.oneof({ weight, arbitrary: fc.constant(undefined) }, arbitrary);

/** Unless `isTangled`, no condition on a way or a beat reads what an event changes, so the planner cannot steer. */
export function randomGraph(isTangled) {
  const condition = fc.constantFrom(...STEERING, ...(isTangled ? WORLDLY : []));
  const exit = fc.record({
    to: fc.nat(9),
    isChoice: fc.constantFrom(true, true, false),
    when: seldom(condition),
    once: seldom(fc.constant(true)),
    after: seldom(fc.constant(2), 4),
    effects: some([...MARKS, score], 1),
  });
  const beat = fc.oneof(
    {
      weight: 6,
      arbitrary: fc.record({
        event: fc.nat(5),
        when: seldom(condition, 4),
        exits: seldom(fc.array(exit, { minLength: 1, maxLength: 2 }), 5),
      }),
    },
    {
      weight: 3,
      arbitrary: fc.record({
        exits: fc.array(exit, { minLength: 2, maxLength: 4 }),
        picks: seldom(fc.constant(true), 5),
      }),
    },
    { weight: 1, arbitrary: fc.constant({ ending: "end" }) },
  );
  const action = fc.record({
    needs: some([...WORLDLY, ...MARKS], 1),
    effects: some([...FACTS, gold(1), gold(-1), gold(2)], 2, 1),
  });
  const graph = fc.record({
    events: fc.array(action, { minLength: 6, maxLength: 6 }),
    beats: fc.array(beat, { minLength: 4, maxLength: 10, size: "max" }),
  });
  const shown = (_, value) => value?.text ?? value;
  return graph.map((own) => ({ ...own, [fc.toStringMethod]: () => JSON.stringify(own, shown) }));
}

const texts = (clauses) => clauses.map(({ text }) => text);

/** The first beat's way sets everything as it is already, so that the arc takes none of it for the doing of another. */
export function projectFor({ events, beats }) {
  const exitOf = ({ to, isChoice, when, once, after, effects }, i, row) => ({
    id: `w${i}`,
    to: `b${to % beats.length}`,
    choice: isChoice ? `Way ${row}.${i}` : undefined,
    when: when?.text,
    once,
    after,
    effects: texts(effects),
  });
  const reset = ["not m0", "not m1", "not f0", "not f1", "not f2", "score = 0", "gold = 0"];
  const own = beats.map(({ event: index, when, exits, ending, picks }, row) => ({
    id: `b${row}`,
    cards: index === undefined ? [] : [{ id: `c${row}`, event: `e${index}`, cast: {} }],
    when: when?.text,
    exits: exits?.map((exit, i) => exitOf(exit, i, row)),
    ending,
    picks,
  }));
  const project = projectOf({
    facts: {
      ...Object.fromEntries(["f0", "f1", "f2", "m0", "m1"].map((id) => [id, fact(id)])),
      gold: fact("gold is {amount}", "", { counter: { least: 0, most: MOST } }),
      score: fact("score is {amount}", "", { counter: {} }),
    },
    events: Object.fromEntries(
      events.map(({ needs, effects }, i) => [
        `e${i}`,
        event(`e${i}`, "", texts(needs), texts(effects), { duration: 1 }),
      ]),
    ),
    endings: { end: { label: "End" } },
    arcs: {
      arc: {
        label: "Arc",
        order: 1,
        beats: [{ id: "top", cards: [], exits: [{ id: "w", to: "b0", effects: reset }] }, ...own],
      },
    },
  });
  return JSON.parse(JSON.stringify(project));
}

const START = { f0: 0, f1: 0, f2: 0, m0: 0, m1: 0, gold: 0, score: 0, visits: 0, taken: [], recent: [] };

export const canHappen = ({ needs, effects }, state) =>
  needs.every(({ holds }) => holds(state)) && effects.every(({ fits }) => fits?.(state) ?? true);

function applied(state, effects) {
  const after = { ...state };
  for (const { apply } of effects) apply(after);
  return after;
}

/** The ways that can be taken from a beat, each with the state that it leads to. */
function waysOn({ beats }, row, state) {
  const { exits, ending, picks } = beats[row];
  const enter = (to, next) => ({ to, state: to === 1 ? { ...next, visits: Math.min(ENOUGH, next.visits + 1) } : next });
  if (!exits) return ending ? [] : [enter(row + 1, state)];
  const all = exits.map((exit, i) => ({
    ...exit,
    name: `${row}.${i}`,
    rank: Number(!!exit.when) + Number(!!exit.once),
  }));
  let open = all.filter(
    ({ when, once, name }) => (when?.holds(state) ?? true) && !(once && state.taken.includes(name)),
  );
  const age = ({ name }) => state.recent.indexOf(name);
  const best = picks && open.filter(({ isChoice }) => !isChoice).sort((a, b) => b.rank - a.rank || age(a) - age(b))[0];
  if (picks) open = open.filter((way) => way.isChoice || way === best);
  const plain = open.find(({ isChoice }) => !isChoice);
  const ways =
    open[0] === plain ? open.slice(0, 1) : open.filter((way) => way.isChoice || (way === plain && way.after));
  return ways.map(({ to, effects, once, name }) => {
    const next = applied(state, effects);
    if (once) next.taken = [...state.taken, name].sort();
    if (best?.name === name) next.recent = [...state.recent.filter((other) => other !== name), name];
    return { name, ...enter(to % beats.length, next) };
  });
}

/** Every state at every beat. With `inserts`, any event may also happen before any beat. */
function everyState(graph, inserts) {
  const nodes = new Map();
  function nodeAt(row, state, length) {
    const key = JSON.stringify([row, state]);
    if (!nodes.has(key)) nodes.set(key, { row, state, length, next: [], ways: [], inserted: [] });
    return nodes.get(key);
  }
  nodeAt(0, START, 0);
  for (const node of nodes.values()) {
    const { row, state, length } = node;
    if (row === graph.beats.length) continue;
    const { event: index, when, exits } = graph.beats[row];
    const action = (when?.holds(state) ?? true) ? graph.events[index] : undefined;
    const ways = waysOn(graph, row, action ? applied(state, action.effects) : state);
    Object.assign(node, {
      isPlayed: !!action,
      fails: !!action && !canHappen(action, state),
      isClosed: !!exits && ways.length === 0,
      ways,
    });
    node.next = ways.map((way) => nodeAt(way.to, way.state, length + 1));
    if (inserts)
      node.inserted = graph.events
        .filter((each) => canHappen(each, state))
        .map(({ effects }) => nodeAt(row, applied(state, effects), length));
  }
  return [...nodes.values()];
}

function grown(nodes, found, joins) {
  for (let size = -1; size < found.size;) {
    size = found.size;
    for (const node of nodes) if (!found.has(node) && joins(node, found)) found.add(node);
  }
  return found;
}

/** What is so of a graph as it is written, where a card whose needs fail is played all the same. */
export function bruteForce(graph) {
  const nodes = everyState(graph, false);
  const rowsOf = (test) => [...new Set(nodes.filter(test).map(({ row }) => row))].sort((a, b) => a - b);
  const leadsTo = (row) => {
    const rows = new Set([row]);
    for (const each of rows) {
      const { exits, ending } = graph.beats[each] ?? { ending: true };
      for (const to of exits?.map((exit) => exit.to % graph.beats.length) ?? (ending ? [] : [each + 1])) rows.add(to);
    }
    return rows;
  };
  // A route is trapped in a loop if the loop has a way out, and it can never come to a beat that does not lead back.
  const isTrapped = (start) => {
    const isOutside = (row) => !leadsTo(row).has(start.row);
    const reached = new Set([start]);
    for (const { next } of reached) for (const each of next) reached.add(each);
    return (
      [...leadsTo(start.row)].some(isOutside) && [...reached].every(({ row, isClosed }) => !isClosed && !isOutside(row))
    );
  };
  const canEnd = grown(nodes, new Set(nodes.filter(({ next }) => next.length === 0)), (node, found) =>
    node.next.some((each) => found.has(each)),
  );
  return {
    lengths: graph.beats.map((_, row) => nodes.find((node) => node.row === row)?.length),
    ways: [...new Set(nodes.flatMap(({ ways }) => ways.flatMap(({ name }) => name ?? [])))].sort(),
    failing: rowsOf(({ fails }) => fails),
    closed: rowsOf(({ isClosed }) => isClosed),
    isTrapped: nodes.some((node) => !canEnd.has(node) && isTrapped(node)),
    states: nodes.length,
  };
}

/** Whether a planner who sees the state, and may insert any events before any beat, can carry every route through. */
export function canBeCompleted(graph) {
  const nodes = everyState(graph, true);
  const lost = new Set();
  for (let size = -1; size < lost.size;) {
    size = lost.size;
    const sound = nodes.filter((node) => !node.fails && !node.isClosed && !node.next.some((each) => lost.has(each)));
    const won = grown(nodes, new Set(sound), (node, found) => node.inserted.some((each) => found.has(each)));
    for (const node of nodes) if (!won.has(node)) lost.add(node);
  }
  return !lost.has(nodes[0]);
}

/** The conditions that Complete writes, which are alternatives of plain clauses. */
function meets(text, state) {
  const isSo = (clause) => {
    const [, no, name, way, sign, number] = /^(not )?(\w+)(?:\("?(.*?)"?\))?(?: (\S+) (\d+))?$/.exec(clause);
    const [row, exit, age] = way?.replace(/[bw](?=\d)/g, "").split(".") ?? [];
    if (age) throw new Error("A condition reads which storylet was picked last.");
    const value = exit ? Number(state.taken.includes(`${row}.${exit}`)) : state[name];
    return sign
      ? { "<": value < number, "<=": value <= number, ">=": value >= number, "=": value === +number }[sign]
      : !value === !!no;
  };
  return text.split(" or ").some((all) => all.split(" and ").every(isSo));
}

/**
 * Plays a completed arc on every route. An inserted event is needless in a state if the story could go on for good
 * without it, given the best use of those that come later.
 */
export function judged(graph, { beats }) {
  const rowOf = (id) => beats.findIndex((beat) => beat.id === id);
  const nodes = new Map();
  function nodeAt(at, state) {
    const key = JSON.stringify([at, state]);
    if (!nodes.has(key)) nodes.set(key, { at, state, next: [] });
    return nodes.get(key);
  }
  const first = nodeAt(rowOf(beats[0].exits[0].to), START);
  for (const node of nodes.values()) {
    const { at, state } = node;
    const { id, cards, when, exits } = beats[at] ?? {};
    const row = /^b\d+$/.test(id) ? Number(id.slice(1)) : -1;
    if (!cards) continue;
    // A visit is counted here as the way is taken, and by the engine only after what is inserted before the beat.
    const isEarly = beats.slice(at).find((beat) => !beat.cards[0]?.origin)?.id === "b1";
    const isOn =
      row < 0
        ? !when || meets(when, { ...state, visits: state.visits - Number(isEarly) })
        : (graph.beats[row].when?.holds(state) ?? true);
    let after = state;
    for (const { event: name, times = 1 } of row < 0 || isOn ? cards : [])
      for (let i = 0; i < times; i++) {
        node.fails ||= !canHappen(graph.events[name.slice(1)], after);
        after = applied(after, graph.events[name.slice(1)].effects);
      }
    if (row < 0) {
      Object.assign(node, {
        isOn,
        played: node.fails ? undefined : nodeAt(at + 1, after),
        skipped: nodeAt(at + 1, state),
      });
      continue;
    }
    const ways = node.fails ? [] : waysOn(graph, row, after);
    node.fails ||= !!exits && ways.length === 0;
    node.next = ways.map(({ name, state: next }) => nodeAt(name ? rowOf(exits[name.split(".")[1]].to) : at + 1, next));
  }
  const loses = (node, lost) =>
    node.skipped
      ? lost.has(node.skipped) && (!node.played || lost.has(node.played))
      : node.fails || node.next.some((each) => lost.has(each));
  const lost = grown([...nodes.values()], new Set(), loses);
  const reached = new Set([first]);
  for (const { skipped, played, isOn, next } of reached)
    for (const each of skipped ? [isOn ? played : skipped] : next) if (each) reached.add(each);
  const played = [...reached].filter(({ skipped, isOn }) => skipped && isOn);
  return {
    fails: [...reached].some(({ fails, skipped, isOn }) => fails && (!skipped || isOn)),
    needless: played.filter(({ skipped }) => !lost.has(skipped)).length,
    unplayed: beats.filter(({ cards }, at) => cards[0]?.origin && !played.some((node) => node.at === at)).length,
  };
}
