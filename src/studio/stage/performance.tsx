import { type ThreeEvent, useFrame, useThree } from "@react-three/fiber";
import { type ReactNode, useEffect, useMemo } from "react";
import type { Setting } from "../../engine/logic/world";
import type { Id } from "../../engine/model/ids";
import type { Point } from "../../engine/model/project";
import { FLAG, POSE, STRIDE } from "../../engine/simulation/frame";
import { between, boundsOf, distance } from "../../engine/space/geometry";
import { live, onFrame, usePlayback } from "../store/playback";
import { Batch, type Triple } from "./batch";
import { Floors } from "./floors";
import { Lights } from "./lights";
import { onModelLoaded } from "./models";
import { Painter } from "./painter";

const COARSE = "#565c69";
/** A click that moved further than this, in pixels, was a turn of the camera. */
const CLICK_SLACK = 4;

export function extentOf({ space, entities }: Setting): Point[] {
  return [
    ...space.places.flatMap(({ area }) => area.outline),
    ...entities.flatMap(({ object }) => (object?.position ? [object.position] : [])),
  ];
}

/** Where an entity is in the latest frame, or whoever holds it. */
export function whereIs(entity: number): Point | undefined {
  const poses = live.frame?.poses;
  if (!poses) return undefined;
  const holder = poses[entity * STRIDE + POSE.holder];
  const at = (holder >= 0 ? holder : entity) * STRIDE;
  return poses[at + POSE.flags] & FLAG.present ? [poses[at + POSE.x], poses[at + POSE.z]] : undefined;
}

export function above(entity: number, height: number): Triple | undefined {
  const point = whereIs(entity);
  return point && [point[0], height, point[1]];
}

/** The simulation's latest frame, on floors that lose their colour as their level of detail falls. */
export function Performance({
  setting,
  topLevel,
  onPick,
}: {
  setting: Setting;
  topLevel: number;
  onPick?: (id: Id) => void;
}): ReactNode {
  const invalidate = useThree((three) => three.invalidate);
  const levels = usePlayback((playback) => playback.levels);
  const batch = useMemo(() => new Batch<number>(), []);
  const painter = useMemo(() => new Painter(setting, batch), [setting, batch]);
  const { min, max } = useMemo(() => boundsOf(extentOf(setting)), [setting]);
  const centre = between(min, max, 0.5);
  useEffect(() => onFrame(invalidate), [invalidate]);
  useEffect(() => onModelLoaded(invalidate), [invalidate]);
  useEffect(() => () => batch.dispose(), [batch]);
  useFrame(() => live.frame && live.setting === setting && painter.paint(live.frame));

  function pick(click: ThreeEvent<MouseEvent>): void {
    const owner = batch.ownerOf(click.object, click.instanceId ?? -1);
    if (click.delta > CLICK_SLACK || owner === undefined) return;
    click.stopPropagation();
    onPick?.(setting.entities[owner].id);
  }
  const coarseness = (area: number): number =>
    topLevel > 1 ? (topLevel - (levels[area] ?? topLevel)) / (topLevel - 1) : 0;
  const margin = setting.space.places.length > 0 ? 0.6 : 4;
  return (
    <>
      <Lights centre={centre} reach={distance(min, max) / 2 + 2} />
      <mesh position={[centre[0], -0.33, centre[1]]}>
        <boxGeometry args={[max[0] - min[0] + margin, 0.6, max[1] - min[1] + margin]} />
        <meshBasicMaterial color="#4b505c" />
      </mesh>
      <Floors places={setting.space.places} wash={COARSE} shareOf={(area) => coarseness(area) ** 2 * 0.88} />
      <primitive object={batch.group} onClick={pick} />
    </>
  );
}
