import { Canvas, useFrame } from "@react-three/fiber";
import { MonitorOff } from "lucide-react";
import type { ReactNode } from "react";
import { takeModelsFrom } from "../../scenery/models";
import { currentProject } from "../store/derived";
import { toast } from "../store/notices";
import { FIELD_OF_VIEW } from "./camera-rig";
import type { Viewpoint } from "./viewpoint";
import "./stage.css";

takeModelsFrom(
  () => currentProject().assets,
  ({ label }) => toast(`The model “${label}” is damaged, so a plain shape stands in for it.`),
);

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
