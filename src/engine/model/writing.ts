export { STATUSES } from "./choices";
export type { Status } from "./choices";
export type { Language, Line, Writing } from "./schemas/writing";
