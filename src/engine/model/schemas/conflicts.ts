/** The questions that a merge could not answer. They stay in the project until someone settles them. */
import * as v from "valibot";
import { flag, id, text } from "../schema-parts";

const about = v.object({
  /** The key of the record that it is about. */
  record: text,
});

/** Until it is settled, the project has our side of it, and has whatever only one side deleted. */
export const conflict = v.variant("type", [
  v.object({
    ...about.entries,
    type: v.literal("changed"),
    /** Without one, it is the whole record. */
    field: v.optional(text),
    /** Without it, they have taken the field out. */
    theirs: v.optional(v.unknown()),
  }),
  v.object({
    ...about.entries,
    type: v.literal("deleted"),
    by: v.picklist(["ours", "theirs"]),
    /** The list that it is in was deleted with it. */
    withList: flag,
  }),
  v.object({
    ...about.entries,
    type: v.literal("moved"),
    /** What it follows on their side, unless it is first. For a card without `beat`, that is the beat before its own. */
    after: v.optional(text),
    beat: v.optional(id),
  }),
]);
export type Conflict = v.InferOutput<typeof conflict>;
export type ConflictOf<Type> = Extract<Conflict, { type: Type }>;
