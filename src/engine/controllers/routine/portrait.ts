/** One person, in words: what drives them, what they are in the middle of, and what they have done. */
import type { Tree } from "../../behavior/tree";
import { type Predicate, valueOf } from "../../logic/formula";
import { allowedBy } from "../../logic/intervals";
import { shareOf } from "../../model/gauges";
import type { Id } from "../../model/ids";
import type { Activity, ControllerName, Option } from "../../world/activity";
import type { Intent, Leaf, Offer } from "../../world/breakdown";
import { rateOf } from "../../world/world-state";
import { lineAt, linesOf } from "./diary";
import type { Aim, Person } from "./person";
import type { Population } from "./population";
import { restsUntil } from "./urges";

export interface Way {
  id: Id;
  label: string;
  /** All that it names but the person. */
  with: string[];
}

/** An intention. While it is being pursued, it has the way that was taken and those that were weighed. */
export interface Branch {
  id: Id;
  label: string;
  taken?: Way & {
    phase: Activity["phase"];
    share: number;
    /** The level from which its breakdown runs, if it has one. */
    opensAt?: number;
    parts: Branch[];
  };
  options: (Way & { score: number; fate: "failed" | "taken" | "spare" })[];
}

export interface Portrait {
  level: number;
  /** From the outermost area that exists to the innermost. */
  whereabouts: string[];
  /** Why they do not act for themselves. */
  keeper?: ControllerName | "nobody" | { label: string };
  /** Their numbers. A drive has how full it is, and where its desires set in, from 0 to 1. */
  counters: { id: Id; label: string; share?: number; thresholds: number[] }[];
  /** The one that they act on comes first. */
  aims: { branch: Branch; genius?: string; until?: number; isAside: boolean }[];
  /** The intentions that they will not take up before some time. */
  putOff: { label: string; until: number }[];
  day: { start: number; end?: number; intention?: Id; label: string; owner?: string }[];
}

function leavesOf(tree: Tree<Leaf, unknown>): Leaf[] {
  if (tree.type === "leaf") return [tree.leaf];
  return tree.type === "loop" ? leavesOf(tree.child) : "children" in tree ? tree.children.flatMap(leavesOf) : [];
}

const isIntent = (part: Intent | Offer): part is Intent => "offers" in part;

/** What an affordance breaks down into: intentions, and affordances that it names outright. */
export function partsOf({ tree }: Offer): (Intent | Offer)[] {
  const leaves = tree ? leavesOf(tree) : [];
  return [
    ...new Set(
      leaves.flatMap((leaf): (Intent | Offer)[] =>
        leaf.type === "achieve" ? [leaf.intent] : leaf.type === "call" ? [leaf.offer] : [],
      ),
    ),
  ];
}

function branchOf(person: Person, part: Intent | Offer, activity: Activity | undefined): Branch {
  const { world, time } = person.home.running;
  const branch: Branch = { id: part.id, label: isIntent(part) ? part.label : part.event.label, options: [] };
  if (!activity?.choice) return branch;
  const { options, taken } = activity.choice;
  const { offer } = options[taken];
  if (offer !== part && offer.intent !== part) return branch;
  const wayOf = (option: Option): Way => ({
    id: option.offer.id,
    label: option.offer.event.label,
    with: option.cast.flatMap((entity) => (entity === person.entity ? [] : world.entities[entity].label)),
  });
  branch.taken = {
    ...wayOf(options[taken]),
    phase: activity.phase,
    share: offer.ms > 0 ? Math.min(1, activity.elapsedAt(time) / offer.ms) : 0,
    opensAt: offer.tree && offer.opensAt,
    parts: partsOf(offer).map((each) => branchOf(person, each, activity.inner)),
  };
  branch.options = (isIntent(part) ? options : []).map((option, i) => ({
    ...wayOf(option),
    score: option.score,
    fate: i < taken ? "failed" : i === taken ? "taken" : "spare",
  }));
  return branch;
}

/** What a number will be once the share that is done of someone's present activities has been committed. */
function upToDate({ home, entity, aims }: Person, predicate: Predicate): number {
  const { state, time } = home.running;
  let value = Number(state.read(predicate, [entity]));
  for (const activity of aims.map((aim) => aim.activity.innermost).filter(({ phase }) => phase === "atomic")) {
    const share = Math.min(1, activity.elapsedAt(time) / (activity.operator.ms || 1));
    for (const [k, sum] of activity.breakdown.sums.entries()) {
      const owed = sum.total * share - activity.paid[k];
      if (sum.predicate === predicate && valueOf(sum.args[0], activity.cast) === entity && owed * sum.total > 0)
        value += owed;
    }
  }
  const [least, most] = allowedBy(predicate.range);
  return Math.max(least, Math.min(most, value));
}

export function portraitOf(life: Population, person: Person): Portrait {
  const { world, numbers, offers, urgesOf } = life.town;
  const { entity, keeper } = person;
  const { running } = person.home;
  const whereabouts: string[] = [];
  const here = running.bodies.areaOf(entity);
  for (
    let area = here < 0 ? here : running.membrane.pointOf(running.levels, here);
    area >= 0;
    area = world.space.places[area].parent
  )
    whereabouts.unshift(world.entities[area].label);
  const aimOf = ({ urge, genius, until, activity }: Aim): Portrait["aims"][number] => ({
    branch: branchOf(person, urge.intent, activity),
    genius: genius < 0 ? undefined : world.entities[genius].label,
    until: until < Infinity ? until : undefined,
    isAside: activity.pause !== undefined,
  });
  const counters = numbers.flatMap((number) => {
    const { id, fact, range, domains } = number;
    const urges = urgesOf[entity].filter(({ drive }) => drive === number);
    if (!range || domains.length !== 1 || !domains[0].has.has(entity) || fact.fixed) return [];
    const value = upToDate(person, number);
    const label = fact.sentence.replace(/\{([^}]*)\}/g, (_, name) =>
      name === "amount" ? String(Math.round(value * 10) / 10) : world.entities[entity].label,
    );
    const isDrive = rateOf(number) !== 0 || urges.length > 0;
    return {
      id,
      label,
      share: isDrive ? shareOf(range, value) : undefined,
      thresholds: urges.map(({ desire }) => shareOf(range, desire.above ?? 0)),
    };
  });
  return {
    level: running.levelAt(entity),
    whereabouts,
    keeper: typeof keeper === "object" ? { label: world.entities[keeper.entity].label } : keeper,
    counters,
    aims: person.aims.toReversed().map(aimOf),
    putOff: urgesOf[entity]
      .map((urge) => ({ label: urge.intent.label, until: restsUntil(person, life.town, urge) }))
      .filter(({ until }) => until > running.time),
    day: linesOf(person).flatMap((line) => {
      const { start, end, offer, owner } = lineAt(person, line);
      if (offer < 0) return [];
      const { intent, event } = offers.all[offer];
      const named = owner < 0 || owner === entity ? undefined : world.entities[owner].label;
      return { start, end, intention: intent?.id, label: event.label, owner: named };
    }),
  };
}
