/** What a player can do. With a project and a seed, a list of these decides a whole playthrough. */
import type { Id, Table } from "../model/ids";
import type { Point } from "../model/project";

/** `at` is where to stand for it. Without that, anywhere in the right area will do. */
export type Order =
  | { type: "walk"; to: Point }
  | { type: "interact"; interaction: Id; cast: Table<Id>; at?: Point }
  /** Does what an arc is waiting for. */
  | { type: "act"; arc: Id; at?: Point }
  /** Takes the way to a beat. Where several lead there, its id or else its words tell which. */
  | { type: "choose"; arc: Id; to: Id; choice?: string; way?: Id };

/** `time` is in whole milliseconds. */
export type Input = Order & { time: number };
