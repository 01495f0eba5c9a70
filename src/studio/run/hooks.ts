/** What many panels ask of the run. */
import { useRun } from "./run";

export const useIsGame = (): boolean => useRun(({ subject }) => subject?.told.type === "game");

/** It is a game in which somebody is the player. */
export const useIsPlayed = (): boolean => useRun(({ loaded }) => loaded?.player !== undefined);

/** It has several copies of the world. */
export const useIsRepeated = (): boolean => useRun(({ loaded }) => (loaded?.copies ?? 1) > 1);
