/** The tree that is acted for an event: its own or a default, with the walks and the waiting that it leaves unsaid. */
import type { Literal } from "../logic/formula";
import { STAGED_LEVEL } from "../logic/routine";
import type { Occurrence } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Gesture } from "../model/look";
import { appearancesIn } from "../world/appearances";
import type { ActivityTree, Leaf } from "../world/breakdown";
import type { Journey, Transfer } from "../world/event-plan";

type Direction<Each = Leaf> = Each extends Leaf ? Omit<Each, "level"> : never;

/** What of an event's plan its tree depends on. One that changes nothing has only its event. */
export interface Situation {
  event: Pick<Occurrence, "operator" | "cast">;
  before?: State;
  outcome?: Literal[];
  journeys?: Journey[];
  transfers?: Transfer[];
}

export const step = (direction: Direction): ActivityTree => ({
  type: "leaf",
  leaf: { ...direction, level: STAGED_LEVEL },
});
export const inTurn = (children: ActivityTree[]): ActivityTree => ({ type: "sequence", children });
export const together = (children: ActivityTree[]): ActivityTree => ({ type: "parallel", until: "all", children });

/** With no tree, the characters meet, and act out whatever its effects suggest. One who fails tries, and then casts about. */
function defaultTree(
  world: World,
  { event: { operator, cast }, before, outcome = [], journeys = [], transfers = [] }: Situation,
): ActivityTree {
  const { entities } = world;
  const who = cast.find((_, role) => operator.roles[role].acts) ?? cast.find((entity) => entities[entity].character);
  if (who === undefined || journeys.some((journey) => journey.who === who)) return inTurn([]);
  const others = [...new Set(cast)].filter((entity) => entity !== who && entities[entity].object);
  const appearances = before && appearancesIn(world, before);
  const partners = others.filter((entity) => entities[entity].character);
  const upright = partners.filter((entity) => !appearances?.get(entity)?.posture);
  const gesture = (by: number, name: Gesture): ActivityTree =>
    step({ type: "gesture", who: by, gesture: name, ms: Math.min(operator.ms, 1300) });
  const goTo = (to: number): ActivityTree => step({ type: "go-to", who, to });

  const felled = outcome.find(
    ({ predicate, args, value }) => value && predicate.fact.shows === "lie" && cast.includes(args[0]),
  );
  const [victim] = felled?.args ?? [];
  const meeting =
    upright.length > 0 ? [step({ type: "meet", all: [who, ...upright] })] : partners.slice(0, 1).map(goTo);
  const [{ item, from, to } = {}] = transfers;
  const thing = others.find((entity) => !partners.includes(entity));
  if (operator.fails) {
    const approach = meeting.length > 0 || thing === undefined ? meeting : [goTo(thing)];
    return inTurn([...approach, gesture(who, "reach"), gesture(who, "look-around")]);
  }
  if (victim !== undefined)
    return inTurn([...meeting, ...(victim === who ? [] : [gesture(who, "strike")]), gesture(victim, "fall")]);
  if (from !== undefined && to !== undefined) {
    const isHanded = from === who || upright.includes(from);
    return inTurn([
      ...meeting,
      isHanded ? together([gesture(from, "give"), gesture(to, "take")]) : gesture(to, "crouch"),
    ]);
  }
  if (item !== undefined)
    return inTurn([...(from === undefined ? [goTo(item)] : []), gesture(from ?? to ?? who, "crouch")]);
  const talk = [who, ...upright.slice(0, 1)].map((each) => gesture(each, "talk"));
  if (thing === undefined || upright.length > 0) return inTurn([...meeting, ...talk]);
  return inTurn([goTo(thing), gesture(who, "reach")]);
}

export function treeOfEvent(world: World, situation: Situation): ActivityTree {
  const walks = (situation.journeys ?? []).map((journey) => step({ type: "travel", journey }));
  return inTurn([situation.event.operator.routine ?? defaultTree(world, situation), together(walks)]);
}
