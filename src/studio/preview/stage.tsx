import { Canvas, type ThreeEvent, useFrame, useThree } from "@react-three/fiber";
import { type ReactNode, useEffect, useMemo } from "react";
import { Object3D } from "three";
import { topLevel } from "../../engine/lod/observability";
import type { World } from "../../engine/logic/world";
import type { DetailSettings } from "../../engine/model/project";
import { between, boundsOf, distance } from "../../engine/space/geometry";
import { live, onFrame } from "../store/playback";
import { select } from "../store/view";
import { Batch } from "./batch";
import { CameraRig, extentOf, FIELD_OF_VIEW } from "./camera-rig";
import { Floors } from "./floors";
import { Painter } from "./painter";
import { ViewCone } from "./view-cone";
import type { Viewpoint } from "./viewpoint";

interface Props {
  world: World;
  settings: DetailSettings;
  viewpoint: Viewpoint;
  follows: boolean;
  framing: number;
}

/** A click that moved further than this, in pixels, was a turn of the camera. */
const CLICK_SLACK = 4;

function Contents({ world, viewpoint }: Pick<Props, "world" | "viewpoint">): ReactNode {
  const invalidate = useThree((three) => three.invalidate);
  const batch = useMemo(() => new Batch(), []);
  const painter = useMemo(() => new Painter(world, batch), [world, batch]);
  useEffect(() => onFrame(invalidate), [invalidate]);
  useEffect(() => () => batch.dispose(), [batch]);
  useFrame(({ camera, gl }) => {
    if (live.frame && live.story?.world === world) painter.paint(live.frame);
    viewpoint.update(camera, gl.domElement);
  });

  function pick(click: ThreeEvent<MouseEvent>): void {
    const owner = batch.ownerOf(click.object, click.instanceId ?? -1);
    if (click.delta > CLICK_SLACK || owner < 0) return;
    click.stopPropagation();
    select({ type: "entity", id: world.entities[owner].id });
  }
  return <primitive object={batch.group} onClick={pick} />;
}

function Lights({ world }: { world: World }): ReactNode {
  const { min, max } = useMemo(() => boundsOf(extentOf(world)), [world]);
  const target = useMemo(() => new Object3D(), []);
  const [[x, z], reach] = [between(min, max, 0.5), distance(min, max) / 2 + 2];
  return (
    <>
      <hemisphereLight args={["#ffffff", "#a89f94", 1.85]} />
      <primitive object={target} position={[x, 0, z]} />
      <directionalLight
        position={[x - reach * 0.6, reach * 1.6, z + reach * 0.7]}
        target={target}
        intensity={1.45}
        color="#fff4e2"
        castShadow
        shadow-mapSize={[1024, 1024]}
      >
        <orthographicCamera attach="shadow-camera" args={[-reach, reach, reach, -reach, 1, reach * 4]} />
      </directionalLight>
    </>
  );
}

/** It draws only when a frame arrives or the camera moves. */
export function Stage({ world, settings, viewpoint, follows, framing }: Props): ReactNode {
  return (
    <Canvas
      frameloop="demand"
      shadows="percentage"
      flat
      dpr={[1, 2]}
      camera={{ fov: FIELD_OF_VIEW, near: 2 }}
      role="img"
      aria-label="The world in 3D"
      onPointerMissed={(click) => click.type === "click" && select()}
    >
      <CameraRig world={world} follows={follows} framing={framing} />
      <Lights world={world} />
      <Floors world={world} topLevel={topLevel(settings)} />
      <ViewCone world={world} settings={settings} />
      <Contents world={world} viewpoint={viewpoint} />
    </Canvas>
  );
}
