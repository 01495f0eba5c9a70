import { type ReactNode, useMemo } from "react";
import { Color, Shape, Vector2 } from "three";
import type { World } from "../../engine/logic/world";
import { between, boundsOf } from "../../engine/space/geometry";
import { usePlayback } from "../store/playback";
import { extentOf } from "./camera-rig";

const COARSE = new Color("#565c69");
const PLAIN_FLOOR = "#d8d2c4";

/** Floors lose their colour as their level of detail falls. */
export function Floors({ world, topLevel }: { world: World; topLevel: number }): ReactNode {
  const levels = usePlayback((playback) => playback.levels);
  const { places } = world.space;
  const shapes = useMemo(
    () =>
      places.map(
        ({ area }) => new Shape(area.outline.length < 3 ? undefined : area.outline.map(([x, z]) => new Vector2(x, -z))),
      ),
    [places],
  );
  const { min, max } = useMemo(() => boundsOf(extentOf(world)), [world]);
  const [x, z] = between(min, max, 0.5);
  return (
    <>
      <mesh position={[x, -0.33, z]}>
        <boxGeometry args={[max[0] - min[0] + 0.6, 0.6, max[1] - min[1] + 0.6]} />
        <meshBasicMaterial color="#4b505c" />
      </mesh>
      {places.map(({ id, area, depth }, index) => {
        const coarseness = topLevel > 1 ? (topLevel - (levels[index] ?? topLevel)) / (topLevel - 1) : 0;
        return (
          <mesh key={id} rotation-x={-Math.PI / 2} position-y={depth * 0.01} receiveShadow>
            <shapeGeometry args={[shapes[index]]} />
            <meshLambertMaterial color={new Color(area.color ?? PLAIN_FLOOR).lerp(COARSE, coarseness ** 2 * 0.88)} />
          </mesh>
        );
      })}
    </>
  );
}
