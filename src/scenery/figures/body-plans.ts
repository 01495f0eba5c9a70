import { lookup } from "../../engine/model/ids";
import type { FullLook } from "../looks";
import { ANIMAL, BEAR, DRAGON, GHOST, ROBOT } from "./creatures";
import { PERSON } from "./person";
import type { BodyPlan } from "./skeleton";

/** The shapes that have joints. */
export const BODY_PLANS: Record<string, BodyPlan> = {
  person: PERSON,
  animal: ANIMAL,
  bear: BEAR,
  dragon: DRAGON,
  robot: ROBOT,
  ghost: GHOST,
};

export const bodyPlanOf = ({ shape, model }: FullLook): BodyPlan | undefined =>
  model === undefined ? lookup(BODY_PLANS, shape) : undefined;
