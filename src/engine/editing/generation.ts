/** New biomes, history rules and quest templates, and the names of a grammar's symbols. */
import { ANY_BIOME } from "../generation/terrain";
import { capitalise } from "../logic/describe";
import { addArc } from "../model/arcs";
import { biomesOf, type Grammar, type Stage } from "../model/generation";
import { withRuleTexts } from "../model/grammar-rules";
import type { Id } from "../model/ids";
import type { Project } from "../model/project";
import { addRow, type Made, withRow } from "../model/tables";
import { builtInKind } from "./kinds";

const GROUNDS = ["#b5d67f", "#6fa862", "#ecd594", "#86c3e0", "#a09a94", "#7d9468", "#e9f0f4", "#c9b79c"];

/** A kind of area with its three symbols. At first it may lie beside any other biome. */
export function addBiome(start: Project, label: string): Made & { id: Id } {
  const others = biomesOf(start);
  const [sibling] = others.map((id) => start.kinds[id]);
  const parents = sibling ? sibling.parents : [builtInKind(start, "location", 1) ?? []].flat();
  const look = { color: GROUNDS[others.length % GROUNDS.length], icon: "map" };
  const made = addRow(start, "kinds", label, { label: capitalise(label), parents, look });
  const { id } = made;
  const grammar: Grammar = { [id]: [""], [`${id}-name`]: [`the ${label.toLowerCase()}`], ...start.grammar };
  for (const symbol of [ANY_BIOME, ...others.map((other) => `${other}-neighbour`)])
    grammar[symbol] = [...(grammar[symbol] ?? []), id];
  grammar[`${id}-neighbour`] = [...others, id];
  return { ...made, project: withRuleTexts(made.project, grammar) };
}

export const addHistoryRule = (project: Project, stage: Stage): Made =>
  addRow(project, "history", "new rule", { label: "New rule", stage });

export function addTemplate(start: Project): Made {
  const project = { ...start, arcs: { ...start.arcs } };
  const id = addArc(project, "New quest");
  const arc = { ...project.arcs[id], template: { sites: [{ id: "start" }] } };
  return { project: withRow(project, "arcs", id, arc), refs: [{ table: "arcs", id }] };
}

/** Why a symbol cannot be called that, if it cannot. */
export function faultInSymbol({ grammar = {} }: Project, name: string): string | undefined {
  if (name === "" || name === "__proto__") return "A symbol cannot be called that.";
  if (/[#.:[\]\\]/.test(name)) return "A symbol's name cannot have any of # . : [ ] \\ in it.";
  return Object.hasOwn(grammar, name) ? `There is already a symbol called "${name}".` : undefined;
}
