import { type ThreeEvent, useFrame, useThree } from "@react-three/fiber";
import { type ReactNode, useEffect, useMemo } from "react";
import type { Setting } from "../../engine/logic/world";
import type { Id } from "../../engine/model/ids";
import type { Point } from "../../engine/model/project";
import type { Triple } from "../../scenery/batch";
import { Diorama } from "../../scenery/diorama";
import { pointOf } from "../../scenery/director";
import { onModelLoaded } from "../../scenery/models";
import { currentProject } from "../store/derived";
import { live, onFrame } from "../store/playback";

/** A click that moved further than this, in pixels, was a turn of the camera. */
const CLICK_SLACK = 4;

export const whereIs = (entity: number): Point | undefined => live.frame && pointOf(live.frame, entity);

export function above(entity: number, height: number): Triple | undefined {
  const point = whereIs(entity);
  return point && [point[0], height, point[1]];
}

/** The simulation's latest frame. */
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
  const diorama = useMemo(() => new Diorama(setting), [setting]);
  useEffect(() => onFrame(invalidate), [invalidate]);
  useEffect(() => onModelLoaded(() => invalidate()), [invalidate]);
  useEffect(() => () => diorama.dispose(), [diorama]);
  useFrame(
    () => live.frame && live.setting === setting && diorama.show(live.frame, topLevel, currentProject().lighting),
  );

  function pick(click: ThreeEvent<MouseEvent>): void {
    if (click.delta > CLICK_SLACK) return;
    const owner = click.intersections
      .map(({ object, instanceId = -1 }) => diorama.batch.ownerOf(object, instanceId))
      .find((each) => each !== undefined);
    click.stopPropagation();
    onPick?.(owner === undefined ? "" : setting.entities[owner].id);
  }
  return <primitive object={diorama.group} onClick={pick} />;
}
