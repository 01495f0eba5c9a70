import { useThree } from "@react-three/fiber";
import { type ReactNode, useLayoutEffect } from "react";
import type { Ref } from "../../../engine/model/tables";
import { between, boundsOf, distance } from "../../../engine/space/geometry";
import type { Batch } from "../../stage/batch";
import { Floors } from "../../stage/floors";
import { Lights } from "../../stage/lights";
import { onModelLoaded } from "../../stage/models";
import { currentProject, spaceOf } from "../../store/derived";
import { useDocument } from "../../store/document";
import { useTheme } from "../../store/theme";
import { useUnreachable } from "./labels";
import { Sketchbook } from "./sketchbook";

const GRIDS = { light: "#d3d7e0", dark: "#2b2f38" };
const UNREACHABLE = "#5b5560";

function Ground(): ReactNode {
  const theme = useTheme((state) => state.theme);
  const { places } = useDocument(({ project }) => spaceOf(project));
  const unreachable = useUnreachable();
  const { min, max } = boundsOf(places.flatMap(({ bounds }) => [bounds.min, bounds.max]));
  const [centre, reach] = [between(min, max, 0.5), Math.ceil(distance(min, max) / 20) * 10 + 4];
  const span = Math.min(400, reach * 2 + 72);
  return (
    <>
      <Lights centre={centre} reach={reach} />
      <gridHelper
        args={[span, span, GRIDS[theme], GRIDS[theme]]}
        position={[Math.round(centre[0]), -0.02, Math.round(centre[1])]}
      />
      <Floors places={places} wash={UNREACHABLE} shareOf={(area) => (unreachable.includes(area) ? 0.7 : 0)} />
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
