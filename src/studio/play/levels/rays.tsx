import { useFrame, useThree } from "@react-three/fiber";
import { type ReactNode, useEffect, useMemo } from "react";
import { BufferAttribute, BufferGeometry } from "three";
import { headsOf } from "../../../engine/detail/membrane";
import { eyeOf } from "../../../engine/detail/observability";
import type { Setting } from "../../../engine/logic/world";
import { LIMITS } from "../../../engine/model/limits";
import { between, contains, distance, headingTo } from "../../../engine/space/geometry";
import { canSee, reachOfSight } from "../../../engine/space/sight";
import { placeAt } from "../../../engine/space/space";
import { live } from "../../run/playback";
import { liveBlocks } from "../../stage/view-cone";
import { useInsight } from "./insight";

const EYE_HEIGHT = 1.7;
const CLEAR = [0.02, 0.5, 0.12];
const BLOCKED = [0.9, 0.02, 0.02];

/** The area that has been chosen, or else the one with the most characters in it. */
export function useFocus({ space, entities }: Setting): number {
  const usual = useMemo(() => {
    const heads = headsOf(space);
    const counts = space.places.map(() => 0);
    for (const { character, object } of entities) {
      const area = character && object?.position ? placeAt(space, object.position) : undefined;
      if (area !== undefined) counts[heads[area]]++;
    }
    return counts.indexOf(counts.reduce((most, count) => Math.max(most, count), 0));
  }, [space, entities]);
  return useInsight((insight) => insight.focus) ?? usual;
}

/** The rays that measure one area's visibility. A blocked one ends where it is stopped. */
export function Rays({ setting }: { setting: Setting }): ReactNode {
  const place = setting.space.places.at(useFocus(setting));
  const invalidate = useThree((three) => three.invalidate);
  const geometry = useMemo(() => {
    const numbers = (place?.samples.length ?? 0) * LIMITS.observers * 6;
    const attribute = (): BufferAttribute => new BufferAttribute(new Float32Array(numbers), 3);
    return new BufferGeometry().setAttribute("position", attribute()).setAttribute("color", attribute());
  }, [place]);
  useEffect(() => {
    invalidate();
    return () => geometry.dispose();
  }, [geometry, invalidate]);

  useFrame(() => {
    const { position, color } = geometry.attributes;
    const { observers, settings } = live.viewing;
    const blocks = liveBlocks(setting);
    let end = 0;
    for (const eye of observers.map((observer) => eyeOf(observer, settings))) {
      if (!place || contains(place.area.outline, eye.position)) continue;
      for (const point of place.samples.filter((sample) => canSee(eye, sample, []))) {
        const reach = reachOfSight(eye, headingTo(eye.position, point), blocks);
        const share = Math.min(1, reach / distance(eye.position, point));
        const [x, z] = between(eye.position, point, share);
        const [red, green, blue] = share < 1 ? BLOCKED : CLEAR;
        position.setXYZ(end, eye.position[0], EYE_HEIGHT, eye.position[1]);
        position.setXYZ(end + 1, x, 0.08 + (1 - share) * EYE_HEIGHT, z);
        for (const each of [end++, end++]) color.setXYZ(each, red, green, blue);
      }
    }
    geometry.setDrawRange(0, end);
    position.needsUpdate = color.needsUpdate = true;
  });
  return (
    <lineSegments geometry={geometry} frustumCulled={false}>
      <lineBasicMaterial vertexColors transparent opacity={0.7} />
    </lineSegments>
  );
}
