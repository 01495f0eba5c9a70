import { type ReactNode, useMemo } from "react";
import { Color, MathUtils, Object3D } from "three";
import type { Lighting, Point } from "../../engine/model/project";
import { useDocument } from "../store/document";

export const USUAL_LIGHTING: Lighting = { hour: 13, brightness: 1 };

/** By hour. Night is lit as a stage would light it: blue, and still readable. */
const SKIES = [
  { hour: 0, sky: "#a9baf5", glow: 1.45, sun: "#cdd9ff", strength: 1 },
  { hour: 4.5, sky: "#a9baf5", glow: 1.45, sun: "#cdd9ff", strength: 1 },
  { hour: 6.5, sky: "#f3d5d0", glow: 1.5, sun: "#ffb27a", strength: 1.5 },
  { hour: 10, sky: "#ffffff", glow: 1.85, sun: "#fff4e2", strength: 1.45 },
  { hour: 15, sky: "#ffffff", glow: 1.85, sun: "#fff4e2", strength: 1.45 },
  { hour: 18.5, sky: "#e6dcec", glow: 1.6, sun: "#ffb877", strength: 1.6 },
  { hour: 20.5, sky: "#a9baf5", glow: 1.45, sun: "#cdd9ff", strength: 1 },
  { hour: 24, sky: "#a9baf5", glow: 1.45, sun: "#cdd9ff", strength: 1 },
];

/** Lights everything within `reach` of a point, as the project's lighting says. */
export function Lights({ centre: [x, z], reach }: { centre: Point; reach: number }): ReactNode {
  const lighting = useDocument(({ project }) => project.lighting);
  const { hour, brightness } = { ...USUAL_LIGHTING, ...lighting };
  const target = useMemo(() => new Object3D(), []);
  const next = Math.max(
    1,
    SKIES.findIndex((each) => each.hour >= hour),
  );
  const [from, to] = [SKIES[next - 1], SKIES[next]];
  const share = MathUtils.inverseLerp(from.hour, to.hour, hour);
  const mix = (a: string, b: string): Color => new Color(a).lerp(new Color(b), share);
  // The sun crosses from east to west, and the moon comes back.
  const angle = ((hour - 11.5) / 12) * Math.PI;
  return (
    <>
      <hemisphereLight
        color={mix(from.sky, to.sky)}
        groundColor="#a89f94"
        intensity={MathUtils.lerp(from.glow, to.glow, share) * brightness}
      />
      <primitive object={target} position={[x, 0, z]} />
      <directionalLight
        position={[
          x - Math.sin(angle) * reach * 1.5,
          reach * (0.9 + 0.75 * Math.abs(Math.cos(angle))),
          z + reach * 0.7,
        ]}
        target={target}
        intensity={MathUtils.lerp(from.strength, to.strength, share) * brightness}
        color={mix(from.sun, to.sun)}
        castShadow
        shadow-mapSize={[1024, 1024]}
      >
        <orthographicCamera attach="shadow-camera" args={[-reach, reach, reach, -reach, 1, reach * 4]} />
      </directionalLight>
    </>
  );
}
