import { useFrame, useThree } from "@react-three/fiber";
import { type ReactNode, useEffect, useEffectEvent, useMemo, useRef } from "react";
import { MathUtils, MOUSE, PerspectiveCamera, TOUCH, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Point } from "../../engine/model/project";
import { between, boundsOf } from "../../engine/space/geometry";
import { aim, type View } from "../../scenery/director";
import { prefersStillness } from "../ui/motion";

export const FIELD_OF_VIEW = 26;

/** Seen through so long a lens, the plan has next to no perspective. */
const ANGLES = {
  slanted: { from: new Vector3(0, 0.82, 0.57).normalize(), fov: FIELD_OF_VIEW },
  topDown: { from: new Vector3(0, 1, 0.0005).normalize(), fov: 3 },
};
type Angle = (typeof ANGLES)["slanted"];

const distanceFor = (span: number, fov: number): number => span / 2 / Math.tan(MathUtils.degToRad(fov / 2));

function depthOf(points: Point[]): number {
  const { min, max } = boundsOf(points);
  return max[1] - min[1];
}

/** The middle of some points, and how far back a camera must be to see them all with `margin` metres to spare. */
function shotOf(
  points: Point[],
  aspect: number,
  margin: number,
  leastShot: number,
  { from, fov }: Angle,
): { target: Vector3; distance: number } {
  const { min, max } = boundsOf(points);
  const [x, z] = between(min, max, 0.5);
  const width = max[0] - min[0] + margin;
  const depth = max[1] - min[1] + margin;
  const span = Math.max(leastShot, width / aspect, depth * from.y);
  return { target: new Vector3(x, 0, z), distance: distanceFor(span, fov) + (depth / 2) * from.z };
}

export interface Goal {
  points: () => Point[];
  /** The fewest metres to take in. */
  span: number;
  /** The camera keeps up with the points after it has arrived. */
  stays?: boolean;
}

interface Props {
  /** What to take in, at first and whenever `framing` changes. */
  extent: () => Point[];
  framing: unknown;
  margin?: number;
  /** The fewest metres that a shot takes in. */
  leastShot?: number;
  /** What to keep close to, asked for every frame. */
  follow?: () => Point[];
  /** Where to fly, whenever it is a new object. The author can take over at any moment. */
  goal?: Goal;
  /** What must fit when zoomed right out, if that is more than the extent. */
  widest?: Point[];
  /** Takes the camera out of the author's hands. Where it has no view, the last one stays. */
  view?: (aspect: number) => View | undefined;
  /** Leaves the left button to the tools, and keeps its view when the panel is resized. */
  isEditor?: boolean;
  isTopDown?: boolean;
}

