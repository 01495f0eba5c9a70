/** Draws every copy of the world but the one in the middle of the view, and asks for frames of that one. */
import { useFrame, useThree } from "@react-three/fiber";
import { type ReactNode, useEffect, useMemo } from "react";
import { Frustum, Matrix4, Sphere, Vector3 } from "three";
import type { Setting } from "../../engine/logic/world";
import type { Point } from "../../engine/model/project";
import { between, distance } from "../../engine/space/geometry";
import type { Tiling } from "../../engine/space/tiling";
import { Atlas } from "../../scenery/atlas";
import { live, showCopy, simulator } from "../run/playback";
import { sightOf } from "./performance";
import type { Viewpoint } from "./viewpoint";

/** The ground in the middle of the view. */
export const lookedAt: { point: Point } = { point: [0, 0] };

/** The dots of this many people are asked for at once, those that are most out of date first. */
const MOST_DOTS = 8000;

interface Props {
  setting: Setting;
  tiling: Tiling;
  people: number[];
  viewpoint: Viewpoint;
}

export function FarCopies({ setting, tiling, people, viewpoint }: Props): ReactNode {
  const invalidate = useThree((three) => three.invalidate);
  const atlas = useMemo(() => new Atlas(setting, tiling, people), [setting, tiling, people]);
  const asking = useMemo(() => ({ times: Array<number>(atlas.tiling.count).fill(-1), isBusy: false }), [atlas]);
  useEffect(() => () => atlas.dispose(), [atlas]);

  function fetchDots(copies: number[], time: number): void {
    Object.assign(asking, { isBusy: true });
    for (const copy of copies) asking.times.splice(copy, 1, time);
    // A failure of the worker is reported by whoever asked it for a frame.
    void simulator
      .call<Float32Array | undefined>((remote) => remote.townDots(copies))
      .catch(() => undefined)
      .then((dots) => {
        if (dots?.length === copies.length * people.length * 2) atlas.place(copies, dots);
        Object.assign(asking, { isBusy: false });
        invalidate();
      });
  }

  useFrame(({ camera }) => {
    const { target } = sightOf(camera);
    const { frame } = live;
    Object.assign(lookedAt, { point: [target[0], target[2]] });
    showCopy(tiling.copyAt(lookedAt.point));
    if (!frame || live.setting !== setting) return;
    atlas.show(frame.copy, viewpoint.pixelsPerMetre(target));
    asking.times.splice(frame.copy, 1, -1);
    if (asking.isBusy) return;
    const { min, max } = tiling.bounds;
    const middle = between(min, max, 0.5);
    const sphere = new Sphere(new Vector3(), distance(min, max) / 2);
    const frustum = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    const stale = [...asking.times.keys()].filter((copy) => {
      const [east, south] = tiling.offsetOf(copy);
      sphere.center.set(middle[0] + east, 0, middle[1] + south);
      return copy !== frame.copy && asking.times[copy] !== frame.time && frustum.intersectsSphere(sphere);
    });
    stale.sort((a, b) => asking.times[a] - asking.times[b]);
    if (stale.length > 0) fetchDots(stale.slice(0, Math.ceil(MOST_DOTS / Math.max(1, people.length))), frame.time);
  });
  return <primitive object={atlas.group} />;
}
