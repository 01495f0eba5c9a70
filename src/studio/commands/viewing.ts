/** Edits of the observers, the occluders, their settings, and those of daily life. */
import type { Viewing } from "../../engine/detail/observability";
import { wholeDegrees } from "../../engine/editing/arrange";
import { withPopulation } from "../../engine/editing/population";
import type { LifeSettings } from "../../engine/model/life";
import type { Point } from "../../engine/model/project";
import type { DetailSettings } from "../../engine/model/viewing";
import { following, spaceOf } from "../document/derived";
import { useDocument } from "../document/document";
import { revise } from "../document/edits";
import { documentViewing } from "../run/playback";

const viewingIn = following(["observers", "occluders", "markers", "detail", "areas", "passages"], (project) =>
  documentViewing(project),
);

export const useViewing = (): Required<Viewing> => useDocument(({ project }) => viewingIn(project));

const tenths = ([x, z]: Point): Point => [Math.round(x * 10) / 10, Math.round(z * 10) / 10];

export function placeViewing(label: string, { observers, occluders, markers }: Partial<Viewing>): void {
  revise(label, (project) => ({
    ...project,
    ...(observers && {
      observers: observers.map((each) => ({
        ...each,
        position: tenths(each.position),
        heading: wholeDegrees(each.heading),
      })),
    }),
    ...(occluders && { occluders: occluders.map((each) => ({ ...each, position: tenths(each.position) })) }),
    ...(markers && { markers: markers.map((each) => ({ ...each, position: tenths(each.position) })) }),
  }));
}

export const tune = (fields: Partial<DetailSettings>): void =>
  revise("Level of detail", (project) => ({ ...project, detail: { ...project.detail, ...fields } }));

/** `built` is how many people the world has before it is repeated. */
export const setPopulation = (population: number | undefined, built: number): void =>
  revise("Daily life", (project) => withPopulation(project, spaceOf(project), built, population));

export const setLife = (fields: Partial<Omit<LifeSettings, "population">>): void =>
  revise("Daily life", (project) => ({ ...project, life: { ...project.life, ...fields } }));
