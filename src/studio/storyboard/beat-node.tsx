import type { Node, NodeProps } from "@xyflow/react";
import { CircleHelp, Flag, GripVertical } from "lucide-react";
import { memo, type ReactNode } from "react";
import { conditionInWords, guardInWords } from "../../engine/conversation/directions";
import { capitalise } from "../../engine/logic/describe";
import type { Id } from "../../engine/model/ids";
import { commands } from "../commands/commands";
import { useShownWorld } from "../document/shown-world";
import { usePlanning } from "../jobs/planning";
import { select, useView } from "../view/view";
import { BranchName } from "./junction-node";
import { BeatNotes } from "./notes";
import { ActHeading, type ShownAct } from "./writing/acts";

export type BeatNodeType = Node<{ beat: Id; number: number; isBare: boolean; label?: string; when?: string }, "beat">;
export type ConditionNodeType = Node<{ beat: Id; until: string }, "condition">;

export type ActNodeType = Node<{ arc: Id; act: ShownAct }, "act">;

export const ActNode = ({ data }: NodeProps<ActNodeType>): ReactNode => <ActHeading {...data} />;

const useIsSelected = (beat: Id): boolean =>
  useView(({ selection }) => selection.type === "beat" && selection.id === beat);

function Guard({ when }: { when: string }): ReactNode {
  const text = guardInWords(useShownWorld(), when);
  return (
    <p className="guard note" title={text}>
      <CircleHelp size={13} aria-hidden /> <span className="clip">{text}</span>
    </p>
  );
}

export const BeatNode = ({ data }: NodeProps<BeatNodeType>): ReactNode => <Band {...data} />;

const Band = memo(function Band({ beat, number, isBare, label, when }: BeatNodeType["data"]): ReactNode {
  const isSelected = useIsSelected(beat);
  return (
    <div className="beat" data-selected={isSelected} data-bare={isBare}>
      <button
        className="beat-handle nokey"
        aria-label={`Beat ${number}`}
        aria-pressed={isSelected}
        title="Click to see the world at this beat. Drag to move the beat."
        onClick={() => select({ type: "beat", id: beat })}
      >
        {number}
        <GripVertical size={14} className="on-hover" aria-hidden />
      </button>
      <div className="beat-heading">
        {label !== undefined && <BranchName label={label} />}
        {when !== undefined && <Guard when={when} />}
      </div>
    </div>
  );
});

/** A beat's condition: what must be so, however it comes about. */
export function ConditionNode({ data: { beat, until } }: NodeProps<ConditionNodeType>): ReactNode {
  const sentence = conditionInWords(useShownWorld(), until);
  const isStuck = usePlanning(
    ({ answer }) => answer?.status === "impossible" && answer.beat === beat && answer.cards.length === 0,
  );
  return (
    <article
      className="card condition nopan"
      data-blame={isStuck ? "stuck" : undefined}
      onClick={() => select({ type: "beat", id: beat })}
      onDoubleClick={commands.editCondition.run}
    >
      <header className="row">
        <Flag size={16} aria-hidden />
        <strong className="grow">By now</strong>
      </header>
      <div className="marks">{isStuck && <span className="badge blame">Stuck</span>}</div>
      <p className="sentence">{capitalise(sentence)}</p>
      <BeatNotes beat={beat} mostNeeds={2} />
    </article>
  );
}
