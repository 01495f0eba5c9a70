import { useThree } from "@react-three/fiber";
import { type ReactNode, useEffect, useLayoutEffect, useState } from "react";
import type { Ref } from "../../../engine/model/tables";
import { between, boundsOf, distance } from "../../../engine/space/geometry";
import type { Batch } from "../../../scenery/batch";
import { Floors } from "../../../scenery/floors";
import { Lights } from "../../../scenery/lights";
import { onModelLoaded } from "../../../scenery/models";
import { currentProject, spaceOf } from "../../document/derived";
import { useDocument } from "../../document/document";
import { useTheme } from "../../view/theme";
import { useUnreachable } from "./labels";
import { Sketchbook } from "./sketchbook";

const GRIDS = { light: "#d3d7e0", dark: "#2b2f38" };
const UNREACHABLE = "#5b5560";

function Ground(): ReactNode {
  const theme = useTheme((state) => state.theme);
  const { places } = useDocument(({ project }) => spaceOf(project));
  const unreachable = useUnreachable();
  const { min, max } = boundsOf(places.flatMap(({ bounds }) => [bounds.min, bounds.max]));
  const centre = between(min, max, 0.5);
  const reach = Math.ceil(distance(min, max) / 20) * 10 + 4;
  const span = Math.min(400, reach * 2 + 72);
  const lighting = useDocument(({ project }) => project.lighting);
  const invalidate = useThree((three) => three.invalidate);
  const [[floors, lights]] = useState(() => [new Floors(), new Lights()] as const);
  useEffect(() => () => [floors, lights].forEach((part) => part.dispose()), [floors, lights]);
  useLayoutEffect(() => {
    floors.show(places, (area) => [UNREACHABLE, unreachable.includes(area) ? 0.7 : 0]);
    lights.show(lighting, centre, reach);
    invalidate();
  });
  return (
    <>
      <primitive object={lights.group} />
      <gridHelper
        args={[span, span, GRIDS[theme], GRIDS[theme]]}
        position={[Math.round(centre[0]), -0.02, Math.round(centre[1])]}
      />
      <primitive object={floors.group} />
    </>
  );
}

/** The scene as the document has it. */
export function Contents({ batch }: { batch: Batch<Ref> }): ReactNode {
  const invalidate = useThree((three) => three.invalidate);
  useLayoutEffect(() => {
    let book = new Sketchbook(batch);
    const draw = (): unknown => book.show(currentProject()) && invalidate();
    const stops = [
      useDocument.subscribe(draw),
      onModelLoaded(() => [(book = new Sketchbook(batch)), draw()]),
      () => batch.dispose(),
    ];
    draw();
    return () => stops.forEach((stop) => stop());
  }, [batch, invalidate]);
  return (
    <>
      <Ground />
      <primitive object={batch.group} />
    </>
  );
}
