/** The outline as one list of acts' headings and beats, and the part of it that is in or near sight. */
import { defaultRangeExtractor, type Range, useVirtualizer } from "@tanstack/react-virtual";
import { type RefObject, useCallback } from "react";
import { type Act, actsOf } from "../../../engine/model/arcs";
import type { Id } from "../../../engine/model/ids";
import type { Arc, Beat } from "../../../engine/model/project";
import { type Fold, foldsByRow } from "../../document/folds";

/** Without a beat, it is a fold, or else its act's heading. */
export interface Item {
  key: string;
  row: number;
  act?: Act;
  beat?: Beat;
  fold?: Fold;
}

export interface ShownItem extends Item {
  index: number;
}

/** A run of items of one act that are out of sight. */
export interface Stretch {
  key: string;
  act?: Act;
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

export function itemsOf(arc: Arc, folds: Fold[]): Item[] {
  const items: Item[] = [];
  const acts = new Map(actsOf(arc).map((act) => [act.from, act]));
  const folded = foldsByRow(folds);
  const listed = new Set<Fold>();
  let act: Act | undefined;
  for (const [row, beat] of arc.beats.entries()) {
    const fold = folded.at(row);
    act = acts.get(row) ?? act;
    if (act?.from === row) items.push({ key: `act ${act.id}`, row, act });
    if (!fold) items.push({ key: beat.id, row, act, beat });
    else if (fold.sort !== "act" && !listed.has(fold))
      items.push({ key: `${fold.sort} fold ${fold.id}`, row, act, fold });
    if (fold) listed.add(fold);
  }
  return items;
}

/** Shown are those in or near sight, and those with a beat or a card in `kept`, which may have the focus or be scrolled to. */
export function useShownItems(scroller: RefObject<HTMLElement | null>, items: Item[], kept: (Id | undefined)[]): Shown {
  function rangeExtractor(range: Range): number[] {
    if (items.length <= MANY_ITEMS) return [...items.keys()];
    // After a jump, the items above wait until the first in sight is drawn: the browser needs it to keep its place by.
    const hasAnchor = scroller.current?.querySelector(`[data-index="${range.startIndex}"]`);
    const indexes = new Set(defaultRangeExtractor(range).filter((index) => hasAnchor || index >= range.startIndex));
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
