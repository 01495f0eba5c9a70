export { FEATURES, GAITS, GESTURES, MOTIONS } from "./choices";
export type { Features, Gait, Gesture, Motion } from "./choices";
export type { Look } from "./schemas/look";
