/** The outline as one list of acts' headings and beats, and the part of it that is in or near sight. */
import { defaultRangeExtractor, type Range, useVirtualizer } from "@tanstack/react-virtual";
import { type RefObject, useCallback } from "react";
import type { Id } from "../../../engine/model/ids";
import type { Arc, Beat } from "../../../engine/model/project";
import { actId } from "../layout";
import type { ShownAct } from "./acts";

/** Without a beat, it is its act's heading. */
export interface Item {
  key: string;
  row: number;
  act?: ShownAct;
  beat?: Beat;
}

export interface ShownItem extends Item {
  index: number;
}

/** A run of items of one act that are out of sight. */
export interface Stretch {
  key: string;
  act?: ShownAct;
  from: number;
  to: number;
  height: number;
}

interface Shown {
  parts: (ShownItem | Stretch)[];
  /** For the element of each item, which has its index as `data-index`. */
  measure: (element: Element | null) => void;
}

/** Up to this many, all are drawn in full. */
const MANY_ITEMS = 25;
/** Stretches end at multiples of this, so that scrolling changes only those beside what is in sight. */
const STRETCH_ITEMS = 50;
const LIKELY_HEIGHT = 90;

export function itemsOf({ beats }: Arc, acts: ShownAct[]): Item[] {
  const items: Item[] = [];
  function addRows(from: number, to: number, act?: ShownAct): void {
    for (let row = from; row < to; row++) items.push({ key: beats[row].id, row, act, beat: beats[row] });
  }
  addRows(0, acts.at(0)?.from ?? beats.length);
  for (const act of acts) {
    items.push({ key: actId(act.id), row: act.from, act });
    if (!act.isFolded) addRows(act.from, act.to, act);
  }
  return items;
}

/** Shown are those in or near sight, and those with a beat or a card in `kept`, which may have the focus or be scrolled to. */
export function useShownItems(scroller: RefObject<HTMLElement | null>, items: Item[], kept: (Id | undefined)[]): Shown {
  function rangeExtractor(range: Range): number[] {
    if (items.length <= MANY_ITEMS) return [...items.keys()];
    const indexes = new Set(defaultRangeExtractor(range));
    for (const id of new Set(kept)) {
      if (!id) continue;
      const index = items.findIndex(({ beat }) => beat?.id === id || beat?.cards.some((card) => card.id === id));
      if (index >= 0) indexes.add(index);
    }
    return [...indexes].sort((a, b) => a - b);
  }
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => items[index].key, [items]),
    estimateSize: () => LIKELY_HEIGHT,
    initialRect: { width: innerWidth, height: innerHeight },
    overscan: 3,
    rangeExtractor,
    useFlushSync: false,
  });
  // The items are in the page's flow, so the browser keeps its place in them when one above changes height.
  list.shouldAdjustScrollPositionOnItemSizeChange = () => false;
  const shown = new Set(list.getVirtualItems().map(({ index }) => index));
  const topOf = (index: number): number => list.measurementsCache[index]?.start ?? list.getTotalSize();
  const parts: Shown["parts"] = [];
  for (let from = 0, to = 1; from < items.length; from = to++) {
    const { act } = items[from];
    if (shown.has(from)) {
      parts.push({ ...items[from], index: from });
      continue;
    }
    while (to < items.length && to % STRETCH_ITEMS > 0 && !shown.has(to) && items[to].act === act) to++;
    const key = `stretch ${shown.has(from - 1) ? `to ${to}` : `from ${from}`}`;
    parts.push({ key, act, from, to, height: topOf(to) - topOf(from) });
  }
  return { parts, measure: list.measureElement };
}
