import type { ReactNode } from "react";
import { usePlayback } from "../store/playback";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

export const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** The speed of playing, and the time. */
export function Clock(): ReactNode {
  const [speed, seconds] = [usePlayback((playback) => playback.speed), usePlayback((playback) => playback.seconds)];
  return (
    <>
      <select
        className="field"
        aria-label="Speed"
        value={speed}
        onChange={(event) => usePlayback.setState({ speed: Number(event.target.value) })}
      >
        {SPEEDS.map((each) => (
          <option key={each} value={each}>
            {each}×
          </option>
        ))}
      </select>
      <span className="grow clock" role="timer">
        {clock(seconds)}
      </span>
    </>
  );
}
