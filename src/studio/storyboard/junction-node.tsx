/** Where the story branches, rejoins, loops or ends, and the lines in the margin that show where it goes. */
import type { Node, NodeProps } from "@xyflow/react";
import {
  ArrowRight,
  CircleHelp,
  CircleStop,
  CornerDownRight,
  GitBranch,
  type LucideIcon,
  MousePointerClick,
  Redo,
  Shuffle,
  StickyNote,
  Undo,
} from "lucide-react";
import { memo, type ReactNode } from "react";
import { beatName, type Direction, directionInWords, directionsOf } from "../../engine/conversation/directions";
import { capitalise } from "../../engine/logic/describe";
import type { Id } from "../../engine/model/ids";
import type { Arc } from "../../engine/model/project";
import { revealBeat } from "../commands/board-edits";
import { useShownWorld } from "../document/shown-world";
import { EndingName } from "../forms/beat-form";
import { useShape } from "../jobs/story";
import { select } from "../view/view";
import { isBare, junctionId, LANE, type Layout } from "./layout";
import { BeatNotes } from "./notes";
import { pathThrough } from "./path";
import { Remark } from "./writing/card-words";

export type JunctionNodeType = Node<{ id: Id }, "junction">;

const LINE_HEIGHT = 28;

const ICONS: Record<Direction["sort"], LucideIcon> = {
  choice: MousePointerClick,
  condition: CircleHelp,
  storylet: Shuffle,
  onward: CornerDownRight,
  call: Redo,
  return: Undo,
  stop: CircleStop,
};

export const BranchName = ({ label }: { label: string }): ReactNode => (
  <p className="branch-name">
    <GitBranch size={15} aria-hidden /> <strong className="clip">{label}</strong>
  </p>
);

function Way({ arc, direction }: { arc: Arc; direction: Direction }): ReactNode {
  const { sort, choice, terms, to, note } = direction;
  const Icon = ICONS[sort];
  return (
    <p className="way" title={[directionInWords(arc, direction), note].filter(Boolean).join("\n")}>
      <Icon size={15} aria-hidden />
      <span className="clip grow">
        {choice !== undefined && (
          <strong>
            “<bdi>{choice}</bdi>”{" "}
          </strong>
        )}
        {choice === undefined ? capitalise(terms) : terms}
      </span>
      {note && <StickyNote size={13} aria-label={`Note: ${note}`} />}
      {to !== undefined && (
        <button className="target nokey" onClick={(click) => [click.stopPropagation(), revealBeat(to)]}>
          <ArrowRight size={13} aria-label="leads to" /> <span className="clip">{beatName(arc, to)}</span>
        </button>
      )}
    </p>
  );
}

export const JunctionNode = ({ data }: NodeProps<JunctionNodeType>): ReactNode => <Junction {...data} />;

/** It names other beats, so it follows the whole arc's shape. */
export function Junction({ id }: JunctionNodeType["data"]): ReactNode {
  const world = useShownWorld();
  const { arc } = useShape();
  const beat = arc.beats.find((each) => each.id === id);
  if (!beat) return null;
  const { label, ending } = beat;
  return (
    <div
      className="junction nopan"
      role="group"
      aria-label={`${beatName(arc, id)}: where the story goes`}
      onClick={() => select({ type: "beat", id })}
    >
      {label !== undefined && isBare(beat) && <BranchName label={label} />}
      {directionsOf(world, beat).map((direction, i) => (
        <Way key={i} arc={arc} direction={direction} />
      ))}
      {ending !== undefined && (
        <p className="way">
          <EndingName id={ending} />
        </p>
      )}
      <Remark note={beat.note} />
      {beat.until === undefined && <BeatNotes beat={id} />}
    </div>
  );
}

/** The jumps from and to the selected beat stand out. */
export const Jumps = memo(function Jumps({
  arc,
  layout,
  selected,
  sight: [top, bottom],
}: {
  arc: Arc;
  layout: Layout;
  selected: number;
  sight: [number, number];
}): ReactNode {
  const { rows, boxes, jumps, margin } = layout;
  return (
    <svg className="jumps" aria-hidden>
      {jumps
        .filter(
          ({ from, to }) =>
            !rows[from].isHidden &&
            rows[Math.min(from, to)].y <= bottom &&
            rows[Math.max(from, to)].y + rows[from].height >= top,
        )
        .map(({ from, to, lane, exit }) => {
          const { id, label } = arc.beats[from];
          const start =
            (boxes.get(junctionId(id))?.y ?? 0) +
            3 +
            (exit + Number(label !== undefined && rows[from].isBare) + 0.5) * LINE_HEIGHT;
          const x = margin - (lane + 1.5) * LANE;
          const end = rows[to].y + (to === from ? 6 : 20);
          return (
            <g key={`${from} ${exit}`} data-lit={from === selected || to === selected}>
              <path
                d={pathThrough([
                  [margin, start],
                  [x, start],
                  [x, end],
                  [margin - 3, end],
                ])}
              />
              <path d={`M ${margin - 7} ${end - 4} l 5 4 l -5 4`} />
            </g>
          );
        })}
    </svg>
  );
});
