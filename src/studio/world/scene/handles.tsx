/** The grips on what is selected: an area's corners and sides, and a knob for turning objects. */
import { RotateCw } from "lucide-react";
import type { PointerEvent, ReactNode } from "react";
import { middleOf, turnThings } from "../../../engine/editing/arrange";
import { reshapeArea } from "../../../engine/editing/layout";
import { type Id, lookup } from "../../../engine/model/ids";
import type { Point, Project } from "../../../engine/model/project";
import type { Ref } from "../../../engine/model/tables";
import {
  between,
  crossesItself,
  edgesOf,
  headingTo,
  isRectangle,
  radians,
  shareAlong,
  sizeOf,
  stepFrom,
} from "../../../engine/space/geometry";
import { useProject } from "../../document/derived";
import { revise } from "../../document/edits";
import { Anchored } from "../../stage/anchored";
import type { Viewpoint } from "../../stage/viewpoint";
import { pickedRows, useView } from "../../view/view";
import { rectangle } from "../placing";
import { follow, pointerOf } from "./follow";
import { isSnapping } from "./snapping";
import type { Tools } from "./tools";

const KNOB_METRES = 1.35;
const SNAP_DEGREES = 15;
const MOST_CORNERS = 80;

interface Props {
  viewpoint: Viewpoint;
  tools: Tools;
  project: Project;
}

function AreaGrips({ viewpoint, tools, project, id }: Props & { id: Id }): ReactNode {
  const { outline } = project.areas[id];
  function reshape(next: Point[]): void {
    if (next.length >= 3 && sizeOf(next) >= 0.5 && !crossesItself(next))
      revise("Reshape", () => reshapeArea(project, id, next));
  }
  function grip(
    key: string,
    [x, z]: Point,
    title: string,
    dragged: (to: Point) => Point[],
    doubled: Point[],
  ): ReactNode {
    function grab(press: PointerEvent): void {
      press.stopPropagation();
      if (press.button === 0) follow(press, { move: (event) => reshape(dragged(tools.corner(event, id))) });
    }
    return (
      <Anchored key={key} viewpoint={viewpoint} at={() => [x, 0, z]}>
        <span
          className={`grip ${key.split(" ")[0]}`}
          title={title}
          onPointerDown={grab}
          onDoubleClick={() => reshape(doubled)}
        />
      </Anchored>
    );
  }
  return edgesOf(outline.length > MOST_CORNERS ? [] : outline).flatMap((edge, i) => {
    const middle = between(...edge, 0.5);
    const withCorner = (to: Point): Point[] =>
      isRectangle(outline) ? rectangle(to, outline[(i + 2) % 4]) : outline.with(i, to);
    function withSide(to: Point): Point[] {
      const foot = between(...edge, shareAlong(edge, to));
      return outline.map((point) =>
        edge.includes(point) ? [point[0] + to[0] - foot[0], point[1] + to[1] - foot[1]] : point,
      );
    }
    return [
      grip(`corner ${i}`, edge[0], "Drag the corner. Double-click removes it.", withCorner, outline.toSpliced(i, 1)),
      grip(
        `side ${i}`,
        middle,
        "Drag the side. Double-click adds a corner.",
        withSide,
        outline.toSpliced(i + 1, 0, middle),
      ),
    ];
  });
}

function TurningKnob({ viewpoint, project, refs }: Props & { refs: Ref[] }): ReactNode {
  const middle = middleOf(project, refs);
  const { heading = 0 } = project.objects[refs[0].id];
  const [x, z] = stepFrom(middle, radians(heading), KNOB_METRES);
  function grab(press: PointerEvent): void {
    press.stopPropagation();
    follow(press, {
      move(event) {
        const degrees = (headingTo(middle, viewpoint.groundAt(pointerOf(event)) ?? [x, z]) * 180) / Math.PI;
        const step = isSnapping(event) ? SNAP_DEGREES : 1;
        revise("Turn", () => turnThings(project, refs, Math.round(degrees / step) * step - heading));
      },
    });
  }
  return (
    <Anchored viewpoint={viewpoint} at={() => [x, 0, z]}>
      <span className="grip knob" title="Drag to turn, or press Q or E" onPointerDown={grab}>
        <RotateCw size={10} strokeWidth={3} aria-hidden />
      </span>
    </Anchored>
  );
}

export function Handles(props: Omit<Props, "project">): ReactNode {
  const project = useProject();
  const picked = useView(pickedRows);
  const isSelecting = useView((view) => view.tool === "select");
  if (!isSelecting || picked.length === 0) return null;
  const [{ table, id }] = picked;
  if (picked.length === 1 && table === "areas")
    return lookup(project.areas, id) && <AreaGrips {...props} project={project} id={id} />;
  const areObjects = picked.every((ref) => ref.table === "objects" && lookup(project.objects, ref.id)?.position);
  return areObjects && <TurningKnob {...props} project={project} refs={picked} />;
}
