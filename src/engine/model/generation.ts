import type { Id, Table } from "./ids";
import type { GenerationSettings, Grammar, Pattern, Site, Template } from "./schemas/generation";

export { STAGES } from "./choices";
export type { Stage } from "./choices";
export type {
  Cause,
  Cell,
  GenerationSettings,
  Grammar,
  Hint,
  HistoryRule,
  Making,
  Pattern,
  Quest,
  Site,
  Sought,
  Template,
  Tile,
} from "./schemas/generation";

export const USUAL_GENERATION: GenerationSettings = { seed: 0, size: 48, apart: [], questChance: 0.6, firings: 300 };

/** In every pattern, the name of the area that it is tried in. */
export const HERE = "here";

export const USUAL_REACH = 3;

/** The names that a pattern brings in, in the order of their slots. */
export const namesIn = ({ roles = [], makes = [] }: Pattern): Id[] => [...roles, ...makes].map(({ id }) => id);

/** The biomes that the grammar has symbols for. */
export const biomesOf = ({ grammar = {}, kinds }: { grammar?: Grammar; kinds: Table<unknown> }): Id[] =>
  Object.keys(kinds)
    .filter((id) => Object.hasOwn(grammar, `${id}-neighbour`))
    .sort();

export const rolesOfTemplate = ({ sites }: Template): Id[] => sites.flatMap((site) => [site.id, ...namesIn(site)]);

/** A site sees the roles of the first site and of the promised ones before it, since only those are sure to be filled. */
export const sitesSeenFrom = (sites: Site[], index: number): Site[] =>
  sites.filter((other, i) => index > 0 && (i === 0 || (other.promised && (i < index || !sites[index].promised))));
