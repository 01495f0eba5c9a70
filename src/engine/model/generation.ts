/** The parts of a project from which worlds and quests are generated, and the record of what has been. */
import type { Id, Table } from "./ids";

/** Tracery's symbols, each with its rules. A symbol's name is any text, and not an id. */
export type Grammar = Record<string, string[]>;

/** Columns east and rows south. */
export type Cell = [column: number, row: number];

export interface GenerationSettings {
  seed: number;
  /** The side of a generated area, in metres. */
  size: number;
  /** Pairs of kinds that are never neighbours. */
  apart: [Id, Id][];
  /** How likely an area is to begin a quest, where one fits. */
  questChance: number;
  /** How many times rules may fire in one area before they count as runaway. */
  firings: number;
  /** Story first: the template that the first area has to fit. */
  first?: Id;
}

export const USUAL_GENERATION: GenerationSettings = { seed: 0, size: 48, apart: [], questChance: 0.6, firings: 300 };

/** In every pattern, the name of the area that it is tried in. */
export const HERE = "here";

/** A role that is filled from what is in the area, or with `within`, up to that many areas away. */
export interface Sought {
  id: Id;
  kind?: Id;
  within?: number;
}

/** A role that is filled by something new. It is an area if its kind has a plot. */
export interface Making {
  id: Id;
  kind: Id;
  /** Text for the grammar, with `{role}` for a name. */
  label?: string;
  /** The role of the area that it is put in, if not the whole area. */
  in?: Id;
  /** How many are made. The role is the first. */
  count?: number;
  /** They stand round the outside of that area. */
  around?: boolean;
}

/** What history rules and the sites of quests share. Effects only ever add facts. */
export interface Pattern {
  roles?: Sought[];
  needs?: string[];
  makes?: Making[];
  effects?: string[];
  /** The answer to "why?", as text for the grammar with `{role}` for a name. */
  reason?: string;
}

/** History runs before an area's quest, aftermath after it and backwards from its needs, and backstory when asked for. */
export const STAGES = ["history", "aftermath", "backstory"] as const;
export type Stage = (typeof STAGES)[number];

export interface Hint {
  who: Id;
  text: string;
}

export interface HistoryRule extends Pattern {
  label: string;
  stage: Stage;
  /** For each cast that fits. 1 by default. */
  chance?: number;
  /** What one of its roles then has to say. */
  hint?: Hint;
  /** For a backstory: the fact that it accounts for. Its effects are in the past, and no part of the world. */
  explains?: string;
}

/**
 * An area in which part of a quest happens. Its id is the role of that area. The first is where the quest begins. A later
 * one is taken up by the first area entered in which its needs hold, or else is `promised`: set aside under the fog.
 */
export interface Site extends Pattern {
  id: Id;
  kind?: Id;
  /** Areas from the first site. 3 by default. */
  within?: number;
  promised?: boolean;
}

export const USUAL_REACH = 3;

/** Makes an arc a quest template, whose cards are cast with the roles of its sites. */
export interface Template {
  sites: Site[];
  /** Of each quest, as text for the grammar with `{role}` for a name. */
  title?: string;
  /** Only the lines between cards order them. Otherwise those at nearer sites come first. */
  partial?: boolean;
}

/** Makes an arc a plot thread. A role of a site that has not been found yet is missing from the cast. */
export interface Quest {
  template: Id;
  cast: Table<Id>;
}

/** Makes an area one of the generated map's. */
export interface Tile {
  at: Cell;
  /** Its place on the route, from 1. Without one it is undefined, and has only a biome and what was promised. */
  entered?: number;
  /** How often it has been rerolled. */
  roll?: number;
  locked?: boolean;
}

/** Why some things exist and some facts hold. A statement is a starting fact with its subject, or `thing is kind`. */
export interface Cause {
  /** The reason, in words. */
  label: string;
  area: Id;
  gives: string[];
  because?: string[];
  /** The rule that fired and with whom, or the quest that called for it. With neither, it is the terrain. */
  rule?: Id;
  cast?: Id[];
  quest?: Id;
  hint?: Hint;
  /** For a backstory: the statement that it accounts for. What it gives is in the past. */
  explains?: string;
}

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
