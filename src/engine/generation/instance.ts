/** A quest template as an arc about particular people and places. */
import { Rewriter } from "../editing/rewrite";
import { printCondition } from "../logic/print";
import { authoredPart, isJunction, withoutEmptyBeats } from "../model/arcs";
import { namesIn, rolesOfTemplate, type Template } from "../model/generation";
import { type Id, lookup, type Table } from "../model/ids";
import type { Arc, Beat, Card, Project } from "../model/project";

/** Within each stretch that has no junction, puts the beats at nearer sites first, as far as the lines between cards allow. */
function nearestFirst(beats: Beat[], distanceOf: (card: Card) => number): Beat[] {
  const ordered = new Array<Beat>();
  const left = [...beats];
  const isFixed = (beat: Beat): boolean => isJunction(beat) || beat.cards.length === 0;
  const far = ({ cards }: Beat): number => Math.max(...cards.map(distanceOf));
  while (left.length > 0) {
    const end = left.findIndex(isFixed);
    const stretch = left.slice(0, end < 0 ? undefined : end);
    const waits = ({ cards }: Beat): boolean =>
      cards.some(({ after = [] }) => stretch.some((other) => other.cards.some(({ id }) => after.includes(id))));
    const [next = left[0]] = stretch.filter((beat) => !waits(beat)).sort((a, b) => far(a) - far(b));
    ordered.push(...left.splice(left.indexOf(next), 1));
  }
  return ordered;
}

interface Staging {
  cast: Table<Id>;
  /** How many areas each site is from the first. */
  steps: Table<number>;
  /** The location fact and the player, in a world that has both. */
  arrival?: { fact: Id; player: Id };
}

/** A card whose site has not been found is left out. The quest begins when the player comes to its first site. */
export function instanceOf(project: Project, arc: Arc, template: Template, { cast, steps, arrival }: Staging): Arc {
  const roles = new Set(rolesOfTemplate(template));
  const siteOf = (role: Id): Id =>
    template.sites.find((site) => site.id === role || namesIn(site).includes(role))?.id ?? "";
  const isAvailable = (card: Card): boolean =>
    Object.values(card.cast).every((name) => !roles.has(name) || lookup(cast, name));
  const available = withoutEmptyBeats(
    authoredPart(arc).beats.map((beat) => ({ ...beat, cards: beat.cards.filter(isAvailable) })),
  );
  const distanceOf = (card: Card): number =>
    Math.max(0, ...Object.values(card.cast).map((role) => lookup(steps, siteOf(role)) ?? 0));
  const plain: Arc = {
    ...arc,
    template: undefined,
    beats: template.partial ? nearestFirst(available, distanceOf) : available,
  };
  const rewriter = new Rewriter(
    project,
    ({ table, id }, role) =>
      role ?? ((table === "areas" || table === "objects") && roles.has(id) ? lookup(cast, id) : id),
  );
  const own = rewriter.row({ table: "arcs", id: "" }, plain) ?? plain;
  if (!arrival) return { ...own, trigger: own.trigger ?? "" };
  const there = printCondition({ op: "atom", fact: arrival.fact, args: [arrival.player, cast[template.sites[0].id]] });
  return {
    ...own,
    trigger: own.trigger?.trim() ? `${there} and (${own.trigger})` : there,
    assumes: [there, ...(own.assumes ?? [])],
  };
}
