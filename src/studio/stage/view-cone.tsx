import { useViewing } from "../commands/viewing";
import { useFrame } from "@react-three/fiber";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { BufferAttribute, BufferGeometry, DoubleSide } from "three";
import { eyeOf } from "../../engine/detail/observability";
import type { Setting } from "../../engine/logic/world";
import { isEqual } from "../../engine/model/equal";
import { boundsOf, edgesOf, type Segment, stepFrom } from "../../engine/space/geometry";
import { edgesOfOccluder, occludersOf, reachOfSight } from "../../engine/space/sight";
import { extentOf } from "../../scenery/diorama";
import { live } from "../run/playback";

const RAYS = 140;

/** All that blocks the view, as the latest frame has it. */
export const liveBlocks = ({ space }: Setting): Segment[] => [
  ...occludersOf(space, live.frame?.open ?? []),
  ...(live.frame?.blocks ?? []),
  ...live.viewing.occluders.flatMap(edgesOfOccluder),
];

/** The ground that an observer can see. */
function ViewCone({ world, index }: { world: Setting; index: number }): ReactNode {
  const geometry = useMemo(() => {
    const fan = new BufferGeometry();
    fan.setAttribute("position", new BufferAttribute(new Float32Array((RAYS + 2) * 3), 3));
    fan.setAttribute("color", new BufferAttribute(new Float32Array((RAYS + 2) * 4), 4));
    return fan.setIndex(Array.from({ length: RAYS }, (_, ray) => [0, ray + 1, ray + 2]).flat());
  }, []);
  useEffect(() => () => geometry.dispose(), [geometry]);

  const rim = useMemo(() => {
    const { min, max } = boundsOf(extentOf(world));
    return edgesOf([min, [max[0], min[1]], max, [min[0], max[1]]]);
  }, [world]);

  const drawn = useRef<{ world: Setting; sight: unknown }>(undefined);
  useFrame(() => {
    const sight = [live.viewing, live.frame?.open, live.frame?.blocks];
    if (drawn.current?.world === world && isEqual(drawn.current.sight, sight)) return;
    drawn.current = { world, sight };
    const { observers, settings } = live.viewing;
    const eye = eyeOf(observers.at(index) ?? observers[0], settings);
    const occluders = [...liveBlocks(world), ...rim];
    const { position, color } = geometry.attributes;
    for (let point = 0; point < RAYS + 2; point++) {
      const heading = eye.heading + ((point - 1) / RAYS - 0.5) * eye.fieldOfView;
      const reach = point === 0 ? 0 : reachOfSight(eye, heading, occluders);
      const [x, z] = stepFrom(eye.position, heading, reach);
      position.setXYZ(point, x, 0.06, z);
      color.setXYZW(point, 0.05, 0.28, 1, 0.42 * (1 - reach / eye.range));
    }
    position.needsUpdate = color.needsUpdate = true;
  });

  return (
    <mesh geometry={geometry} frustumCulled={false}>
      <meshBasicMaterial vertexColors transparent depthWrite={false} side={DoubleSide} forceSinglePass />
    </mesh>
  );
}

export function ViewCones({ world }: { world: Setting }): ReactNode {
  return useViewing().observers.map((_, index) => <ViewCone key={index} world={world} index={index} />);
}
