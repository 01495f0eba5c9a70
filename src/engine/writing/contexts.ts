/** Where a text is met, in words, for a translator or a list of hits. */
import { lookup } from "../model/ids";
import type { Project } from "../model/project";
import type { StockKey } from "../model/stock-words";
import { refAt, rowAt } from "../model/tables";

const LABEL = "The web page, for screen readers";

export const STOCK_CONTEXTS: Record<StockKey, string> = {
  wait: "A choice in ink and Twee: to let the story go on",
  "do-nothing": "A choice in ink and Twee",
  "go-to": "A choice in ink and Twee",
  attempt: "What is told of a card that fails",
  "no-way": "When the player cannot walk somewhere",
  "too-late": "When the player is too late",
  over: "When the player acts after the end",
  begin: "A button of the web page, which starts the story",
  pause: "A button of the web page",
  play: "A button of the web page, which goes on after a pause",
  restart: "A button of the web page",
  "play-again": "A button of the web page, after the end",
  "do-something": "A button of the web page",
  "the-end": "Where a story stops without an ending of its own",
  stuck: "The web page, when the story cannot go on",
  "as-written": "The web page's name for the story's own language",
  "needs-script": "The web page, where it cannot run",
  language: LABEL,
  speed: LABEL,
  picture: LABEL,
  speech: LABEL,
  captions: LABEL,
  prompts: LABEL,
  offers: LABEL,
};

/** `place` is the text's path in the file. */
export function contextOf(project: Project, place: string): string {
  const [, symbol] = /^grammar\.([^]*)\[\d+\]$/.exec(place) ?? [];
  if (symbol !== undefined) return `#${symbol}#`;
  if (place.startsWith("play."))
    return lookup(STOCK_CONTEXTS, place.split(".")[2] ?? "") ?? "When the player is refused";
  const ref = refAt(place);
  const row = ref && rowAt(project, ref);
  if (!ref || !row) return "The story's title page";
  const label = "label" in row ? row.label : ref.id;
  const [, beat] = /^[^[]*\.beats\[(\d+)\]/.exec(place) ?? [];
  return beat === undefined ? label : `${label}, beat ${Number(beat) + 1}`;
}
