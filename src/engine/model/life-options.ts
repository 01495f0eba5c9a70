import { lifeOf, type LifeSettings } from "./life";
import { type Project, USUAL_LIGHTING } from "./project";

export interface LifeOptions extends LifeSettings {
  /** The time of day at which it begins. */
  hour: number;
}

type Source = Pick<Project, "life" | "lighting">;

export const lifeOptionsOf = (project: Source): LifeOptions => ({
  ...lifeOf(project),
  hour: project.lighting?.hour ?? USUAL_LIGHTING.hour,
});

/** The world as it was built, without the copies that its population takes. */
export const oneTown = (project: Source): LifeOptions => ({ ...lifeOptionsOf(project), population: undefined });
