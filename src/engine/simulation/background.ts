/**
 * All that lives by itself around a story: groups' ambient life, agents, and people with a daily life. A simulation is handed
 * it, and does not import it, so that a game which only wants its story told ships none of this.
 */
import { carryOver } from "../life/carry-over";
import { copiesFor, Population } from "../life/population";
import { hasLife, townOf } from "../life/town";
import { agentsIn, companyOf } from "../lod/company";
import type { Script } from "../logic/script";
import { Agents, type Field } from "./agents";
import { AmbientLife } from "./ambient";
import { Loans } from "./loans";

/** Or else why they stand still. */
function agentsFor(field: Field, script: Script, seed: number): Agents | string | undefined {
  const company = agentsIn(field.world).length > 0 ? companyOf(field.world, script) : undefined;
  return typeof company === "object" ? new Agents(field, company, seed) : company;
}

export const background = { AmbientLife, agentsFor, hasLife, townOf, copiesFor, Population, carryOver, Loans };

export type Background = typeof background;
