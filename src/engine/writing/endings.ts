/** What an audience is told when a story ends. */
import { readingMs } from "../dialogue/reading-time";
import { type Id, lookup, type Table } from "../model/ids";
import type { Ending } from "../model/play";

/** The time that the eye needs to leave the scene, and to find the words. */
const NOTICING_MS = 1500;

/** One that has no row is known by its id. */
export const endingCalled = (endings: Table<Ending>, id: Id): Ending => lookup(endings, id) ?? { label: id };

/** How long its words stay, where nobody presses anything to go on. */
export const endingMs = ({ label, text = "" }: Ending): number => NOTICING_MS + readingMs(`${label} ${text}`);
