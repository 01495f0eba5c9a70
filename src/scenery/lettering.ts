/** Captions, speech bubbles and endings, drawn into a picture. The browser shapes the text, so any script works. */
import type { Ending } from "../engine/model/play";
import { directionOf } from "../engine/writing/writing-systems";
import { type Bubble, BubblePlacer, TAIL, type Voice, type Words } from "./bubbles";
import type { Size } from "./free-place";
import { linesOf, partAt, partsOf } from "./text-parts";

type Context = OffscreenCanvasRenderingContext2D;

export interface Lettered extends Voice {
  /** It tells what is happening, and nobody says it. */
  isCaption?: boolean;
}

/** In letter heights. */
const LINE = 1.3;
const PADDING: Size = { width: 0.6, height: 0.3 };
const TITLE = 1.7;

interface Row {
  text: string;
  size: number;
  ink: string;
  width: number;
  direction: CanvasDirection;
}

const heightOf = (rows: Row[]): number => rows.reduce((sum, { size }) => sum + size * LINE, 0);

export class Lettering {
  private readonly placer: BubblePlacer;

  /** `letter` is the height of the type, in pixels. */
  constructor(
    private readonly context: Context,
    readonly letter: number,
  ) {
    this.placer = new BubblePlacer(this.measure, letter);
  }

  private setSize(size: number): void {
    this.context.font = `600 ${size}px system-ui, sans-serif`;
  }

  private rowsOf(text: string, mostWidth: number, ink: string, size = this.letter): Row[] {
    const widthOf = (line: string): number => this.context.measureText(line).width;
    const direction = directionOf(text);
    this.setSize(size);
    return linesOf(text, (line) => widthOf(line) <= mostWidth).map((line) => ({
      text: line,
      size,
      ink,
      width: widthOf(line),
      direction,
    }));
  }

  private rowsIn({ name = "", text }: Words, mostWidth: number, ink = "#1b2030"): Row[] {
    const width = mostWidth - PADDING.width * 2 * this.letter;
    return [...this.rowsOf(name, width, "#2450b8"), ...this.rowsOf(text, width, ink)];
  }

  private measure = (words: Words, mostWidth: number): Size => {
    const rows = this.rowsIn(words, mostWidth);
    const widest = rows.reduce((most, { width }) => Math.max(most, width), 0);
    return {
      width: Math.min(mostWidth, Math.ceil(widest + PADDING.width * 2 * this.letter) + 1),
      height: Math.ceil(heightOf(rows) + PADDING.height * 2 * this.letter),
    };
  };

  private write(rows: Row[], middle: number, top: number): void {
    let y = top;
    for (const { text, size, ink, direction } of rows) {
      this.setSize(size);
      Object.assign(this.context, { fillStyle: ink, direction, textAlign: "center", textBaseline: "middle" });
      this.context.fillText(text, middle, y + (size * LINE) / 2);
      y += size * LINE;
    }
  }

  private drawBubble(bubble: Bubble<Lettered>): void {
    const { context, letter } = this;
    const { voice, left, top, width, height, tail } = bubble;
    context.fillStyle = voice.isCaption ? "#14171fd9" : "#ffffff";
    context.beginPath();
    context.roundRect(left, top, width, height, letter / 2);
    context.fill();
    if (tail !== undefined) {
      const half = letter / 3;
      context.fill(new Path2D(`M${left + tail - half},${top + height - 1} h${half * 2} l${-half},${TAIL * letter} z`));
    }
    const rows = this.rowsIn(bubble, width, voice.isCaption ? "#ffffff" : undefined);
    this.write(rows, left + width / 2, top + PADDING.height * letter);
  }

  drawVoices(voices: Lettered[], time: number): void {
    for (const bubble of this.placer.place(voices, time, this.context.canvas)) this.drawBubble(bubble);
  }

  /** Over the whole picture. `share` is how much of its time has gone, since a long text is shown part by part. */
  drawEnding({ label, text = "" }: Ending, share: number): void {
    const { context, letter } = this;
    const { width, height } = context.canvas;
    const rowsOf = (words: string, size = letter): Row[] => this.rowsOf(words, width * 0.8, "#ffffff", size);
    const large = rowsOf(label, letter * TITLE);
    const isTitle = heightOf(large) <= height * 0.4;
    const title = isTitle ? large : [];
    const body = isTitle ? text : `${label}\n\n${text}`;
    const parts = partsOf(body.trim(), (part) => heightOf([...title, ...rowsOf(part)]) <= height * 0.85);
    const rows = [...title, ...rowsOf(partAt(parts, share))];
    context.fillStyle = "#14171fd9";
    context.fillRect(0, 0, width, height);
    this.write(rows, width / 2, (height - heightOf(rows)) / 2);
  }
}
