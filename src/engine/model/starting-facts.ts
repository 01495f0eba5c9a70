import { type Id, lookup } from "./ids";
import type { Project } from "./project";

/** A change to one starting fact, with the fact written as in its subject's own list. */
export interface StartingFactEdit {
  /** An object or an area. Absent for one of the world's flags. */
  subject?: Id;
  remove: string[];
  add: string[];
}

export function editStartingFacts(project: Project, { subject, remove, add }: StartingFactEdit): void {
  const edited = (facts: string[] = []): string[] => [...facts.filter((text) => !remove.includes(text)), ...add];
  const owner =
    subject === undefined ? undefined : (lookup(project.objects, subject) ?? lookup(project.areas, subject));
  if (owner) owner.facts = edited(owner.facts);
  else project.flags = edited(project.flags);
}
