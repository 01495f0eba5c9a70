import { useFrame, useThree } from "@react-three/fiber";
import { type ReactNode, useEffect, useMemo } from "react";
import { MathUtils, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { World } from "../../engine/logic/world";
import type { Point } from "../../engine/model/project";
import { FLAG, POSE, STRIDE } from "../../engine/simulation/frame";
import { between, boundsOf } from "../../engine/space/geometry";
import { live, usePlayback } from "../store/playback";

export const FIELD_OF_VIEW = 26;
const FROM_ABOVE = new Vector3(0, 0.82, 0.57).normalize();
const LEAST_SHOT = 11;

/** The middle of some points, and how far back a camera must be to see them all with `margin` metres to spare. */
function shotOf(points: Point[], aspect: number, margin: number): { target: Vector3; distance: number } {
  const { min, max } = boundsOf(points);
  const [x, z] = between(min, max, 0.5);
  const [width, depth] = [max[0] - min[0] + margin, max[1] - min[1] + margin];
  const span = Math.max(LEAST_SHOT, width / aspect, depth * FROM_ABOVE.y);
  const distance = span / 2 / Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2)) + (depth / 2) * FROM_ABOVE.z;
  return { target: new Vector3(x, 0, z), distance };
}

export function extentOf({ space, entities }: World): Point[] {
  return [
    ...space.places.flatMap(({ area }) => area.outline),
    ...entities.flatMap(({ object }) => (object?.position ? [object.position] : [])),
  ];
}

/** Where the characters of the first running event are. */
function action(world: World): Point[] {
  const { frame } = live;
  if (!frame || usePlayback.getState().phase === "stopped") return [];
  const isPresent = (entity: number): boolean =>
    world.entities[entity].character && (frame.poses[entity * STRIDE + POSE.flags] & FLAG.present) !== 0;
  return frame.running
    .flatMap(({ cast }) => cast.filter(isPresent))
    .map((entity) => [frame.poses[entity * STRIDE + POSE.x], frame.poses[entity * STRIDE + POSE.z]]);
}

interface Props {
  world: World;
  follows: boolean;
  /** Each new value goes back to the view of the whole world. */
  framing: number;
}

export function CameraRig({ world, follows, framing }: Props): ReactNode {
  const { camera, gl, size, invalidate } = useThree();
  const controls = useMemo(() => new OrbitControls(camera), [camera]);
  const aspect = size.width / size.height;

  useEffect(() => {
    const redraw = (): void => invalidate();
    Object.assign(controls, { maxPolarAngle: 1.35, minDistance: 6, screenSpacePanning: false, zoomToCursor: true });
    controls.connect(gl.domElement);
    controls.addEventListener("change", redraw);
    return () => {
      controls.removeEventListener("change", redraw);
      controls.disconnect();
    };
  }, [controls, gl, invalidate]);

  useEffect(() => {
    if (follows) return invalidate();
    const { target, distance } = shotOf(extentOf(world), aspect, 2.5);
    camera.position.copy(target).addScaledVector(FROM_ABOVE, distance);
    camera.far = distance * 12;
    camera.updateProjectionMatrix();
    controls.maxDistance = distance * 5;
    controls.target.copy(target);
    controls.update();
    invalidate();
  }, [camera, controls, invalidate, world, aspect, framing, follows]);

  useFrame((_, seconds) => {
    const points = follows ? action(world) : [];
    if (points.length === 0) return;
    const { target, distance } = shotOf(points, aspect, 7);
    const share = 1 - Math.exp(-Math.min(seconds, 0.3) * 3);
    const offset = camera.position.clone().sub(controls.target);
    if (controls.target.distanceTo(target) + Math.abs(offset.length() - distance) < 0.05) return;
    controls.target.lerp(target, share);
    camera.position.copy(controls.target).add(offset.setLength(MathUtils.lerp(offset.length(), distance, share)));
    controls.update();
  }, -1);
  return null;
}
