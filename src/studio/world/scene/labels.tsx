import { TriangleAlert } from "lucide-react";
import { memo, type ReactNode, useMemo } from "react";
import { createPortal } from "react-dom";
import { capitalise } from "../../../engine/logic/describe";
import { boundsOf, between } from "../../../engine/space/geometry";
import { spaceOf } from "../../document/derived";
import { useDocument } from "../../document/document";
import { useChecks } from "../../jobs/checks";
import { Anchored } from "../../stage/anchored";
import type { Viewpoint } from "../../stage/viewpoint";
import { useDraft } from "./tools";

const MOST_LABELS = 150;

/** The areas that the checker found nobody could get to. */
export function useUnreachable(): number[] {
  const { places } = useDocument(({ project }) => spaceOf(project));
  const byRow = useChecks((checks) => checks.byRow);
  return useMemo(
    () =>
      [...places.keys()].filter((area) =>
        byRow.get(`areas.${places[area].id}`)?.some(({ place }) => place === `areas.${places[area].id}`),
      ),
    [places, byRow],
  );
}

export const AreaNames = memo(function AreaNames({ viewpoint }: { viewpoint: Viewpoint }): ReactNode {
  const { places } = useDocument(({ project }) => spaceOf(project));
  const unreachable = useUnreachable();
  return places.slice(0, MOST_LABELS).map(({ id, area, centre }, index) => {
    const isRectangle = area.outline.length === 4;
    const { min, max } = boundsOf(area.outline);
    return (
      <Anchored
        key={id}
        viewpoint={viewpoint}
        at={() => (isRectangle ? [min[0] + 0.3, area.walled ? 0.9 : 0, max[1] - 0.25] : [centre[0], 0, centre[1]])}
      >
        <span className="area-label" data-centred={!isRectangle} data-unreachable={unreachable.includes(index)}>
          {capitalise(area.label.replace(/^the /i, ""))}
          {unreachable.includes(index) && (
            <>
              <TriangleAlert size={10} aria-hidden /> unreachable
            </>
          )}
        </span>
      </Anchored>
    );
  });
});

/** The size of the rectangle that is being drawn, or the selection box. */
export function DraftOverlay({ viewpoint }: { viewpoint: Viewpoint }): ReactNode {
  const { outline, box } = useDraft();
  if (box) {
    const [{ x, y }, end] = box;
    return createPortal(
      <div
        className="selection-box"
        style={{
          left: Math.min(x, end.x),
          top: Math.min(y, end.y),
          width: Math.abs(x - end.x),
          height: Math.abs(y - end.y),
        }}
      />,
      document.body,
    );
  }
  if (!outline) return null;
  const { min, max } = boundsOf(outline);
  const [x, z] = between(min, max, 0.5);
  return (
    <Anchored viewpoint={viewpoint} at={() => [x, 0, z]}>
      <span className="area-label" data-centred>
        {[0, 1].map((axis) => Number((max[axis] - min[axis]).toFixed(1))).join(" × ")} m
      </span>
    </Anchored>
  );
}
