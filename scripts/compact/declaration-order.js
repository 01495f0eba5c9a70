// Puts the top-level declarations that have the most text in common near one another, since gzip looks back only 32 kB.
import { inWorkingOrder, statementsOf } from "./statements.js";

const WINDOW = 32_000;
const PHRASE_LENGTH = 7;
/** A phrase that is in more declarations than this is always within reach. */
const MOST_SHARERS = 60;
/** How many of the texts that are most like one have a say in where it goes. */
const MOST_FRIENDS = 60;
const ROUNDS = 3;

/** For each pair of texts, how many phrases they share. One that others have too counts for less. */
function likenessOf(texts) {
  const sharers = new Map();
  texts.forEach((text, i) => {
    for (let at = 0; at + PHRASE_LENGTH <= text.length; at++) {
      const phrase = text.slice(at, at + PHRASE_LENGTH);
      sharers.set(phrase, (sharers.get(phrase) ?? new Set()).add(i));
    }
  });
  const likeness = texts.map(() => new Float64Array(texts.length));
  for (const group of sharers.values()) {
    if (group.size > MOST_SHARERS) continue;
    for (const a of group) for (const b of group) if (a !== b) likeness[a][b] += 1 / (group.size - 1);
  }
  return likeness;
}

/** What a shared phrase is worth at a distance: a little more when it is near, and soon nothing beyond the window. */
const worthAt = (distance) => Math.max(0, Math.min(1 - distance / (3 * WINDOW), 1.8 - (1.5 * distance) / WINDOW));

/** Joins the two runs of texts that are most alike for their size, until there is one. */
function clustered(lengths, likeness) {
  const between = likeness.map((row) => row.slice());
  const runs = lengths.map((length, id) => ({ id, length, members: [id] }));
  while (runs.length > 1) {
    let best = { score: -1 };
    for (let i = 0; i < runs.length; i++)
      for (let j = 0; j < i; j++) {
        const score = between[runs[i].id][runs[j].id] / (runs[i].length * runs[j].length);
        if (score > best.score) best = { score, first: runs[j], second: runs[i] };
      }
    const { first, second } = best;
    first.members = joined(first.members, second.members, lengths, likeness);
    first.length += second.length;
    runs.splice(runs.indexOf(second), 1);
    for (const { id } of runs) between[id][first.id] = between[first.id][id] += between[second.id][id];
  }
  return runs[0].members;
}

/** What the shared phrases of some texts are worth, in that order. */
function worthOf(order, lengths, likeness) {
  let worth = 0;
  for (let i = 0; i < order.length; i++) {
    let distance = lengths[order[i]] / 2;
    for (let j = i + 1; j < order.length && distance < 2 * WINDOW; distance += lengths[order[j++]])
      worth += likeness[order[i]][order[j]] * worthAt(distance + lengths[order[j]] / 2);
  }
  return worth;
}

/** Two runs end to end, each facing whichever way is best. */
function joined(first, second, lengths, likeness) {
  const orders = [first, first.toReversed()].flatMap((run) => [run.concat(second), run.concat(second.toReversed())]);
  const worths = orders.map((order) => worthOf(order, lengths, likeness));
  return orders[worths.indexOf(Math.max(...worths))];
}

/** Moves each text to where it is worth the most. It slides along the row, and each step changes only two texts' distances. */
function improve(order, lengths, likeness) {
  const friends = likeness.map((row) =>
    [...row.keys()]
      .filter((i) => row[i] > 0)
      .sort((a, b) => row[b] - row[a])
      .slice(0, MOST_FRIENDS),
  );
  const middles = new Float64Array(lengths.length);
  const worthOfOne = (i) => {
    let worth = 0;
    for (const friend of friends[i]) worth += likeness[i][friend] * worthAt(Math.abs(middles[i] - middles[friend]));
    return worth;
  };
  for (let round = 0; round < ROUNDS; round++)
    for (const moved of [...order]) {
      order.splice(order.indexOf(moved), 1);
      let end = 0;
      for (const i of [moved, ...order]) {
        middles[i] = end + lengths[i] / 2;
        end += lengths[i];
      }
      let gain = 0;
      let best = { gain, place: 0 };
      order.forEach((passed, place) => {
        gain -= worthOfOne(moved) + worthOfOne(passed);
        middles[moved] += lengths[passed];
        middles[passed] -= lengths[moved];
        gain += worthOfOne(moved) + worthOfOne(passed);
        if (gain > best.gain) best = { gain, place: place + 1 };
      });
      order.splice(best.place, 0, moved);
    }
}

export function reordered(code) {
  const statements = statementsOf(code);
  const texts = statements.map(({ text }) => text);
  const lengths = texts.map(({ length }) => length);
  const likeness = likenessOf(texts);
  const order = clustered(lengths, likeness);
  improve(order, lengths, likeness);
  return inWorkingOrder(order.map((i) => statements[i]))
    .map(({ text }) => text)
    .join("");
}
