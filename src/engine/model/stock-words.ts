/** The words that a player meets and that no author had to write. A project may have its own in `play.words`. */
import { lookup } from "./ids";
import type { PlaySettings } from "./play";

interface StockWord {
  text: string;
  /** Where it is met, for a translator. */
  context: string;
  /** It is met only where someone is the player. */
  needsPlayer?: boolean;
  /** It is met only where some card fails. */
  needsFailure?: boolean;
}

const LABEL = "The web page, for screen readers";

/** Their keys are in translators' sheets, and never change. */
export const STOCK_WORDS = {
  wait: { text: "Wait", context: "A choice in ink and Twee: to let the story go on" },
  "do-nothing": { text: "Do nothing", context: "A choice in ink and Twee", needsPlayer: true },
  "go-to": { text: "Go to {place}", context: "A choice in ink and Twee", needsPlayer: true },
  attempt: { text: "an attempt that fails: {event}", context: "What is told of a card that fails", needsFailure: true },
  "no-way": { text: "There is no way there.", context: "When the player cannot walk somewhere", needsPlayer: true },
  "too-late": { text: "That can no longer be done.", context: "When the player is too late", needsPlayer: true },
  over: { text: "The story is over.", context: "When the player acts after the end", needsPlayer: true },
  begin: { text: "Begin", context: "A button of the web page, which starts the story" },
  pause: { text: "Pause", context: "A button of the web page" },
  play: { text: "Play", context: "A button of the web page, which goes on after a pause" },
  restart: { text: "Restart", context: "A button of the web page" },
  "play-again": { text: "Play again", context: "A button of the web page, after the end" },
  "do-something": { text: "Do something…", context: "A button of the web page", needsPlayer: true },
  "the-end": { text: "The end", context: "Where a story stops without an ending of its own" },
  stuck: { text: "The story is stuck", context: "The web page, when the story cannot go on" },
  "as-written": { text: "As written", context: "The web page's name for the story's own language" },
  "needs-script": { text: "This story needs JavaScript.", context: "The web page, where it cannot run" },
  language: { text: "Language", context: LABEL },
  speed: { text: "Speed", context: LABEL },
  picture: { text: "The story in 3D", context: LABEL },
  speech: { text: "What is said", context: LABEL },
  captions: { text: "What is happening", context: LABEL },
  prompts: { text: "The story waits for you", context: LABEL },
  offers: { text: "What you can do", context: LABEL, needsPlayer: true },
} satisfies Record<string, StockWord>;

export type StockKey = keyof typeof STOCK_WORDS;

/** Those that a player of some story can meet. */
export const stockWordsFor = (hasPlayer: boolean, hasFailure: boolean): [key: string, word: StockWord][] =>
  Object.entries<StockWord>(STOCK_WORDS).filter(
    ([, { needsPlayer, needsFailure }]) => (hasPlayer || !needsPlayer) && (hasFailure || !needsFailure),
  );

/** `settings` are those of the project in the language that is being played. */
export const stockWord = (settings: Pick<PlaySettings, "words"> | undefined, key: StockKey): string =>
  lookup(settings?.words, key)?.trim() || STOCK_WORDS[key].text;

/** What is told of a draft that has no words yet. */
export const BLANK_DRAFT = "something happens";
