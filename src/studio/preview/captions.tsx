import type { ReactNode } from "react";
import { capitalise } from "../../engine/logic/describe";
import { usePlayback } from "../store/playback";
import { counted } from "../ui/counted";

export function Captions(): ReactNode {
  const { phase, running, finished, unperformed } = usePlayback();
  return (
    <div className="captions" role="log" aria-label="What is happening">
      {running.map(({ caption, isPerformed }, i) => (
        <p key={i}>
          {capitalise(caption)}
          {!isPerformed && <em> · unseen, so it runs as one step</em>}
        </p>
      ))}
      {phase === "ended" && (
        <p>
          The end
          <em>
            {" "}
            · {counted(finished - unperformed, "event")} acted out, {unperformed} run as one step
          </em>
        </p>
      )}
    </div>
  );
}
