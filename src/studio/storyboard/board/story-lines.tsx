/** The lines that the story goes along. A click selects one, and its end can be dragged to another beat. */
import { Spline } from "lucide-react";
import { memo, type ReactNode } from "react";
import { isEqual } from "../../../engine/model/equal";
import type { Lead } from "../../../engine/model/way-edits";
import type { Passed } from "../../../engine/story/route-report";
import { type Corner, pathThrough } from "../../../layout/path";
import { Arrow, Arrowheads } from "../../chart/arrow";
import { beginDrag } from "../../ui/drag";
import { select, useView } from "../../view/view";
import { isOn, type Visible } from "./nodes";
import { lineId } from "./panels";
import type { Scene } from "./scene";

/** How far before its arrow's point a line is taken hold of. */
const GRIP_OFFSET = 9;

const GHOST = (
  <>
    <Spline size={16} aria-hidden /> This way
  </>
);

interface LineProps {
  id: string;
  lead: Lead;
  corners: Corner[];
  className: string;
  isSelected: boolean;
  canBeLed: boolean;
}

const StoryLine = memo(function StoryLine({
  id,
  lead,
  corners,
  className,
  isSelected,
  canBeLed,
}: LineProps): ReactNode {
  const [before, end] = corners.slice(-2);
  const [x, y] = end.map((at, axis) => at - Math.sign(at - before[axis]) * GRIP_OFFSET);
  return (
    <Arrow
      corners={corners}
      className={className}
      isSelected={isSelected}
      onClick={() => select({ type: "way", lead })}
    >
      {canBeLed && (
        <circle
          className="way-end"
          cx={x}
          cy={y}
          onPointerDown={(press) => beginDrag(press, { type: "end", id }, GHOST)}
        >
          <title>Drag it to lead this way elsewhere</title>
        </circle>
      )}
    </Arrow>
  );
}, isEqual);

interface Props {
  scene: Scene;
  visible: Visible;
  /** The routes to an ending, and the route that has been chosen. */
  lit?: Passed;
  route?: Passed;
}

export const StoryLines = memo(function StoryLines({ scene, visible, lit, route }: Props): ReactNode {
  const selected = useView(({ selection }) => (selection.type === "way" ? lineId(selection.lead) : undefined));
  const marked = lit ?? route;
  const lines = visible.lines.map((line) => ({ line, isMarked: marked !== undefined && isOn(marked, line) }));
  // Lines share their stems, so those that stand out are drawn last.
  const rank = ({ line, isMarked }: (typeof lines)[number]): number => (line.id === selected ? 2 : Number(isMarked));
  return (
    <svg className="chart-lines story-lines" aria-hidden>
      <Arrowheads />
      {scene.tethers.map((corners, i) => (
        <path key={i} className="tether" d={pathThrough(corners)} />
      ))}
      {lines
        .sort((a, b) => rank(a) - rank(b))
        .map(({ line: { id, lead, to }, isMarked }) => {
          const { corners = [], isBack } = scene.courses.get(id) ?? {};
          const classes = ["lead", lead.type === "call" && "dashed", isBack && "back", isMarked ? "lit" : lit && "dim"];
          const canBeLed = lead.type === "call" || (lead.type === "after" && to !== `end ${lead.beat}`);
          const className = classes.filter(Boolean).join(" ");
          return <StoryLine key={id} {...{ id, lead, corners, className, canBeLed }} isSelected={id === selected} />;
        })}
    </svg>
  );
});
