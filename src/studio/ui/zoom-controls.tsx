import { useReactFlow } from "@xyflow/react";
import { Maximize, ZoomIn, ZoomOut } from "lucide-react";
import type { ReactNode } from "react";

export function ZoomControls({
  fitting,
  onFit,
  children,
}: {
  fitting: string;
  onFit: () => void;
  children?: ReactNode;
}): ReactNode {
  const flow = useReactFlow();
  return (
    <div className="popup zoom-controls">
      <button className="button icon" aria-label="Zoom out" onClick={() => void flow.zoomOut()}>
        <ZoomOut size={16} aria-hidden />
      </button>
      <button className="button icon" aria-label="Zoom in" onClick={() => void flow.zoomIn()}>
        <ZoomIn size={16} aria-hidden />
      </button>
      <button className="button icon" aria-label={fitting} onClick={onFit}>
        <Maximize size={15} aria-hidden />
      </button>
      {children}
    </div>
  );
}
