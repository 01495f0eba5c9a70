import { Canvas, useFrame } from "@react-three/fiber";
import { MonitorOff } from "lucide-react";
import type { ReactNode } from "react";
import { FIELD_OF_VIEW } from "./camera-rig";
import type { Viewpoint } from "./viewpoint";
import "./stage.css";

let hasWebGL: boolean | undefined;

export function canDraw(): boolean {
  if (hasWebGL !== undefined) return hasWebGL;
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return (hasWebGL = context !== null);
}

export function NoStage({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <MonitorOff aria-hidden />
      <strong>This browser cannot draw in 3D</strong>
      <p>WebGL is switched off or unavailable. {children}</p>
    </div>
  );
}

function Anchors({ viewpoint }: { viewpoint: Viewpoint }): ReactNode {
  useFrame(({ camera, gl }) => viewpoint.update(camera, gl.domElement));
  return null;
}

const CAMERA = { fov: FIELD_OF_VIEW, near: 2 };

/** It draws only when something in it, or the camera, has changed. */
export function Stage({
  viewpoint,
  onMiss,
  children,
}: {
  viewpoint: Viewpoint;
  onMiss?: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <Canvas
      frameloop="demand"
      shadows="percentage"
      flat
      dpr={[1, 2]}
      camera={CAMERA}
      role="img"
      aria-label="The world in 3D"
      onPointerMissed={(click) => click.type === "click" && onMiss?.()}
    >
      {children}
      <Anchors viewpoint={viewpoint} />
    </Canvas>
  );
}
