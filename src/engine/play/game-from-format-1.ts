/** The step from a saved game of format 1, which had the story and the player, and wrote its facts as effects. */
import { tryParsing } from "../logic/parse";
import { startingFactOf } from "../logic/start";
import { TALLY } from "../logic/tallies";
import { fieldsOf, inList, type Json, withFields } from "../model/migrate";

function factsOf(texts: unknown = [], tallies?: unknown): unknown {
  const facts = inList((text) => {
    // A number that was the player's doing was written as "at least" so much.
    const found =
      typeof text === "string" ? startingFactOf(tryParsing(String(text).replace(/ >= (?=-?\d+$)/, " = "))) : undefined;
    return found ? [found.fact, found.args, found.value] : typeof text === "string" ? [text, [], true] : text;
  })(texts);
  const counts = Object.entries(fieldsOf(tallies)).map(([key, count]) => [TALLY, [key], count]);
  return Array.isArray(facts) ? [...facts, ...counts] : facts;
}

function eventOf(event: unknown): unknown {
  const { underWay, ...rest } = fieldsOf(event);
  const { start, end, facts, tallies } = fieldsOf(underWay);
  return underWay ? { ...rest, progress: { plan: { start, end, before: factsOf(facts, tallies) } } } : event;
}

/** The player sets out again from where they had got to, and a deed that they had begun is judged afresh. */
function playerOf(player: unknown, time: unknown): unknown {
  const { errand, position } = fieldsOf(player);
  const { leg, doing, ...rest } = fieldsOf(errand);
  return (
    player && {
      position,
      errand: errand && { ...rest, leg: Number(fieldsOf(leg).end) > Number(time) ? leg : undefined },
    }
  );
}

export function gameFromFormat1({ facts, tallies, doings, bodies, mischief, threads, player, ...rest }: Json): Json {
  const queue = inList((beat) => withFields(beat, { events: inList(eventOf) }));
  const standing = Object.entries(fieldsOf(bodies));
  const state = {
    facts: factsOf(facts, tallies),
    bodies: standing.map(([, pose], i) => [
      i,
      Array.isArray(pose) ? { position: pose.slice(0, 2), heading: pose[2] } : pose,
    ]),
    luck: [],
    timers: [],
    counts: { begun: 0, announced: 0 },
  };
  return {
    ...rest,
    names: standing.map(([id]) => id),
    world: { calendar: [], copies: [{ state, controllers: {} }] },
    doings: factsOf(doings),
    repairCounts: mischief,
    threads: inList((thread) => withFields(thread, { queue }))(threads),
    player: playerOf(player, rest.time),
  };
}
