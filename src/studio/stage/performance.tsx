import { type ThreeEvent, useFrame, useThree } from "@react-three/fiber";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { type Camera, Vector3 } from "three";
import type { Setting } from "../../engine/logic/world";
import type { Id } from "../../engine/model/ids";
import type { Point } from "../../engine/model/project";
import { pointOf } from "../../engine/simulation/frame";
import type { Triple } from "../../scenery/batch";
import type { Sight } from "../../scenery/cutaway";
import { Diorama } from "../../scenery/diorama";
import { onModelLoaded } from "../../scenery/models";
import { currentProject } from "../document/derived";
import { live, onFrame } from "../run/playback";

/** A click that moved further than this, in pixels, was a turn of the camera. */
const CLICK_SLACK = 4;

/** A point of the copy of the world that is shown, on the whole map. */
export function onMap([x, z]: Point): Point {
  const [east, south] = live.frame?.offset ?? [0, 0];
  return [x + east, z + south];
}

export function whereIs(entity: number): Point | undefined {
  const point = live.frame && pointOf(live.frame, entity);
  return point && onMap(point);
}

export function above(entity: number, height: number): Triple | undefined {
  const point = whereIs(entity);
  return point && [point[0], height, point[1]];
}

/** What a camera looks at is taken to be at the height of a chest. */
export function sightOf(camera: Camera): Sight {
  const { position } = camera;
  const ahead = camera.getWorldDirection(new Vector3());
  const range = ahead.y < -0.05 ? Math.max(1, (position.y - 1.2) / -ahead.y) : 10;
  return { eye: position.toArray(), target: ahead.multiplyScalar(range).add(position).toArray() };
}

/** The simulation's latest frame. */
export function Performance({
  setting,
  topLevel,
  onPick,
}: {
  setting: Setting;
  topLevel: number;
  onPick?: (id: Id, click: MouseEvent) => void;
}): ReactNode {
  const invalidate = useThree((three) => three.invalidate);
  const diorama = useMemo(() => new Diorama(setting), [setting]);
  useEffect(() => onFrame(invalidate), [invalidate]);
  useEffect(() => onModelLoaded(() => invalidate()), [invalidate]);
  // The last diorama is kept until this one has been drawn, so that their shaders are shared and not compiled again.
  const shown = useRef<Diorama>(undefined);
  useEffect(() => () => shown.current?.dispose(), []);
  useEffect(() => () => void (shown.current !== diorama && diorama.dispose()), [diorama]);
  useFrame(({ camera }) => {
    if (!live.frame || live.setting !== setting) return;
    diorama.show(live.frame, sightOf(camera), topLevel, currentProject().lighting, live.viewing.occluders);
    const last = shown.current;
    shown.current = diorama;
    if (last && last !== diorama) queueMicrotask(() => last.dispose());
  });

  function pick(click: ThreeEvent<MouseEvent>): void {
    if (click.delta > CLICK_SLACK) return;
    const owner = click.intersections.map((hit) => diorama.entityAt(hit)).find((each) => each !== undefined);
    click.stopPropagation();
    onPick?.(owner === undefined ? "" : setting.entities[owner].id, click.nativeEvent);
  }
  return <primitive object={diorama.group} onClick={pick} />;
}
