import { Canvas, useFrame, useThree } from "@react-three/fiber";
import { MonitorOff } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { takeModelsFrom } from "../../scenery/models";
import { currentProject } from "../document/derived";
import { usePlayback } from "../run/playback";
import { toast } from "../view/notices";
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

const SLOW_FRAME_SECONDS = 0.06;
/** After this many slow frames in a row, a playing story is drawn with fewer pixels. A paused one is always sharp. */
const PATIENCE = 6;
const LEAST_SHARPNESS = 0.5;

function Upkeep({ viewpoint, onSlow }: { viewpoint: Viewpoint; onSlow: () => void }): ReactNode {
  const gl = useThree((three) => three.gl);
  const invalidate = useThree((three) => three.invalidate);
  const slowFrames = useRef(0);
  useEffect(() => {
    const redraw = (): void => invalidate();
    gl.domElement.addEventListener("webglcontextrestored", redraw);
    return () => gl.domElement.removeEventListener("webglcontextrestored", redraw);
  }, [gl, invalidate]);
  useFrame(({ camera, size }, seconds) => {
    viewpoint.update(camera, gl.domElement, size.height);
    slowFrames.current =
      seconds > SLOW_FRAME_SECONDS && usePlayback.getState().phase === "playing" ? slowFrames.current + 1 : 0;
    if (slowFrames.current < PATIENCE) return;
    slowFrames.current = 0;
    onSlow();
  });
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
  const isPlaying = usePlayback(({ phase }) => phase === "playing");
  const full = Math.min(2, devicePixelRatio);
  const [sharpness, setSharpness] = useState(full);
  return (
    <Canvas
      frameloop="demand"
      shadows="percentage"
      flat
      dpr={isPlaying ? sharpness : full}
      camera={CAMERA}
      role="img"
      aria-label="The world in 3D"
      onPointerMissed={(click) => click.type === "click" && onMiss?.()}
    >
      {children}
      <Upkeep viewpoint={viewpoint} onSlow={() => setSharpness(Math.max(LEAST_SHARPNESS, sharpness * 0.7))} />
    </Canvas>
  );
}
