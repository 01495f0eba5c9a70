/** A panel of the board: the band behind a beat's cards, or a junction, an end, an act's heading or a fold. */
import type { NodeProps } from "@xyflow/react";
import {
  CircleHelp,
  CircleStop,
  CornerDownRight,
  GitBranch,
  GitFork,
  type LucideIcon,
  Play,
  Redo,
  Shuffle,
  Split,
  StickyNote,
  Undo,
} from "lucide-react";
import { memo, type ReactNode } from "react";
import { conditionInWords, guardInWords } from "../../../engine/conversation/directions";
import { isEqual } from "../../../engine/model/equal";
import type { Id } from "../../../engine/model/ids";
import type { Beat } from "../../../engine/model/project";
import { steeringOf } from "../../../engine/model/steering";
import { useShownWorld } from "../../document/shown-world";
import { EndingName } from "../../forms/beat-form";
import { useOfStory } from "../../jobs/story";
import { askForCaret, beginNaming } from "../../view/caret";
import { select, useView } from "../../view/view";
import { BeatNotes, hasJunction } from "../notes";
import { Passes } from "../passes";
import { ActHeading } from "../writing/acts";
import { FoldCard } from "./fold-card";
import { LinkHandle } from "./link-handle";
import type { PanelNodeType } from "./nodes";
import type { Panel } from "./panels";
import { pointAtEnding } from "./use-routes";

type Props = PanelNodeType["data"];

const useIsSelected = ({ beats }: Panel): boolean =>
  useView(({ selection }) => selection.type === "beat" && beats.some(({ id }) => id === selection.id));

function Guard({ when }: { when: string }): ReactNode {
  const text = guardInWords(useShownWorld(), when);
  return (
    <span className="guard" title={text}>
      <CircleHelp size={12} aria-hidden /> <span className="clip">{text}</span>
    </span>
  );
}

/** What is said of the beats that steer. The remarks on any other are on its first card. */
function Remarks({ beats }: Panel): ReactNode {
  return beats.filter(hasJunction).map(({ id, until, note }) => (
    <div key={id} className="beat-remarks">
      {note && (
        <StickyNote size={12} className="mark-warning" role="img" aria-label={`Note: ${note}`}>
          <title>{note}</title>
        </StickyNote>
      )}
      {until === undefined && <BeatNotes beat={id} />}
    </div>
  ));
}

function Band({ arc, panel, beat }: Props & { beat: Beat }): ReactNode {
  const isSelected = useIsSelected(panel);
  const [{ id, label }] = panel.beats;
  return (
    <div className="beat" data-selected={isSelected}>
      <div
        className="beat-head board-grip"
        title="Click to see the world at this beat, or twice to name it. Drag it onto a line, or to anywhere else."
      >
        <div
          className="zoom-face"
          onClick={() => select({ type: "beat", id: beat.id })}
          onDoubleClick={() => beginNaming(id)}
        >
          <button
            className="beat-number nokey"
            data-stop
            aria-label={`Beat ${panel.row + 1}`}
            aria-pressed={isSelected}
          >
            {panel.row + 1}
          </button>
          {label && (
            <button
              className="branch clip nokey"
              title={label}
              onClick={(click) => [click.stopPropagation(), select({ type: "beat", id })]}
            >
              {label}
            </button>
          )}
          {beat.when !== undefined && <Guard when={beat.when} />}
          <Remarks {...panel} />
          <Passes arc={arc} beat={beat.id} />
        </div>
      </div>
    </div>
  );
}

function wordsFor(beat: Beat): [LucideIcon, string] {
  const steering = steeringOf(beat);
  if (steering === "return") return [Undo, "Back to where this was called"];
  if (steering === "stop") return [CircleStop, "This arc is over"];
  if (steering === "call") return [Redo, "Play another part"];
  if (steering !== "fork") return [CornerDownRight, "Go on"];
  if (beat.picks) return [Shuffle, "Whichever fits best"];
  return beat.exits?.some(({ choice }) => choice !== undefined) ? [Split, "A choice"] : [GitFork, "It depends"];
}

function Pill({ arc, panel, beat }: Props & { beat: Beat }): ReactNode {
  const isSelected = useIsSelected(panel);
  const isOwn = panel.id === beat.id;
  const [first] = panel.beats;
  const label = isOwn ? first.label : undefined;
  const [Icon, words] = wordsFor(beat);
  const isName = label && (Icon === CornerDownRight || Icon === CircleStop);
  const number = panel.row + 1 - (isName ? panel.beats.indexOf(beat) : 0);
  const rename = (): void => (beat.ending === undefined ? beginNaming(first.id) : askForCaret(`ending ${beat.ending}`));
  const point = (id?: Id) => (): unknown => pointAtEnding(id);
  return (
    <div
      className="pill board-grip"
      data-sort={beat.ending === undefined ? panel.sort : "ending"}
      data-selected={isSelected}
      onPointerEnter={point(beat.id)}
      onPointerLeave={point()}
    >
      <div
        className="zoom-face"
        onClick={() => select({ type: "beat", id: (isName ? first : beat).id })}
        onDoubleClick={rename}
      >
        <button
          className="row nokey"
          data-stop
          aria-pressed={isSelected}
          title={`Beat ${number}`}
          onFocus={({ target }) => target.matches(":focus-visible") && point(beat.id)()}
          onBlur={point()}
        >
          <span className="visually-hidden">Beat {number}, </span>
          {beat.ending !== undefined ? (
            <EndingName id={beat.ending} />
          ) : (
            <>
              {isName ? <GitBranch size={14} aria-hidden /> : <Icon size={14} aria-hidden />}
              <span className="clip">{label ? <strong>{label}</strong> : words}</span>
            </>
          )}
          {beat.ending !== undefined && <Passes arc={arc} ending={beat.ending} />}
        </button>
        {isOwn && <Remarks {...panel} />}
      </div>
    </div>
  );
}

function Trigger(): ReactNode {
  const world = useShownWorld();
  const trigger = useOfStory(({ arc }) => arc.trigger?.trim());
  const text = trigger && `when ${conditionInWords(world, trigger)}`;
  return (
    text && (
      <span className="start-trigger clip" title={text}>
        {text}
      </span>
    )
  );
}

function Face({ arc, panel }: Props): ReactNode {
  const { sort, beat, fold } = panel;
  if (fold) return <FoldCard arc={arc} fold={fold} beats={panel.beats} />;
  if (!beat)
    return (
      <div className="pill board-grip" data-sort="start">
        <p className="zoom-face row">
          <Play size={12} aria-hidden /> <span className="clip">Start</span>
          <Trigger />
        </p>
      </div>
    );
  if (sort === "act")
    return (
      <div className="act-panel">
        <div className="zoom-face">
          <ActHeading arc={arc} id={beat.id} label={beat.act ?? ""} />
        </div>
      </div>
    );
  return sort === "beat" ? <Band arc={arc} panel={panel} beat={beat} /> : <Pill arc={arc} panel={panel} beat={beat} />;
}

const Whole = memo(function Whole({ arc, panel }: Props): ReactNode {
  const last = panel.beats.at(-1);
  const leadsOn = (panel.sort === "beat" || panel.sort === "junction") && last?.ending === undefined && !last?.returns;
  return (
    <>
      <Face arc={arc} panel={panel} />
      {last && leadsOn && <LinkHandle beat={last.id} number={panel.row + 1} isOpen={panel.tail !== undefined} />}
    </>
  );
}, isEqual);

export const PanelNode = ({ data }: NodeProps<PanelNodeType>): ReactNode => <Whole {...data} />;
