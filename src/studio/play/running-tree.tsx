/** The tree that the director ticks. Only what is running is opened, unless the author opens more. */
import { Check, ChevronDown, ChevronRight, Eye, Play, Sparkles, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Status } from "../../engine/behavior/tree";
import type { RunningNode } from "../../workers/run/running-tree";
import { useInspection } from "./game";
import { PartIcon } from "./part-icon";

const MARKS: Record<Status, ReactNode> = {
  running: <Play size={11} aria-label="Running" />,
  success: <Check size={12} aria-label="Succeeded" />,
  failure: <X size={12} aria-label="Failed" />,
};

/** A loop runs for as long as the story does, also while there is nothing for it to do. */
const isBusy = ({ status, children }: RunningNode): boolean =>
  status === "running" && (children.length === 0 || children.some(isBusy));

/** The beats to come are named by their events. */
function summaryOf({ part, children }: RunningNode): string[] {
  return part.sort === "event" ? [part.label] : children.flatMap(summaryOf);
}

function Branch({ node }: { node: RunningNode }): ReactNode {
  const [isOpened, setOpened] = useState<boolean>();
  const { part, status, isInserted, children } = node;
  const isOpen = children.length > 0 && (isOpened ?? isBusy(node));
  const isWatching = status === "running" && !isBusy(node);
  const label = (part.sort === "beat" && !isOpen && summaryOf(node).join("; ")) || part.label;
  const face = (
    <>
      <PartIcon node={node} size={13} />
      <span className="grow">{label}</span>
      {isInserted && <Sparkles size={12} className="mark-planner" aria-label="Added by the planner" />}
      {isWatching ? <Eye size={12} aria-label="Watching" /> : status && MARKS[status]}
    </>
  );
  const marks = { className: "note", "data-running": isBusy(node), "data-status": status };
  return (
    <li>
      {children.length === 0 ? (
        <div {...marks}>
          <i />
          {face}
        </div>
      ) : (
        <button {...marks} aria-expanded={isOpen} onClick={() => setOpened(!isOpen)}>
          {isOpen ? <ChevronDown size={12} aria-hidden /> : <ChevronRight size={12} aria-hidden />}
          {face}
        </button>
      )}
      {isOpen && (
        <ul>
          {children.map((child) => (
            <Branch key={child.name} node={child} />
          ))}
        </ul>
      )}
    </li>
  );
}

export function RunningTree(): ReactNode {
  const tree = useInspection((remote) => remote.tree());
  return (
    <ul className="live-tree" aria-label="The tree as it runs">
      {tree?.children.map((part) => (
        <Branch key={part.name} node={part} />
      ))}
    </ul>
  );
}