export function CameraRig({
  extent,
  framing,
  margin = 2.5,
  leastShot = 11,
  follow,
  goal,
  widest,
  view,
  isEditor = false,
  isTopDown = false,
}: Props): ReactNode {
  const { camera, gl, size, invalidate } = useThree();
  const controls = useMemo(() => new OrbitControls(camera), [camera]);
  const aspect = size.width / size.height;
  const isVast = widest !== undefined;
  const angle = ANGLES[isTopDown ? "topDown" : "slanted"];

  useEffect(() => {
    function redraw(): void {
      const distance = controls.getDistance();
      Object.assign(camera, {
        near: distance * (isTopDown ? 0.7 : 0.08),
        far: distance * (isTopDown ? 1.3 : 12),
      }).updateProjectionMatrix();
      invalidate();
    }
    Object.assign(controls, {
      maxPolarAngle: 1.35,
      screenSpacePanning: false,
      zoomToCursor: true,
      zoomSpeed: isVast ? 2.5 : 1,
    });
    if (isEditor) {
      controls.mouseButtons = { MIDDLE: MOUSE.PAN, RIGHT: isTopDown ? MOUSE.PAN : MOUSE.ROTATE };
      controls.touches = { TWO: TOUCH.DOLLY_PAN };
      controls.enableRotate = !isTopDown;
    }
    controls.connect(gl.domElement);
    controls.addEventListener("change", redraw);
    return () => {
      controls.removeEventListener("change", redraw);
      controls.disconnect();
    };
  }, [camera, controls, gl, invalidate, isEditor, isTopDown, isVast]);

  const place = useEffectEvent((target: Vector3, distance: number): void => {
    Object.assign(camera, { fov: angle.fov }).position.copy(target).addScaledVector(angle.from, distance);
    Object.assign(controls, {
      minDistance: distanceFor(2.8, angle.fov),
      maxDistance: Math.max(distance * 5, distanceFor(200, angle.fov)),
    });
    controls.target.copy(target);
    controls.update();
    controls.dispatchEvent({ type: "change" });
  });
  const frame = useEffectEvent((): void => {
    const { target, distance } = shotOf(extent(), aspect, margin, leastShot, angle);
    place(target, distance);
  });

  // Changing the angle keeps the same ground in view.
  useEffect(() => {
    if (!(camera instanceof PerspectiveCamera) || camera.fov === angle.fov) return;
    place(controls.target.clone(), (controls.getDistance() * distanceFor(1, angle.fov)) / distanceFor(1, camera.fov));
  }, [camera, controls, angle]);

  // Going from the author's own view to following keeps the angle. Any other change starts from the whole.
  const isFollowing = follow !== undefined;
  const isFixed = view !== undefined;
  const shape = isEditor ? 0 : aspect;
  useEffect(() => {
    const keepsAngle = (isFollowing || isFixed) && controls.enabled && controls.maxDistance < Infinity;
    if (!keepsAngle) frame();
    controls.enabled = !isFixed;
  }, [controls, framing, shape, isFollowing, isFixed]);
  useEffect(() => invalidate(), [invalidate, follow, view]);

  const flight = useRef<Goal>(undefined);
  useEffect(() => {
    const land = (): void => (flight.current = undefined);
    flight.current = goal;
    invalidate();
    controls.addEventListener("start", land);
    return () => controls.removeEventListener("start", land);
  }, [controls, goal, invalidate]);

  /** Distance changes by a steady ratio. The goal stays in view on the way in, as it comes nearer no slower than the ground does. */
  function fly({ points, span, stays }: Goal, share: number): void {
    if (points().length === 0) return;
    const { target, distance } = shotOf(points(), aspect, 2 + depthOf(points()) * 0.06, span, angle);
    const offset = camera.position.clone().sub(controls.target);
    const gap = controls.target.distanceTo(target);
    const wanted = Math.max(distance, Math.min(gap * 2, controls.maxDistance));
    const next = offset.length() * (wanted / offset.length()) ** share;
    if (gap + Math.abs(offset.length() - distance) < distance * 0.004) {
      if (!stays) flight.current = undefined;
      return;
    }
    controls.target.lerp(target, Math.max(share, Math.min(1, 1.2 * (1 - next / offset.length()))));
    camera.position.copy(controls.target).add(offset.setLength(next));
    controls.update();
    invalidate();
  }

  useFrame((_, seconds) => {
    if (widest) Object.assign(controls, { maxDistance: shotOf(widest, aspect, margin, 200, angle).distance * 1.5 });
    if (flight.current) return fly(flight.current, prefersStillness() ? 1 : 1 - Math.exp(-Math.min(seconds, 0.2) * 4));
    const fixed = view?.(aspect);
    if (fixed && camera instanceof PerspectiveCamera) return aim(camera, fixed);
    const points = follow?.() ?? [];
    if (points.length === 0) return;
    const { target, distance } = shotOf(points, aspect, leastShot * 0.64, leastShot, angle);
    const share = 1 - Math.exp(-Math.min(seconds, 0.3) * 3);
    const offset = camera.position.clone().sub(controls.target);
    if (controls.target.distanceTo(target) + Math.abs(offset.length() - distance) < 0.05) return;
    controls.target.lerp(target, share);
    camera.position.copy(controls.target).add(offset.setLength(MathUtils.lerp(offset.length(), distance, share)));
    controls.update();
  }, -1);
  return null;
}
