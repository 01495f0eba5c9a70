import type { NodeProps } from "@xyflow/react";
import { Repeat, TriangleAlert } from "lucide-react";
import { memo, type ReactNode } from "react";
import { directionsOf } from "../../../engine/conversation/directions";
import { capitalise } from "../../../engine/logic/describe";
import { isEqual } from "../../../engine/model/equal";
import { useShownWorld } from "../../document/shown-world";
import { useBeatRemarks } from "../../jobs/reviews";
import { askForCaret } from "../../view/caret";
import { select, useView } from "../../view/view";
import { DIRECTION_ICONS } from "../writing/junction";
import type { WayNodeType } from "./nodes";
import { lineId } from "./panels";

const Label = memo(function Label({ line: { id, lead, beat }, isBack }: WayNodeType["data"]): ReactNode {
  const world = useShownWorld();
  const way = lead.type === "after" ? lead.way : undefined;
  const warning = useBeatRemarks(beat?.id ?? "").ofWays.find((each) => each.way === way)?.message;
  const isSelected = useView(({ selection }) => selection.type === "way" && lineId(selection.lead) === id);
  const index = Math.max(0, beat?.exits?.findIndex((exit) => exit.id === way) ?? 0);
  const direction = beat && directionsOf(world, beat).at(index);
  if (!direction) return null;
  const { sort, choice, terms, note } = direction;
  const Icon = warning ? TriangleAlert : isBack ? Repeat : DIRECTION_ICONS[sort];
  const title = [choice && `“${choice}”`, capitalise(terms), note, warning].filter(Boolean).join("\n");
  return (
    <div className="zoom-face way-face">
      <button
        className="way-label nopan nokey"
        data-stop
        data-sort={sort}
        data-warns={warning !== undefined}
        data-back={isBack}
        title={title}
        aria-pressed={isSelected}
        onClick={() => select({ type: "way", lead })}
        onDoubleClick={() => askForCaret(`way ${beat.id} ${index}`)}
      >
        <Icon size={12} aria-hidden />
        <span>
          {choice !== undefined && (
            <strong>
              <bdi>{choice}</bdi>{" "}
            </strong>
          )}
          {choice === undefined ? capitalise(terms) : terms}
        </span>
      </button>
    </div>
  );
}, isEqual);

/** The words on a way: what the player is offered, and when it is open. */
export const WayNode = ({ data }: NodeProps<WayNodeType>): ReactNode => <Label {...data} />;
