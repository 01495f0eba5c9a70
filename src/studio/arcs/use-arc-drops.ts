import { type RefCallback, useState } from "react";
import type { Folder } from "../../engine/editing/arc-folders";
import type { Id } from "../../engine/model/ids";
import { capitalise } from "../../engine/writing/letter-case";
import { fileArc, placeArc } from "../commands/folder-commands";
import { type Pointer, useDropZone } from "../ui/drag";

/** A line of the list: an arc, or without one, the heading of its folder. */
export interface ListLine {
  key: string;
  folder: Folder;
  arc?: Folder["arcs"][number];
}

interface Target {
  /** Absent below the last line, which stands for no folder. */
  line?: ListLine;
  side: "before" | "after" | "into";
}

function targetAt(lines: ListLine[], { x, y }: Pointer): Target {
  const element = document.elementFromPoint(x, y)?.closest<HTMLElement>("[data-index]");
  const line = element ? lines.at(Number(element.dataset.index)) : undefined;
  if (!element || !line?.arc) return { line, side: "into" };
  const { top, height } = element.getBoundingClientRect();
  return { line, side: y < top + height / 2 ? "before" : "after" };
}

/** Lets arcs be dropped on the list. Also gives the place at which the carried one would land. */
export function useArcDrops(lines: ListLine[]): [zone: RefCallback<Element>, target: Target | undefined] {
  const [target, setTarget] = useState<Target>();
  const zone = useDropZone({
    accepts: ["arc"],
    over(_, pointer) {
      const next = targetAt(lines, pointer);
      const { line, side } = next;
      setTarget(line?.folder.isAutomatic ? undefined : next);
      if (!line) return { fits: true, text: "In no folder" };
      if (line.folder.isAutomatic) return { fits: false, text: `“${line.folder.name}” fills itself.` };
      return { fits: true, text: `${capitalise(side)} “${line.arc?.label ?? line.folder.name}”` };
    },
    leave: () => setTarget(undefined),
    drop(id: Id, pointer) {
      const { line, side } = targetAt(lines, pointer);
      if (line?.arc && side !== "into") placeArc(id, line.arc.id, side);
      else fileArc(id, line?.folder.name);
    },
  });
  return [zone, target];
}
