import { checkedProject, jsonIn, projectFrom } from "./check-project";
import type { Json } from "./migrate";
import { FORMAT, type Project } from "./project";
import { projectSchema } from "./schema";
import { type Pack, refAt, rowAt } from "./tables";

/** Migrates and checks what has been parsed. */
export const projectIn = (json: Json): Project => checkedProject(json, projectSchema);

export const readProject = (text: string): Project => projectFrom(text, projectSchema);

/** Reads the text of a project or a pack, or throws an InputError that gives the place and the cause. */
export function readDocument(text: string): { project: Project } | { pack: Pack } {
  const json = jsonIn(text);
  const project = projectIn(json);
  if (json.format === FORMAT) return { project };
  const keys: unknown[] = Array.isArray(json.chosen) ? json.chosen : [];
  const chosen = keys.flatMap((key) => refAt(String(key)) ?? []).filter((ref) => rowAt(project, ref));
  return { pack: { contents: project, chosen } };
}
