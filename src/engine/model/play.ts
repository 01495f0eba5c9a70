import { type Id, lookup, type Table } from "./ids";
import type { PlaySettings, Response } from "./schemas/play";

export type { Ending, Exit, PlaySettings, Response } from "./schemas/play";

export const covers = (
  response: Response,
  interaction: Id | undefined,
  beat: Id | undefined,
  cast: Table<Id>,
): boolean =>
  response.interaction === interaction &&
  (response.at?.includes(beat ?? "") ?? true) &&
  Object.entries(response.cast ?? {}).every(([role, id]) => lookup(cast, role) === id);

export const USUAL_PLAY: PlaySettings = { patience: 20, repeats: 3, refusal: "Not now!" };
