/** The types of the public API. This file imports nothing, so that it is all that a game's compiler has to read. */

/** Metres east and south. */
export type Point = [x: number, z: number];

/** Bad input: a project, a saved game or an argument. */
export interface InputError extends Error {
  /** Where the fault is, such as `line 3, column 9` or `arcs.heist.beats[2]`. It may be empty. */
  readonly place: string;
  readonly reason: string;
}

/** A story and its world, as `loadProject` gives it. It never changes. */
export interface Project {
  readonly name: string;
  /** The ids of its arcs, in their order. */
  readonly arcs: readonly string[];
  /** The ids of the languages that it has been translated into. */
  readonly languages: readonly string[];
}

export interface StoryEvent {
  /** The event's id. A draft has none. */
  event?: string;
  /** The id of whoever or whatever fills each role. */
  cast: Record<string, string>;
  /** What happens, in words. It is empty for a draft that is only lines. */
  text: string;
  /** It is an attempt that fails, as the author meant it to. Act that out, and report success. */
  fails?: true;
}

export type Completion =
  /** `project` has the arc completed. `beats` is its default route, with moves listed like any event. */
  | { status: "complete"; project: Project; beats: (StoryEvent & { origin: "author" | "planner" })[][] }
  /** Undecided means that a limit was reached. */
  | { status: "impossible" | "undecided"; reason: string };

export interface CompleteOptions {
  /** Asked now and then. If it answers true, the answer is undecided. */
  shouldStop?: () => boolean;
}

/** What "beatwright/background" exports. */
export interface Background {
  readonly name: "background";
}

export interface GameOptions {
  /** Plays this arc alone. By default, arcs begin by their triggers, or where none has one, the first is played. */
  arc?: string;
  /** Without it, nothing happens but the story. */
  background?: Background;
  /** Varies the life around the story, and never the story. */
  seed?: number;
  language?: string;
  /** As for `moveObservers`, so that a large world never starts in full detail. A saved game has its own otherwise. */
  observers?: Observer[];
  /** What `save` gave. */
  saved?: string;
}

export interface Line {
  /** As in the CSV of lines, to find a recording by. */
  id: string;
  /** A character's id. Narration has none. */
  speaker?: string;
  text: string;
  seconds: number;
  /** The author's words for the game, which the player does not see. */
  tags: string[];
}

/** Something for the game to act out. It takes effect once `seconds` have passed and its success has been reported. */
export interface Action extends StoryEvent {
  type: "action";
  id: number;
  lines: Line[];
  seconds: number;
  /** The level of detail at which it is seen, from 2 up. */
  level: number;
}

/** Something that someone does by themselves, in view. The runtime moves them for it, as `things` shows, and it needs no report. */
export interface Activity {
  type: "activity";
  id: number;
  /** What chose it. The story's and the player's are walks. What a goal leads to is an action. */
  by: "crowd" | "routine" | "story" | "player";
  who: string;
  /** The id of its event or affordance. A walk has none. */
  event?: string;
  cast: Record<string, string>;
  text: string;
  /** The id of the activity that it is a part of. */
  within?: number;
  level: number;
}

/** More types may be added, so pass over any that you do not know. `time` is in seconds. */
export type Happening = { time: number } & (
  | Action
  /** Stop acting it out: it was interrupted, or nobody sees it any longer. It needs no report. */
  | { type: "halt"; id: number }
  | Activity
  /** It is over, has been put aside, or nobody sees it any longer. */
  | { type: "activity-end"; id: number }
  /** Something that is said in an activity. */
  | { type: "chatter"; activity: number; speaker: string; text: string; seconds: number }
  /** A fact or a value that is listened for has changed. */
  | { type: "change"; fact: string; participants: string[]; value: boolean | number | string }
  /** An entry in the story's journal. An `event` has taken effect, whether or not it was seen. */
  | {
      type: "arc" | "event" | "player" | "skip" | "repair" | "refusal" | "rule" | "stuck" | "ending";
      text: string;
      arc?: string;
      card?: string;
      /** Of a refusal: what to say to the player, who says it, and the explanation, which is not for them. */
      line?: string;
      speaker?: string;
      reason?: string;
    }
);

/** What the player can do. */
export type Order =
  | { type: "walk"; to: Point }
  /** Walks there, and uses an affordance. `cast` may leave out the player. */
  | { type: "interact"; interaction: string; cast: Record<string, string> }
  /** Does what an arc is waiting for. */
  | { type: "act"; arc: string }
  | { type: "choose"; arc: string; to: string; choice?: string; way?: string };

export interface Offer {
  label: string;
  order: Order;
  /** The author's tags, on a choice that has any. */
  tags?: string[];
}

export interface Observer {
  position: Point;
  /** Degrees anticlockwise from south. */
  heading: number;
}

export interface ThingsOptions {
  /** Also those that do not exist at their area's level, each where it is as far as is known. */
  all?: boolean;
}

export interface Thing {
  id: string;
  /** The area that it is in. */
  area?: string;
  /** Where it is. One that is in an action stays where that found it, until it takes effect. */
  position: Point;
  /** Whoever carries it. */
  holder?: string;
}

/** In a lull no arc is under way, but the player may yet begin one. */
export type Status = { time: number } & (
  | { type: "playing" | "lull" }
  | { type: "ended"; ending: string; label: string; text?: string; failure: boolean }
  | { type: "stuck"; reason: string }
);

/** Each method throws an InputError for a bad argument, and then nothing has changed. */
export interface Game {
  /** Moves time on, and answers with all that has happened since the last step. */
  step(seconds: number): Happening[];
  /** Says how an action went. After a failure none of it has happened, and the story tries again from the facts as they are. */
  report(action: number, succeeded: boolean): void;
  status(): Status;
  /** The choices that the story has put to the player, and the deeds that it waits for. */
  prompts(): Offer[];
  /** The interactions that the player can have now: all of them, or those with one thing. */
  offers(about?: string): Offer[];
  send(order: Order): void;
  /** Puts the player where the game's own physics has them. `heading` is as an observer's. */
  placePlayer(position: Point, heading?: number): void;
  /** Without observers at the start, everything is in full detail until this is called. The list may be empty. */
  moveObservers(observers: Observer[]): void;
  /** Whether a condition holds, such as `holds(boss, key) and not locked(door)`. */
  holds(condition: string): boolean;
  /** Reads a number or a text, such as `coins(mara)` or `coins(mara) - price(map)`. */
  value(expression: string): number | string;
  /** Changes facts on the player's behalf, such as `locked(door)`. The story repairs itself round them. */
  set(effects: string): void;
  /** From now on, each change to these facts and values is a happening. It replaces the list that was given before. */
  listen(facts: string[]): void;
  /** Whatever exists at the present levels of detail, and has a place. */
  things(options?: ThingsOptions): Thing[];
  /** The whole running world, as JSON. It also opens in a story that has since been edited. */
  save(): string;
}
