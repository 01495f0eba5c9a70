import { useVirtualizer } from "@tanstack/react-virtual";
import { CircleX, TriangleAlert } from "lucide-react";
import { type KeyboardEvent, memo, type MouseEvent, type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { keyOf, type Ref } from "../../engine/model/tables";
import { useProblemsIn } from "../jobs/checks";
import { markJump, pick, pickedRows, screenOf, useView } from "../view/view";
import { RowName } from "./row-link";

export type Entry = string | (Ref & { depth?: number });

const HEIGHT = 28;

/** With Shift, Ctrl or ⌘, a row joins the selection or leaves it. */
export function pickWith(
  { shiftKey, ctrlKey, metaKey }: Pick<MouseEvent, "shiftKey" | "ctrlKey" | "metaKey">,
  ref: Ref,
): void {
  const others = pickedRows().filter((each) => keyOf(each) !== keyOf(ref));
  pick(!(shiftKey || ctrlKey || metaKey) ? [ref] : others.length < pickedRows().length ? others : [...others, ref]);
}

const Item = memo(function Item({ table, id, depth = 0 }: Exclude<Entry, string>): ReactNode {
  const isPicked = useView((view) => pickedRows(view).some((ref) => ref.id === id && ref.table === table));
  const [problem] = useProblemsIn({ table, id });
  function choose(click: MouseEvent): void {
    pickWith(click, { table, id });
    // In the scene a click only selects. Elsewhere it opens another page.
    if (screenOf() !== "scene" && pickedRows().length === 1) markJump();
  }
  return (
    <button
      className="library-item link"
      style={{ paddingLeft: 6 + depth * 14 }}
      aria-pressed={isPicked}
      onClick={choose}
    >
      <RowName row={{ table, id }} />
      {problem &&
        (problem.severity === "error" ? (
          <CircleX size={13} className="mark-error" aria-label="Has an error" />
        ) : (
          <TriangleAlert size={13} className="mark-warning" aria-label="Has a warning" />
        ))}
    </button>
  );
});

/** Rows under headings. Only those in view are in the page, so a list of thousands costs no more than a short one. */
export function RowList({ entries, children }: { entries: Entry[]; children?: ReactNode }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => HEIGHT,
    overscan: 6,
    useFlushSync: false,
  });
  const last = useView((view) => pickedRows(view).at(-1));
  const indexOf = (ref: Ref | undefined): number =>
    entries.findIndex((entry) => typeof entry !== "string" && entry.id === ref?.id && entry.table === ref.table);
  const reveal = useEffectEvent((ref: Ref | undefined) => indexOf(ref) >= 0 && list.scrollToIndex(indexOf(ref)));
  useEffect(() => {
    // After the frame, so that scrolling does not force a layout of its own.
    const timer = setTimeout(() => reveal(last), 40);
    return () => clearTimeout(timer);
  }, [last]);

  function step(event: KeyboardEvent): void {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    const rest =
      event.key === "ArrowDown"
        ? entries.slice(indexOf(last) + 1)
        : entries.slice(0, Math.max(0, indexOf(last))).reverse();
    const next = rest.find((entry) => typeof entry !== "string");
    if (next) pick([{ table: next.table, id: next.id }]);
    scroller.current?.focus();
  }

  return (
    <div className="scroll library row-list" ref={scroller} tabIndex={-1} onKeyDown={step}>
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const entry = entries[index];
          return (
            <div
              key={typeof entry === "string" ? `heading ${entry}` : keyOf(entry)}
              style={{ translate: `0 ${start}px` }}
            >
              {typeof entry === "string" ? <h2 className="eyebrow clip">{entry}</h2> : <Item {...entry} />}
            </div>
          );
        })}
      </div>
      {entries.length === 0 && children}
    </div>
  );
}
