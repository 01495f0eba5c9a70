import { LoaderCircle, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { usePlayback } from "../run/playback";
import { useRun } from "../run/run";

export const Trouble = ({ children }: { children: ReactNode }): ReactNode => (
  <p className="note" role="alert">
    <TriangleAlert size={14} className="mark-warning" aria-hidden /> {children}
  </p>
);

/** Why the world cannot be run as it is. */
export function Refusal(): ReactNode {
  const refusal = useRun((run) => run.refusal);
  return refusal !== undefined && <Trouble>{refusal}</Trouble>;
}

export function Waiting(): ReactNode {
  const isLoading = useRun((run) => run.isLoading);
  const isCatchingUp = usePlayback((playback) => playback.isCatchingUp);
  return (
    (isLoading || isCatchingUp) && (
      <p className="note waiting" role="status">
        <LoaderCircle size={14} className="spin" aria-hidden />{" "}
        {isLoading ? "Settling everyone in…" : "Playing up to that time…"}
      </p>
    )
  );
}
