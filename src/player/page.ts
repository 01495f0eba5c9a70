/** What lies over the picture. The story's words only ever go in as text. */
import type { Project } from "../engine/model/project";
import { stockWord } from "../engine/model/stock-words";
import type { Locale } from "../engine/writing/language";
import { directionOf } from "../engine/writing/writing-systems";
import { SpeechLayer } from "../scenery/speech-layer";
import speechStyle from "../scenery/speech-layer.css?inline";
import style from "./player.css?inline";

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  fields: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), fields);
  made.append(...children);
  return made;
}

/** It runs in its own direction, since not all of a story need be translated. */
export const words = (tag: "h2" | "p", text: string): HTMLElement => element(tag, { dir: directionOf(text) }, text);

export const button = (label: string, onclick: () => unknown, className = ""): HTMLButtonElement =>
  element("button", { onclick, className, dir: directionOf(label) }, label);

export function chooser(
  label: string,
  options: [value: string, text: string][],
  value: string,
  onChange: (value: string) => void,
): HTMLSelectElement {
  const select = element(
    "select",
    { ariaLabel: label },
    ...options.map(([each, text]) => new Option(text, each, false, each === value)),
  );
  select.onchange = () => onChange(select.value);
  return select;
}

const shown = new WeakMap<HTMLElement, string>();

/** Makes a part's contents anew only when what they show has changed, so that a button keeps its focus. */
export function fill<T>(part: HTMLElement, items: T[], make: (item: T) => HTMLElement): void {
  const key = JSON.stringify(items);
  if (shown.get(part) !== key) part.replaceChildren(...items.map(make));
  shown.set(part, key);
}

export const page = {
  canvas: element("canvas", { role: "img" }),
  bubbles: element("div", { className: "bubbles", role: "log" }),
  bar: element("header"),
  offers: element("div", { className: "offers", role: "group" }),
  captions: element("div", { className: "captions", role: "log" }),
  prompts: element("div", { className: "prompts", role: "group" }),
  curtain: element("div", { className: "curtain", role: "status" }),
};

export const speechLayer = new SpeechLayer(page.bubbles, () => [page.offers, page.captions, page.prompts]);

/** Puts the page itself into the language of an edition. */
export function localise({ name, play }: Project, { tag, direction }: Locale): void {
  Object.assign(document.documentElement, { lang: tag, dir: direction });
  document.title = name;
  page.canvas.ariaLabel = stockWord(play, "picture");
  page.bubbles.ariaLabel = stockWord(play, "speech");
  for (const part of ["offers", "captions", "prompts"] as const) page[part].ariaLabel = stockWord(play, part);
}

export function layOut(): void {
  const { canvas, bubbles, bar, offers, captions, prompts, curtain } = page;
  document.head.append(element("style", {}, style, speechStyle));
  document.body.append(
    bar,
    element("main", {}, canvas, bubbles, offers, element("div", { className: "foot" }, captions, prompts), curtain),
  );
}
