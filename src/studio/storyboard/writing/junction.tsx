/** Where the story branches, rejoins, loops or ends, as the outline lists it. */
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
import { type ReactNode } from "react";
import { beatName, type Direction, directionInWords, directionsOf } from "../../../engine/conversation/directions";
import { capitalise } from "../../../engine/logic/describe";
import type { Id } from "../../../engine/model/ids";
import type { Arc, Beat } from "../../../engine/model/project";
import { revealBeat } from "../../commands/board-edits";
import { useShownWorld } from "../../document/shown-world";
import { EndingName } from "../../forms/beat-form";
import { useShape } from "../../jobs/story";
import { beginNaming } from "../../view/caret";
import { select } from "../../view/view";

import { BeatNotes } from "../notes";

import { isJunction } from "../../../engine/model/arcs";
import { Remark } from "./card-words";

export const DIRECTION_ICONS: Record<Direction["sort"], LucideIcon> = {
  choice: MousePointerClick,
  condition: CircleHelp,
  storylet: Shuffle,
  onward: CornerDownRight,
  call: Redo,
  return: Undo,
  stop: CircleStop,
};

export const BranchName = ({ beat: { id, label } }: { beat: Beat }): ReactNode => (
  <p className="branch-name" onDoubleClick={() => beginNaming(id)}>
    <GitBranch size={15} aria-hidden /> <strong className="clip">{label}</strong>
  </p>
);

function Way({ arc, direction }: { arc: Arc; direction: Direction }): ReactNode {
  const { sort, choice, terms, to, note } = direction;
  const Icon = DIRECTION_ICONS[sort];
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

/** It is only a junction. The label of any other beat stands above its cards. */
export const isOnlyJunction = (beat: Beat): boolean =>
  beat.cards.length === 0 && beat.until === undefined && isJunction(beat);

/** It names other beats, so it follows the whole arc's shape. */
export function Junction({ id }: { id: Id }): ReactNode {
  const world = useShownWorld();
  const { arc } = useShape();
  const beat = arc.beats.find((each) => each.id === id);
  if (!beat) return null;
  const { label, ending } = beat;
  return (
    <div
      className="junction"
      role="group"
      aria-label={`${beatName(arc, id)}: where the story goes`}
      onClick={() => select({ type: "beat", id })}
    >
      {label !== undefined && isOnlyJunction(beat) && <BranchName beat={beat} />}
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
