/** The part of the public API that a game imports only if it wants it. */
import type { Background } from "./api.js";
import { handleForBackground } from "./runtime/backgrounds";
import { background as all } from "./simulation/background";

/** Give this to `startGame`, and the world lives around the story: crowds, agents with goals, and people's daily lives. */
export const background: Background = handleForBackground(all);
