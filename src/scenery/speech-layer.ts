/** Speech as elements of a page, over a picture. The browser shapes the text, so any script works. */
import type { Camera } from "three";
import type { Point } from "../engine/model/project";
import type { Speech } from "../engine/simulation/frame";
import { directionOf } from "../engine/writing/writing-systems";
import { type Bubble, BubblePlacer, headOf, type Words } from "./bubbles";
import type { Box, Size } from "./free-place";

export interface Moment {
  speech: Speech[];
  time: number;
  /** Without one, every line is a subtitle. */
  camera?: Camera;
  whereIs: (entity: number) => Point | undefined;
}

function partOf(tag: "b" | "span", text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { dir: directionOf(text), textContent: text });
}

function elementFor({ name, text }: Words): HTMLElement {
  const element = document.createElement("p");
  element.append(...(name ? [partOf("b", name)] : []), partOf("span", text));
  return element;
}

export class SpeechLayer {
  private placer?: BubblePlacer;
  /** An element stays for as long as its words do, so that a screen reader says them once. */
  private shown = new Map<string, HTMLElement>();

  /** `layer` has the class `bubbles` of speech-layer.css. `keptClear` lists what else lies over the picture. */
  constructor(
    private readonly layer: HTMLElement,
    private readonly keptClear: () => Iterable<Element>,
  ) {}

  private measure = (words: Words, mostWidth: number): Size => {
    const probe = this.layer.appendChild(elementFor(words));
    probe.style.maxWidth = `${mostWidth}px`;
    const { width, height } = probe.getBoundingClientRect();
    probe.remove();
    return { width: Math.min(mostWidth, Math.ceil(width)), height: Math.ceil(height) };
  };

  private place({ speech, time, camera, whereIs }: Moment): Bubble[] {
    const picture = this.layer.getBoundingClientRect();
    const letter = parseFloat(getComputedStyle(this.layer).fontSize);
    if (this.placer?.letter !== letter) this.placer = new BubblePlacer(this.measure, letter);
    const kept = Array.from(this.keptClear(), (element): Box => {
      const { left, top, width, height } = element.getBoundingClientRect();
      return { left: left - picture.left, top: top - picture.top, width, height };
    }).filter(({ width, height }) => width > 0 && height > 0);
    const voices = speech.map((line) => ({
      ...line,
      head: camera && line.entity !== undefined ? headOf(whereIs(line.entity), camera, picture) : undefined,
    }));
    return this.placer.place(voices, time, picture, kept);
  }

  show(moment: Moment): void {
    const before = this.shown;
    this.shown = new Map();
    for (const bubble of moment.speech.length > 0 ? this.place(moment) : []) {
      const { voice, name, text, left, top, width, tail } = bubble;
      let key = JSON.stringify([voice.entity, voice.start, name, text]);
      while (this.shown.has(key)) key += " again";
      const element = before.get(key) ?? this.layer.appendChild(elementFor(bubble));
      Object.assign(element.style, { width: `${width}px`, translate: `${Math.round(left)}px ${Math.round(top)}px` });
      element.style.setProperty("--tail", `${tail ?? 0}px`);
      element.toggleAttribute("data-tailed", tail !== undefined);
      if (voice.isChatter) element.ariaLive = "off";
      this.shown.set(key, element);
    }
    for (const [key, element] of before) if (!this.shown.has(key)) element.remove();
  }
}
