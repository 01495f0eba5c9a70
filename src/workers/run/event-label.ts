import { captionOf } from "../../engine/dialogue/said";
import { capitalise, describeEvent } from "../../engine/logic/describe";
import type { Occurrence } from "../../engine/logic/script";
import type { World } from "../../engine/logic/world";

/** For the debugger, which also names an event that has no caption. */
export const eventLabelOf = (world: World, event: Occurrence): string =>
  capitalise(captionOf(world, event) || describeEvent(world, event.operator, event.cast));
