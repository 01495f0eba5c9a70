/** What the preview needs to know of its frames. */
import { isEqual } from "../../engine/model/equal";
import type { Frame } from "../../engine/simulation/frame";
import type { Schedule } from "../../engine/simulation/schedule";
import { endingCalled, endingMs } from "../../engine/writing/endings";
import { performedProject } from "../document/derived";

/** The time that it takes to read the story's ending, if it has one. */
export const closingMs = (schedule: Schedule | undefined): number =>
  schedule?.ending === undefined ? 0 : endingMs(endingCalled(performedProject().endings, schedule.ending));

export const isSameFrame = ({ poses, ...rest }: Frame, { poses: others, ...otherRest }: Frame): boolean =>
  isEqual(rest, otherRest) && poses.length === others.length && poses.every((value, i) => value === others[i]);

/** Before it is played, a story's first events have not begun. Only the director looks ahead to them. */
export const beforePlay = (frame: Frame): Frame => ({ ...frame, status: "running", running: [], speech: [] });
