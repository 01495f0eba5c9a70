/** The outline as one list of acts' headings and beats, and the part of it that is in the page. */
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
  /** The height of the items that are left out before it. */
  gap: number;
}

interface Shown {
  shown: ShownItem[];
  /** The height of those that are left out at the end. */
  rest: number;
  /** For the element of each item, which has its index as `data-index`. */
  measure: (element: Element | null) => void;
}

/** Up to this many, all are in the page, where a screen reader or the browser's search can find them. */
const MANY_ITEMS = 60;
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

/** Those in or near sight, and those with a beat or a card in `kept`, which may have the focus or be scrolled to. */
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
  const placed = list.getVirtualItems();
  return {
    shown: placed.map(({ index, start }, i) => ({ ...items[index], index, gap: start - (placed[i - 1]?.end ?? 0) })),
    rest: list.getTotalSize() - (placed.at(-1)?.end ?? 0),
    measure: list.measureElement,
  };
}
