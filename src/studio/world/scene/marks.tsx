import { useThree } from "@react-three/fiber";
import { type ReactNode, useEffect, useLayoutEffect, useMemo } from "react";
import { useShallow } from "zustand/shallow";
import { pointsOf } from "../../../engine/editing/arrange";
import { lookup } from "../../../engine/model/ids";
import { inherited } from "../../../engine/model/kinds";
import type { Point } from "../../../engine/model/project";
import {
  between,
  distance,
  edgesOf,
  headingTo,
  radians,
  type Segment,
  stepFrom,
  turned,
} from "../../../engine/space/geometry";
import { DOORWAY_WIDTH } from "../../../engine/space/space";
import { Batch, joint } from "../../../scenery/batch";
import { currentProject } from "../../document/derived";
import { useDocument } from "../../document/document";
import { pickedRows, useView } from "../../view/view";
import { useDraft } from "./tools";

const BLUE = "#2f6df0";
const ABOVE_FLOOR = 0.07;
const ABOVE_WALLS = 0.92;

/** What is selected, and what is being drawn. */
export function Marks(): ReactNode {
  const invalidate = useThree((three) => three.invalidate);
  const picked = useView(pickedRows);
  // Of all that can be edited, only these move a mark.
  const marked = useDocument(
    useShallow(({ project }) =>
      picked.flatMap((ref): unknown[] => {
        const area = lookup(project.areas, ref.id);
        const object = lookup(project.objects, ref.id);
        return [
          ...pointsOf(project, ref),
          area?.walled,
          object?.heading,
          object && inherited(project.kinds, object.kind, "spots"),
        ];
      }),
    ),
  );
  const { corners, cursor, outline, opening } = useDraft();
  const batch = useMemo(() => new Batch(true), []);
  useEffect(() => () => batch.dispose(), [batch]);

  useLayoutEffect(() => {
    const at = ([x, z]: Point, height = ABOVE_FLOOR, heading = 0): ReturnType<typeof joint> =>
      joint(undefined, [x, height, z], [0, heading, 0]);
    const ring = (point: Point, size: number): void =>
      batch.add(at(point), ["ring", [size, 0.5, size], [0, 0, 0], BLUE]);
    const line = (edge: Segment, height?: number, width = 0.14): void =>
      batch.add(at(between(...edge, 0.5), height, headingTo(...edge)), [
        "box",
        [width, 0.04, distance(...edge) + width],
        [0, 0, 0],
        BLUE,
      ]);
    const project = currentProject();
    batch.begin();
    for (const ref of picked) {
      const points = pointsOf(project, ref);
      const object = ref.table === "objects" ? lookup(project.objects, ref.id) : undefined;
      const isWalled = ref.table === "areas" && lookup(project.areas, ref.id)?.walled;
      if (ref.table === "areas")
        for (const edge of edgesOf(points)) line(edge, isWalled ? ABOVE_WALLS : undefined, isWalled ? 0.28 : undefined);
      else for (const point of points) ring(point, 1.6);
      const spots =
        picked.length === 1 && object?.position ? (inherited(project.kinds, object.kind, "spots") ?? []) : [];
      for (const spot of spots) ring(turned(spot.position, radians(object?.heading ?? 0), points[0]), 0.45);
    }
    const path = [...(corners ?? []), ...(cursor && !outline ? [cursor] : [])];
    for (const edge of outline ? edgesOf(outline) : edgesOf(path).slice(0, -1)) line(edge);
    for (const point of path) batch.add(at(point), ["ball", [0.36, 0.36, 0.36], [0, 0, 0], BLUE]);
    if (opening) {
      const [a, b] = [-1, 1].map((side) =>
        stepFrom(opening.position, headingTo(...opening.edge), (side * (DOORWAY_WIDTH - 0.4)) / 2),
      );
      for (const height of [ABOVE_FLOOR, ABOVE_WALLS]) line([a, b], height, 0.4);
    }
    batch.end();
    invalidate();
  }, [batch, invalidate, marked, picked, corners, cursor, outline, opening]);
  return <primitive object={batch.group} />;
}
