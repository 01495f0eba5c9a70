/**
 * The one rule for where words go over a picture. The studio, the exported page, stills and video differ only in how
 * they measure and paint text.
 *
 * - A speaker who is in view has a bubble over their head.
 * - Where that place is taken, the bubble goes to the nearest free one, and has the speaker's name.
 * - A line whose speaker is not in view is a subtitle, with the name.
 * - A line that is too long for the picture is shown part by part, over the time that it lasts.
 * - Chatter is left out unless it can stand over its speaker.
 */
import { type Camera, Vector3 } from "three";
import type { Point } from "../engine/model/project";
import { shareOf } from "../engine/world/body";
import type { Speech } from "../engine/simulation/frame";
import { type Box, freePlaceFor, type Size } from "./free-place";
import { partAt, partsOf, shortened } from "./text-parts";

export interface Words {
  name?: string;
  text: string;
}

/** The size of the bubble that some words need, when it may be at most so wide. */
export type Measure = (words: Words, mostWidth: number) => Size;

/** Where a speaker is in the picture, in pixels. A tail ends at `top`, and a bubble may come down as far as `brow`. */
export interface Head {
  x: number;
  top: number;
  brow: number;
}

export interface Voice extends Speech {
  head?: Head;
}

export interface Bubble<V extends Voice = Voice> extends Box, Words {
  voice: V;
  /** How far from its left edge its tail is. It has one only where it stands over its speaker. */
  tail?: number;
}

/** In metres. */
const CHEST = 1.2;
const BROW = 1.75;
const ABOVE_HEADS = 2.2;

/** In letter heights. */
const NARROW = 20;
const WIDE = 46;
const MOST_NARROW_HEIGHT = 9;
export const TAIL = 0.55;
const GAP = 0.4;

/** The share of the picture's height that one bubble may take. Each is tried in turn until every line has a place. */
const HEIGHT_SHARES = [0.45, 0.22, 0.11, 0];
const LONGEST_NAME = 40;
const MOST_REMEMBERED = 2000;

/** Undefined for someone who is behind the camera, outside the picture, or nowhere. */
export function headOf(point: Point | undefined, camera: Camera, { width, height }: Size): Head | undefined {
  if (!point) return undefined;
  const seenAt = (metres: number): Vector3 => new Vector3(point[0], metres, point[1]).project(camera);
  const isInView = seenAt(CHEST)
    .toArray()
    .every((share) => Math.abs(share) <= 1);
  if (!isInView) return undefined;
  const top = seenAt(ABOVE_HEADS);
  return { x: ((top.x + 1) / 2) * width, top: ((1 - top.y) / 2) * height, brow: ((1 - seenAt(BROW).y) / 2) * height };
}

/** Remembers its measurements, since the same words are placed again for every frame. */
export class BubblePlacer {
  private readonly sizes = new Map<string, Size>();
  private readonly parts = new Map<string, string[]>();

  /** `letter` is the height of the type, in pixels. */
  constructor(
    private readonly measure: Measure,
    readonly letter: number,
  ) {}

  private sizeOf({ name, text }: Words, mostWidth: number): Size {
    const key = `${mostWidth} ${name}\n${text}`;
    const size = this.sizes.get(key) ?? this.measure({ name, text }, mostWidth);
    this.sizes.set(key, size);
    return size;
  }

  /** It leaves room for the name, so that a line is divided in the same way whether or not its speaker is in view. */
  private textAt(voice: Voice, time: number, most: Size): string {
    const { name, text } = voice;
    const key = `${most.width} ${most.height} ${name}\n${text}`;
    const height = Math.max(most.height, this.sizeOf({ name, text: "…" }, most.width).height);
    const parts =
      this.parts.get(key) ?? partsOf(text, (part) => this.measure({ name, text: part }, most.width).height <= height);
    this.parts.set(key, parts);
    return partAt(parts, shareOf(voice, time));
  }

