/** One person, in words: what drives them, what they are in the middle of, and what they have done. */
import type { Tree } from "../behavior/tree";
import { shareOf } from "../model/facts";
import type { Id } from "../model/ids";
import { lineAt, linesOf } from "./diary";
import { cellIn } from "./layout";
import type { Deed, Intent, Offer } from "./offer";
import { type Aim, elapsedIn, type Person, type Task } from "./person";
import type { Population } from "./population";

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
    phase: Task["phase"];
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
  keeper?: "story" | "nobody" | { label: string };
  /** Their numbers. A drive has how full it is, and where its desires set in, from 0 to 1. */
  counters: { id: Id; label: string; share?: number; thresholds: number[] }[];
  /** The one that they act on comes first. */
  aims: { branch: Branch; genius?: string; until?: number; isAside: boolean }[];
  day: { start: number; end?: number; intention?: Id; label: string; owner?: string }[];
}

function deedsOf(tree: Tree<Deed, unknown>): Deed[] {
  if (tree.type === "leaf") return [tree.leaf];
  return tree.type === "loop" ? deedsOf(tree.child) : "children" in tree ? tree.children.flatMap(deedsOf) : [];
}

const isIntent = (part: Intent | Offer): part is Intent => "offers" in part;

/** What an affordance breaks down into: intentions, and affordances that it names outright. */
export function partsOf({ tree }: Offer): (Intent | Offer)[] {
  const deeds = tree ? deedsOf(tree) : [];
  return [
    ...new Set(
      deeds.flatMap((deed): (Intent | Offer)[] =>
        deed.type === "achieve" ? [deed.intent] : deed.type === "call" ? [deed.offer] : [],
      ),
    ),
  ];
}

function branchOf(life: Population, person: Person, part: Intent | Offer, tasks: Task[]): Branch {
  const { entities } = life.town.world;
  const branch: Branch = { id: part.id, label: isIntent(part) ? part.label : part.affordance.label, options: [] };
  const task = tasks.at(0);
  if (!task || (task.offer !== part && task.offer.intent !== part)) return branch;
  const wayOf = ({ offer, cast }: Pick<Task, "offer" | "cast">): Way => ({
    id: offer.id,
    label: offer.affordance.label,
    with: offer.roles.flatMap((_, slot) => (cast[slot] === person.entity ? [] : entities[cast[slot]].label)),
  });
  const { offer, options, choice, phase } = task;
  branch.taken = {
    ...wayOf(task),
    phase,
    share: offer.ms > 0 ? Math.min(1, elapsedIn(task, life.calendar.time) / offer.ms) : 0,
    opensAt: offer.tree && offer.opensAt,
    parts: partsOf(offer).map((each) => branchOf(life, person, each, tasks.slice(1))),
  };
  branch.options = (isIntent(part) ? options : []).map((option, i) => ({
    ...wayOf(option),
    score: option.score,
    fate: i < choice ? "failed" : i === choice ? "taken" : "spare",
  }));
  return branch;
}

export function portraitOf(life: Population, person: Person): Portrait {
  const { world, layout, offers, urgesOf } = life.town;
  const { home, entity, keeper } = person;
  const whereabouts: string[] = [];
  const here = home.whereIs(entity);
  for (
    let area = here < 0 ? here : layout.membrane.pointOf(home.levels, here);
    area >= 0;
    area = world.space.places[area].parent
  )
    whereabouts.unshift(world.entities[area].label);
  const aimOf = ({ urge, genius, until, tasks, absence }: Aim): Portrait["aims"][number] => ({
    branch: branchOf(life, person, urge.intent, tasks),
    genius: genius < 0 ? undefined : world.entities[genius].label,
    until: until < Infinity ? until : undefined,
    isAside: absence !== undefined,
  });
  const counters = [...layout.columns.values()].flatMap((column) => {
    const { id, fact, range, domains } = column.predicate;
    const urges = urgesOf[entity].filter(({ drive }) => drive?.column === column);
    if (domains.length !== 1 || cellIn(column, [entity]) < 0 || fact.fixed) return [];
    const value = home.amountAt(column, cellIn(column, [entity]));
    const label = fact.sentence.replace(/\{([^}]*)\}/g, (_, name) =>
      name === "amount" ? String(Math.round(value * 10) / 10) : world.entities[entity].label,
    );
    const isDrive = column.rate !== 0 || urges.length > 0;
    return {
      id,
      label,
      share: isDrive ? shareOf(range, value) : undefined,
      thresholds: urges.map(({ desire }) => shareOf(range, desire.above ?? 0)),
    };
  });
  return {
    level: home.levelAt(entity),
    whereabouts,
    keeper: typeof keeper === "object" ? { label: world.entities[keeper.entity].label } : keeper,
    counters,
    aims: person.aims.toReversed().map(aimOf),
    day: linesOf(person).flatMap((line) => {
      const { start, end, offer, owner } = lineAt(person, line);
      if (offer < 0) return [];
      const { intent, affordance } = offers.all[offer];
      const named = owner < 0 || owner === entity ? undefined : world.entities[owner].label;
      return { start, end, intention: intent?.id, label: affordance.label, owner: named };
    }),
  };
}
