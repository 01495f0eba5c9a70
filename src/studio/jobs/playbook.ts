import { type Playbook, playbookOf } from "../../engine/interaction/playbook";
import { PLAY_PARTS } from "../../engine/logic/world";
import type { Project } from "../../engine/model/project";
import { following, worldOf } from "../document/derived";
import { useDocument } from "../document/document";

/** It is the same object for as long as nothing that play reads has changed. */
export const playbookFor: (project: Project) => Playbook = following(PLAY_PARTS, (project) =>
  playbookOf(project, worldOf(project)),
);

export const usePlaybook = (): Playbook => useDocument(({ project }) => playbookFor(project));