  private overHead({ x, top, brow }: Head, size: Size, room: Box, taken: Box[]): Box | undefined {
    const tail = TAIL * this.letter;
    const wanted = { ...size, left: x - size.width / 2, top: Math.max(room.top, top - tail - size.height) };
    const left = Math.max(room.left, x + tail * 2 - size.width);
    const right = Math.min(room.left + room.width, x - tail * 2 + size.width);
    const bottom = Math.min(room.top + room.height, Math.max(top - tail, brow));
    const reach = { left, top: wanted.top, width: right - left, height: bottom - wanted.top };
    return freePlaceFor(wanted, reach, taken, GAP * this.letter);
  }

  private bubbleFor<V extends Voice>(
    voice: V,
    time: number,
    most: Size,
    room: Box,
    taken: Box[],
  ): Bubble<V> | undefined {
    const { head, name } = voice;
    const text = this.textAt(voice, time, most);
    const over = head && this.overHead(head, this.sizeOf({ text }, most.width), room, taken);
    if (over) return { ...over, voice, text, tail: head.x - over.left };
    if (voice.isChatter) return undefined;
    const size = this.sizeOf({ name, text }, most.width);
    const x = head?.x ?? room.left + room.width / 2;
    const bottom = head?.top ?? room.top + room.height;
    const wanted = { ...size, left: x - size.width / 2, top: bottom - size.height };
    const beside = freePlaceFor(wanted, room, taken, GAP * this.letter);
    return beside && { ...beside, voice, name, text };
  }

  /** Short lines look best in a narrow bubble, and subtitles and long lines in a wide one. */
  private widthsFor(voice: Voice, room: Box, mostHeight: number): number[] {
    const narrow = Math.min(room.width, NARROW * this.letter);
    const wide = Math.min(room.width, WIDE * this.letter);
    const isShort = this.sizeOf(voice, narrow).height <= Math.min(mostHeight, MOST_NARROW_HEIGHT * this.letter);
    return voice.head && isShort ? [narrow, wide] : [wide, narrow];
  }

  /** Those that find no place are left out. */
  private attempt<V extends Voice>(voices: V[], time: number, room: Box, kept: Box[], share: number): Bubble<V>[] {
    const height = Math.floor(room.height * share);
    const taken = [...kept];
    return voices.flatMap((voice) => {
      for (const width of this.widthsFor(voice, room, height)) {
        const bubble = this.bubbleFor(voice, time, { width, height }, room, taken);
        if (!bubble) continue;
        taken.push({ ...bubble, height: bubble.height + (bubble.tail === undefined ? 0 : TAIL * this.letter) });
        return [bubble];
      }
      return [];
    });
  }

  /** `kept` is whatever else lies over the picture, such as buttons. It is covered only if a line has no other place. */
  place<V extends Voice>(voices: V[], time: number, picture: Size, kept: Box[] = []): Bubble<V>[] {
    if (this.sizes.size + this.parts.size > MOST_REMEMBERED)
      for (const known of [this.sizes, this.parts]) known.clear();
    const margin = Math.ceil(GAP * this.letter);
    const room = { left: margin, top: margin, width: picture.width - margin * 2, height: picture.height - margin * 2 };
    if (room.width < this.letter * 4) return [];
    // Whoever began first keeps their place.
    const inTurn = voices
      .filter(({ isChatter, head }) => !isChatter || head)
      .map((voice) => ({ ...voice, name: voice.name && shortened(voice.name, LONGEST_NAME) }))
      .sort((a, b) => Number(a.isChatter ?? false) - Number(b.isChatter ?? false) || a.start - b.start);
    const wanted = inTurn.filter(({ isChatter }) => !isChatter).length;
    let bubbles: Bubble<V>[] = [];
    for (const obstacles of [kept, []])
      for (const share of HEIGHT_SHARES) {
        bubbles = this.attempt(inTurn, time, room, obstacles, share);
        if (bubbles.filter(({ voice }) => !voice.isChatter).length === wanted) return bubbles;
      }
    return bubbles;
  }
}
