import { worldOfImport } from "./compile-import";
import type { Source } from "./expressions";
import { giveWants, rankWants } from "./give-wants";
import { layOut } from "./lay-out";
import { checkOverlap } from "./overlap";
import type { Imported } from "./read-pddl";
import { findDefinitions } from "./sections";
import { readStack } from "./stack";

/** An ordinary project, with a scene to play it in. Several domains become levels of detail. */
export function importPddl(sources: Source[]): Imported {
  const { domains, problem } = findDefinitions(sources);
  const imported = readStack(domains, problem);
  layOut(imported.project);
  giveWants(imported);
  const world = worldOfImport(imported, sources);
  rankWants(imported, world);
  checkOverlap(imported, world);
  return imported;
}
