/** How an arc's board is arranged, and what is stuck on it. None of it bears on the story. */
import * as v from "valibot";
import { LIMITS } from "../limits";
import { between, id, ids, record, table, text, whole } from "../schema-parts";

/** To the right and down. A long story is longer than any world is wide. */
const point = v.strictTuple([between(), between()]);

const stickyNote = v.object({
  text,
  /** The beat that it moves with. Without one, that is the story's start. */
  beside: v.optional(id),
  /** From that beat's top left corner. Without it, the note lies in the nearest free place. */
  offset: v.optional(point),
});
export type StickyNote = v.InferOutput<typeof stickyNote>;

const frame = v.object({ label: text, beats: ids });
export type Frame = v.InferOutput<typeof frame>;

export const arrangement = v.object({
  /** The top left corners of the panels that were placed by hand, by the ids of the panels. */
  places: v.optional(record(text, point)),
  /** How many cards stood in a row when they were placed. It is kept, so that they mean the same in any window. */
  columns: v.optional(whole(1, LIMITS.columns)),
  notes: v.optional(table(stickyNote)),
  frames: v.optional(table(frame)),
});
export type Arrangement = v.InferOutput<typeof arrangement>;
