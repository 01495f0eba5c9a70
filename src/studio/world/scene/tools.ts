/** What the pointer and the keys do in the scene, for each tool. */
import type { KeyboardEvent, PointerEvent as ReactPointerEvent } from "react";
import { create } from "zustand";
import { moveThings, pointsOf } from "../../../engine/editing/arrange";
import { type Opening, tidy } from "../../../engine/editing/layout";
import type { Point } from "../../../engine/model/project";
import { keyOf, type Ref, refsIn, rowAt } from "../../../engine/model/tables";
import { crossesItself, distance, sizeOf } from "../../../engine/space/geometry";
import { placeAt } from "../../../engine/space/space";
import type { Batch } from "../../../scenery/batch";
import { pickedThatExist } from "../../commands/row-edits";
import { currentProject, spaceOf } from "../../document/derived";
import { revise } from "../../document/edits";
import { pickWith } from "../../forms/row-list";
import type { Viewpoint } from "../../stage/viewpoint";
import type { Pointer } from "../../ui/drag";
import { toast } from "../../view/notices";
import { pick, useView } from "../../view/view";
import { openingAt, placeArea, placeAreaBeside, placePassage, rectangle } from "../placing";
import { follow, pointerOf } from "./follow";
import { GRID, isSnapping, onGrid, onOutlines } from "./snapping";

/** What a tool is in the middle of. None of it is in the document yet. */
export const useDraft = create<{
  corners?: Point[];
  cursor?: Point;
  outline?: Point[];
  opening?: Opening;
  box?: [Pointer, Pointer];
}>(() => ({}));

useView.subscribe(({ tool }, before) => tool !== before.tool && useDraft.setState({}, true));

const ARROWS: Partial<Record<string, Point>> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};
const SMALLEST_AREA = 0.5;
const NEAR_MISS = 0.45;

const isInScene = ({ table }: Ref): boolean => table !== "kinds";

function finishArea(outline: Point[]): void {
  useDraft.setState({}, true);
  if (outline.length < 3 || sizeOf(outline) < SMALLEST_AREA)
    toast("That is too small for an area. Drag a rectangle, or click each corner.");
  else if (crossesItself(outline)) toast("An area's outline cannot cross itself.");
  else placeArea(outline, useView.getState().tool === "room");
}

export class Tools {
  constructor(
    private readonly viewpoint: Viewpoint,
    private readonly batch: Batch<Ref>,
  ) {}

  private ground(event: MouseEvent | ReactPointerEvent): Point {
    return this.viewpoint.groundAt(pointerOf(event)) ?? [0, 0];
  }

  corner(event: MouseEvent | ReactPointerEvent, except?: string): Point {
    return isSnapping(event) ? onOutlines(currentProject(), this.ground(event), except) : tidy(this.ground(event));
  }

  /** A thing that is hit, or else one that is just missed, or else the floor. */
  private under(press: ReactPointerEvent): Ref | undefined {
    const project = currentProject();
    const point = this.ground(press);
    const hit = this.viewpoint
      .hitsAt(pointerOf(press), this.batch.group)
      .map(({ object, instanceId = -1 }) => this.batch.ownerOf(object, instanceId))
      .find((ref) => ref && rowAt(project, ref));
    const isNear = (ref: Ref): boolean =>
      pointsOf(project, ref).some((each) => distance(each, point) < NEAR_MISS * (ref.table === "passages" ? 1.6 : 1));
    const space = spaceOf(project);
    const area = placeAt(space, point);
    return (
      hit ??
      refsIn(project, ["passages", "objects"]).find(isNear) ??
      (area === undefined ? undefined : { table: "areas", id: space.places[area].id })
    );
  }

  hover(event: ReactPointerEvent): void {
    const { tool } = useView.getState();
    if (tool === "door" || tool === "passage")
      useDraft.setState({ opening: openingAt(isSnapping(event) ? onGrid(this.ground(event)) : this.ground(event)) });
    else if (tool !== "select") useDraft.setState({ cursor: this.corner(event) });
  }

