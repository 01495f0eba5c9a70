/** The words that a player meets and that no author had to write. A project may have its own in `play.words`. */
import { lookup } from "./ids";
import type { PlaySettings } from "./play";

/** Their keys are in translators' sheets, and never change. */
export const STOCK_WORDS = {
  wait: "Wait",
  "do-nothing": "Do nothing",
  "go-to": "Go to {place}",
  attempt: "an attempt that fails: {event}",
  "no-way": "There is no way there.",
  "too-late": "That can no longer be done.",
  over: "The story is over.",
  begin: "Begin",
  pause: "Pause",
  play: "Play",
  restart: "Restart",
  "play-again": "Play again",
  "do-something": "Do something…",
  "the-end": "The end",
  stuck: "The story is stuck",
  "as-written": "As written",
  "needs-script": "This story needs JavaScript.",
  language: "Language",
  speed: "Speed",
  picture: "The story in 3D",
  speech: "What is said",
  captions: "What is happening",
  prompts: "The story waits for you",
  offers: "What you can do",
};

export type StockKey = keyof typeof STOCK_WORDS;

const FOR_A_PLAYER: StockKey[] = ["do-nothing", "go-to", "no-way", "too-late", "over", "do-something", "offers"];

/** Those that a player of some story can meet. `hasFailure` says that some card of it fails. */
export const stockKeysFor = (hasPlayer: boolean, hasFailure: boolean): StockKey[] =>
  (Object.keys(STOCK_WORDS) as StockKey[]).filter((key) =>
    key === "attempt" ? hasFailure : hasPlayer || !FOR_A_PLAYER.includes(key),
  );

/** `settings` are those of the project in the language that is being played. */
export const stockWord = (settings: Pick<PlaySettings, "words"> | undefined, key: StockKey): string =>
  lookup(settings?.words, key)?.trim() || STOCK_WORDS[key];

/** What is told of a draft that has no words yet. */
export const BLANK_DRAFT = "something happens";
