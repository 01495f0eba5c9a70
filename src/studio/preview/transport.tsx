import type { ReactNode } from "react";
import { commands } from "../store/commands";
import { usePlayback } from "../store/playback";
import { CommandButton } from "../ui/command-button";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

export const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

export function Transport({ children }: { children: ReactNode }): ReactNode {
  const { phase, speed, seconds, loops } = usePlayback();
  return (
    <div className="bar transport">
      <CommandButton command={phase === "playing" ? commands.pause : commands.play} look="outlined" />
      <CommandButton command={commands.rewind} />
      <CommandButton command={commands.previousBeat} />
      <CommandButton command={commands.nextBeat} />
      <CommandButton command={commands.loop} pressed={loops} />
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
      {children}
    </div>
  );
}