  press(press: ReactPointerEvent): void {
    const { tool } = useView.getState();
    if (tool === "select") return this.select(press);
    if (tool === "room" || tool === "outdoors") return this.draw(press);
    this.hover(press);
    const { opening } = useDraft.getState();
    if (opening) useView.setState({ tool: "select" });
    placePassage(opening, tool === "door");
  }

  private draw(press: ReactPointerEvent): void {
    const start = this.corner(press);
    const { corners = [] } = useDraft.getState();
    follow(press, {
      move: (event) => corners.length === 0 && useDraft.setState({ outline: rectangle(start, this.corner(event)) }),
      end(outcome) {
        const { outline } = useDraft.getState();
        const closes =
          corners.length > 0 &&
          [corners[0], corners[corners.length - 1]].some((corner) => distance(corner, start) < GRID * 0.9);
        if (outcome === "cancel") useDraft.setState({}, true);
        else if (outline ?? closes) finishArea(outline ?? corners);
        else useDraft.setState({ corners: [...corners, start] });
      },
    });
  }

  /** A floor is dragged only once it is selected, so that a box can be drawn on any other. */
  private select(press: ReactPointerEvent): void {
    const target = this.under(press);
    const isAdding = press.shiftKey || press.ctrlKey || press.metaKey;
    const isPicked = target !== undefined && pickedThatExist().some((ref) => keyOf(ref) === keyOf(target));
    const click = (): void => (target ? pickWith(press, target) : isAdding ? undefined : pick([]));
    if (!target || isAdding || (target.table === "areas" && !isPicked)) return this.box(press, isAdding, click);
    if (!isPicked) pick([target]);
    const base = currentProject();
    const refs = pickedThatExist().filter(isInScene);
    const from = this.ground(press);
    const [anchor = from] = pointsOf(base, target);
    follow(press, {
      move: (event) => {
        const [x, z] = this.ground(event);
        const free: Point = [anchor[0] + x - from[0], anchor[1] + z - from[1]];
        const to = !isSnapping(event)
          ? free
          : target.table === "areas"
            ? onOutlines(base, free, target.id)
            : onGrid(free);
        revise("Move", () => moveThings(base, refs, [to[0] - anchor[0], to[1] - anchor[1]]));
      },
      end: (outcome) => outcome === "click" && refs.length > 1 && click(),
    });
  }

  private box(press: ReactPointerEvent, isAdding: boolean, click: () => void): void {
    const start = pointerOf(press);
    follow(press, {
      move: (event) => useDraft.setState({ box: [start, pointerOf(event)] }),
      end: (outcome, event) => {
        useDraft.setState({}, true);
        if (outcome === "click") click();
        if (outcome !== "drag") return;
        const project = currentProject();
        const end = pointerOf(event);
        const onScreen = this.viewpoint.projector();
        const isInside = ({ x, y }: Pointer): boolean =>
          (x - start.x) * (x - end.x) <= 0 && (y - start.y) * (y - end.y) <= 0;
        const caught = refsIn(project, ["areas", "objects"]).filter(
          (ref) => pointsOf(project, ref).length > 0 && pointsOf(project, ref).map(onScreen).every(isInside),
        );
        pick([
          ...new Map([...(isAdding ? pickedThatExist() : []), ...caught].map((ref) => [keyOf(ref), ref])).values(),
        ]);
      },
    });
  }

  key(event: KeyboardEvent): void {
    const { tool } = useView.getState();
    const { corners } = useDraft.getState();
    const direction = ARROWS[event.key];
    if (event.key === "Enter" && (tool === "room" || tool === "outdoors"))
      return corners ? finishArea(corners) : placeAreaBeside(tool === "room");
    if (!direction) return;
    event.preventDefault();
    const step = event.shiftKey ? GRID * 4 : isSnapping(event) ? GRID : 0.1;
    revise("Move", (project) =>
      moveThings(project, pickedThatExist().filter(isInScene), [direction[0] * step, direction[1] * step]),
    );
  }
}
