/**
 * Agents, written down and read back. Their histories and plans are in terms of what was listed for them, so those are
 * kept only while that list is the same. Otherwise the finer facts keep their last values, and the agents plan afresh.
 */
import * as v from "valibot";
import type { Histories } from "../../detail/histories";
import type { Ladder, Move } from "../../detail/ladder";
import { Party } from "../../detail/party";
import type { Occurrence } from "../../logic/script";
import { isTally } from "../../logic/tallies";
import { flag, level, whole } from "../../model/schema-parts";
import type { Packed } from "../../planner/stepper";
import { streamOf } from "../../structures/random";
import type { Planned } from "../../world/activity";
import type { RunningWorld } from "../../world/running-world";
import { number, type SaveReader, time } from "../../world/save-reader";
import { restoreEvent, saveActivity } from "../../world/saved-activity";
import type { Intentions } from "./intentions";

export interface Deed {
  move: Move;
  level: number;
  activity: Planned;
  seen: number[];
}

export interface Agent {
  who: number;
  intentions: Intentions;
  deed?: Deed;
  /** Its next deed is at this level or higher, as it has been refined in order to make it. */
  floor: number;
  restsUntil: number;
  isIdle?: boolean;
}

interface Company {
  readonly running: RunningWorld;
  readonly ladder: Ladder;
  readonly histories: Histories;
  readonly agents: Map<number, Agent>;
  readonly counts: { made: number; computed: number };
  readonly unfinished: Set<number>;
  state: Packed;
  slice: { end: number; work: number };
}

export const eventOf = ({ operator, cast }: Move): Occurrence => ({ operator, cast, inserted: false, chosen: [] });

const digests = new WeakMap<Ladder, number>();

function digestOf(ladder: Ladder): number {
  const { task, moves, world } = ladder;
  const named = (id: string, args: number[]): string => `${id} ${args.map((arg) => world.entities[arg].id)}`;
  const digest =
    digests.get(ladder) ??
    [
      ...world.entities.map(({ id }) => id),
      ...[...task.atoms, ...task.values].map(({ predicate, args }) =>
        named(predicate.id, isTally(predicate) ? [] : args),
      ),
      ...moves.map(
        ({ operator, cast, needs, adds, deletes }) => `${named(operator.id, cast)} ${needs} ${adds} ${deletes}`,
      ),
    ].reduce(streamOf, 0);
  digests.set(ladder, digest);
  return digest;
}

export function saveAgents({ running, ladder, histories, agents, counts, unfinished, state, slice }: Company): unknown {
  const plain = (data: unknown): unknown =>
    JSON.parse(
      JSON.stringify(data, (_, value) => {
        if (value instanceof Int32Array || value instanceof Map) return [...value];
        return value?.operator ? ladder.moves.indexOf(value) : value;
      }),
    );
  const { parties, requests, jobs, isExclusive, avoided, budget } = histories;
  return {
    digest: digestOf(ladder),
    counts,
    goals: Array.from(agents.values(), ({ who, intentions }) => [who, intentions.goals.length]),
    details: plain({
      state,
      slice: { end: slice.end, work: slice.work - budget.work },
      unfinished: [...unfinished],
      isExclusive,
      avoided,
      parties: parties.map((party) => {
        const job = jobs.get(party);
        return {
          ...party,
          job: job?.version === party.version ? { raising: job.raising, steps: job.steps } : undefined,
        };
      }),
      requests: [...requests].flatMap(([party, wanted]) =>
        parties.includes(party) ? [[parties.indexOf(party), wanted]] : [],
      ),
      agents: Array.from(agents.values(), ({ intentions: { plan, planning }, deed, ...agent }) => ({
        ...agent,
        plan,
        planning,
        deed: deed && { ...deed, activity: saveActivity(running, deed.activity) },
      })),
    }),
  };
}

function detailsSchema({ ladder, running }: Company, { entity, area }: SaveReader) {
  const list = <T>(item: v.GenericSchema<unknown, T>, length: number) => v.pipe(v.array(item), v.length(length));
  const bits = v.pipe(
    list(whole(), ladder.stepper.width),
    v.transform((words): Packed => Int32Array.from(words)),
  );
  const move = v.pipe(
    whole(0, ladder.moves.length - 1),
    v.transform((index) => ladder.moves[index]),
  );
  const members = v.array(entity);
  const seen = v.array(level);
  const flips = v.pipe(
    v.array(v.strictTuple([entity, bits])),
    v.transform((rows) => new Map(rows)),
  );
  const steps = v.array(
    v.object({
      time,
      rank: number,
      level,
      moves: v.array(move),
      folded: v.optional(whole(0)),
      flips,
      given: v.optional(bits),
      seen,
    }),
  );
  const raising = v.object({
    level,
    members,
    steps,
    ahead: steps,
    now: bits,
    seen,
    frozen: bits,
    places: list(area, running.world.entities.length),
  });
  const party = v.object({
    members,
    steps,
    footprint: v.optional(v.object({ reads: bits, writes: bits })),
    seen,
    version: whole(0),
    job: v.optional(v.object({ raising, steps: whole(0) })),
  });
  const agent = v.object({
    who: entity,
    floor: level,
    restsUntil: time,
    isIdle: flag,
    plan: v.optional(v.object({ level, moves: v.array(move) })),
    planning: v.optional(v.object({ level, state: bits, reserved: bits, steps: whole(0) })),
    deed: v.optional(v.object({ move, level, seen, activity: v.unknown() })),
  });
  return v.object({
    state: bits,
    slice: v.object({ end: time, work: number }),
    unfinished: members,
    isExclusive: v.boolean(),
    avoided: whole(),
    parties: v.array(party),
    requests: v.array(v.strictTuple([whole(0), level])),
    agents: v.array(agent),
  });
}

/** Answers whether all of it could be kept. */
export function restoreAgents(company: Company, reader: SaveReader, data: unknown): boolean {
  const { running, ladder, histories, agents, counts, unfinished } = company;
  const outline = v.object({
    digest: whole(),
    counts: v.object({ made: whole(0), computed: whole(0) }),
    goals: v.array(v.strictTuple([reader.entity, whole(0)])),
    details: v.unknown(),
  });
  const { digest, goals, details, ...saved } = reader.read(outline, data, "goals");
  Object.assign(counts, saved.counts);
  for (const [who, left] of goals) {
    const own = agents.get(who)?.intentions.goals ?? [];
    own.splice(0, own.length - left);
  }
  if (digest !== digestOf(ladder)) return false;
  const { state, slice, isExclusive, avoided, ...lists } = reader.read(
    detailsSchema(company, reader),
    details,
    "goals.details",
  );
  Object.assign(company, { state, slice });
  Object.assign(histories, { isExclusive, avoided });
  for (const who of lists.unfinished) unfinished.add(who);
  const parties = lists.parties.map(({ job, members, ...fields }) => {
    const party = Object.assign(new Party(members), fields);
    for (const member of members) if (agents.has(member)) histories.byMember.set(member, party);
    if (job) histories.jobs.set(party, histories.jobFor(party, job.raising, job.steps));
    return party;
  });
  for (const [index, wanted] of lists.requests) if (parties[index]) histories.requests.set(parties[index], wanted);
  for (const { who, plan, planning, deed, ...fields } of lists.agents) {
    const agent = agents.get(who);
    if (!agent) continue;
    Object.assign(agent, fields);
    Object.assign(agent.intentions, { plan, planning });
    agent.deed = deed && {
      ...deed,
      activity: restoreEvent(running, reader, deed.activity, "goals", eventOf(deed.move)),
    };
  }
  return true;
}
