import type { ReactNode } from "react";
import { usePlayback } from "../store/playback";
import { Anchored } from "./anchored";
import { above } from "./performance";
import type { Viewpoint } from "./viewpoint";

export function Speech({ viewpoint }: { viewpoint: Viewpoint }): ReactNode {
  const speech = usePlayback((playback) => playback.speech);
  return (
    <div className="overlay">
      {speech.map(({ entity, text }) => (
        <Anchored key={entity} viewpoint={viewpoint} at={() => above(entity, 2.3)}>
          <span className="tag" data-speaking>
            {text}
          </span>
        </Anchored>
      ))}
    </div>
  );
}
