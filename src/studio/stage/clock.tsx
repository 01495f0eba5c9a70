import type { ReactNode } from "react";
import { usePlayback } from "../run/playback";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

export const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** Hours from a midnight, as a time of day. */
export function timeOfDay(hours: number): string {
  const minutes = Math.floor(hours * 60 + 1e-6) % (24 * 60);
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
}

/** The speed of playing, and the time. */
export function Clock({
  speeds = SPEEDS,
  wording = clock,
}: {
  speeds?: number[];
  wording?: (seconds: number) => ReactNode;
}): ReactNode {
  const speed = usePlayback((playback) => playback.speed);
  const seconds = usePlayback((playback) => playback.seconds);
  return (
    <>
      <select
        className="field"
        aria-label="Speed"
        value={speed}
        onChange={(event) => usePlayback.setState({ speed: Number(event.target.value) })}
      >
        {[...new Set([...speeds, speed])]
          .sort((a, b) => a - b)
          .map((each) => (
            <option key={each} value={each}>
              {each}×
            </option>
          ))}
      </select>
      <span className="grow clock" role="timer">
        {wording(seconds)}
      </span>
    </>
  );
}
