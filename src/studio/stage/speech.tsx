import { type ReactNode, useLayoutEffect, useRef } from "react";
import { SpeechLayer } from "../../scenery/speech-layer";
import { live, onFrame, usePlayback } from "../run/playback";
import { whereIs } from "./performance";
import type { Viewpoint } from "./viewpoint";
import "../../scenery/speech-layer.css";

/** What else may lie over a stage, and be read or pressed. */
const KEPT_CLEAR = ".captions p, .popup, .stage-notes p, .doings > *, .zooms, .language, .legend";

/** What is being said. Where nothing is drawn there is no viewpoint, and every line is a subtitle. */
export function Speech({ viewpoint }: { viewpoint?: Viewpoint }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const isSpoken = usePlayback(({ speech }) => speech.length > 0);
  useLayoutEffect(() => {
    const stage = element.current?.closest(".stage");
    if (!element.current || !stage || !isSpoken) return undefined;
    const layer = new SpeechLayer(element.current, () => stage.querySelectorAll(KEPT_CLEAR));
    const moment = { time: 0, speech: [], whereIs };
    const show = (): void => layer.show({ ...moment, ...live.frame, camera: viewpoint?.camera });
    // A paused story draws no frame when a panel opens over it.
    const changes = new MutationObserver(show);
    const sizes = new ResizeObserver(show);
    const stop = viewpoint ? viewpoint.onUpdate(show) : onFrame(show);
    changes.observe(stage, { childList: true, subtree: true });
    sizes.observe(stage);
    return () => {
      stop();
      changes.disconnect();
      sizes.disconnect();
      layer.show(moment);
    };
  }, [viewpoint, isSpoken]);
  return <div ref={element} className="bubbles" aria-live="polite" />;
}
