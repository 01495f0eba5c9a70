import { useThree } from "@react-three/fiber";
import { type ReactNode, useEffect } from "react";
import { type Act, detourersIn, type RefinedStep } from "../../../engine/detail/switch-log";
import type { Setting } from "../../../engine/logic/world";
import { distance, headingTo } from "../../../engine/space/geometry";
import { shownSwitch, useInsight } from "./insight";

const ABSTRACT = "#ffffff";
const REFINED = "#7a3df0";
/** The metres left clear at each end of an arrow. */
const GAP = 0.7;
/** The length of a dash, in metres. */
const DASH = 0.45;
/** The length of the head, in metres. */
const HEAD = 0.9;

function Arrow({ setting, way, isAbstract }: { setting: Setting; way: Act["way"]; isAbstract: boolean }): ReactNode {
  const [from, to] = (way ?? []).map((area) =>
    area === undefined ? undefined : setting.space.places.at(area)?.centre,
  );
  if (!from || !to) return null;
  const length = Math.max(0, distance(from, to) - 2 * GAP - HEAD);
  const pieces = isAbstract ? Math.min(40, Math.ceil(length / DASH / 1.7)) : 1;
  const material = <meshBasicMaterial color={isAbstract ? ABSTRACT : REFINED} depthTest={false} transparent />;
  return (
    <group position={[from[0], 0.15, from[1]]} rotation={[0, headingTo(from, to), 0]}>
      {Array.from({ length: pieces }, (_, i) => (
        <mesh key={i} position={[0, 0, GAP + ((i + 0.5) * length) / pieces]}>
          <boxGeometry args={[0.26, 0.02, isAbstract ? DASH : length]} />
          {material}
        </mesh>
      ))}
      <mesh position={[0, 0, GAP + length + HEAD / 2]} rotation={[Math.PI / 2, 0, 0]} scale={[1, 1, 0.05]}>
        <coneGeometry args={[0.45, HEAD, 4]} />
        {material}
      </mesh>
    </group>
  );
}

/** The step that has been chosen, or else the latest in which someone made a detour. */
export function useDrawnStep(): RefinedStep | undefined {
  return useInsight((insight) => {
    const steps = insight.tab === "refinement" ? (shownSwitch(insight)?.steps ?? []) : [];
    return insight.step === undefined ? steps.findLast((step) => detourersIn(step).length > 0) : steps.at(insight.step);
  });
}

/** A step's abstract ways, dashed, and the ways that they became. Where there are detours, only those. */
export function Detours({ setting }: { setting: Setting }): ReactNode {
  const step = useDrawnStep();
  const invalidate = useThree((three) => three.invalidate);
  useEffect(() => invalidate(), [step, invalidate]);
  if (!step) return null;
  const detourers = detourersIn(step);
  const isDrawn = ({ subject }: Act): boolean => detourers.length === 0 || detourers.includes(subject);
  return [step.acts, step.ticks.flat()].flatMap((acts, layer) =>
    acts
      .filter(isDrawn)
      .map(({ way }, i) => <Arrow key={`${layer} ${i}`} setting={setting} way={way} isAbstract={layer === 0} />),
  );
}
