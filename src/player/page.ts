/** What lies over the picture. The story's words only ever go in as text. */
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

export const button = (label: string, onclick: () => unknown, className = ""): HTMLButtonElement =>
  element("button", { onclick, className, dir: "auto" }, label);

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
  canvas: element("canvas", { role: "img", ariaLabel: "The story in 3D" }),
  bubbles: element("div", { className: "bubbles", role: "log", ariaLabel: "What is said" }),
  bar: element("header"),
  offers: element("div", { className: "offers", role: "group", ariaLabel: "What you can do" }),
  captions: element("div", { className: "captions", role: "log", ariaLabel: "What is happening" }),
  prompts: element("div", { className: "prompts", role: "group", ariaLabel: "The story waits for you" }),
  curtain: element("div", { className: "curtain", role: "status" }),
};

export function layOut(): void {
  const { canvas, bubbles, bar, offers, captions, prompts, curtain } = page;
  document.head.append(element("style", {}, style));
  document.body.append(
    bar,
    element("main", {}, canvas, bubbles, offers, element("div", { className: "foot" }, captions, prompts), curtain),
  );
}
