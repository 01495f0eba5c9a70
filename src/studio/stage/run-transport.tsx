import { Pause, Play, RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../forms/fields";
import { useIsGame } from "../run/hooks";
import { pause, usePlayback } from "../run/playback";
import { goOn, restart, seek, useRun } from "../run/run";
import { Clock, clock, SPEEDS, timeOfDay } from "./clock";

const DAILY_SPEEDS = [...SPEEDS, 15, 60, 300, 900, 3600];

const dayAndTime = (hours: number): string => `Day ${Math.floor(hours / 24) + 1}, ${timeOfDay(hours)}`;

function Past({ wording }: { wording: (seconds: number) => string }): ReactNode {
  const seconds = usePlayback((playback) => playback.seconds);
  const earliest = usePlayback((playback) => playback.earliest);
  const latest = usePlayback((playback) => playback.latest);
  return (
    <input
      type="range"
      className="past"
      aria-label="Time in the run"
      aria-valuetext={wording(seconds)}
      title="Go back to any time since the start or the last edit"
      min={earliest}
      max={latest}
      value={seconds}
      disabled={latest === earliest}
      onChange={({ target }) => seek(Number(target.value) * 1000)}
    />
  );
}

export function RunTransport(): ReactNode {
  const isPlaying = usePlayback(({ phase }) => phase === "playing");
  const isOver = usePlayback((playback) => playback.isOver);
  const hour = useRun(({ loaded }) => loaded?.hour);
  const isGame = useIsGame();
  /** A game's journal goes by the time played. */
  function wording(seconds: number): string {
    if (hour === undefined) return clock(seconds);
    return `${isGame ? `${clock(seconds)} · ` : ""}${dayAndTime(hour + seconds / 3600)}`;
  }
  return (
    <>
      <button className="button primary run" disabled={isOver && !isPlaying} onClick={isPlaying ? pause : goOn}>
        {isPlaying ? <Pause size={15} aria-hidden /> : <Play size={15} aria-hidden />} {isPlaying ? "Pause" : "Run"}
      </button>
      <IconButton label="Start again" onClick={restart}>
        <RotateCcw size={15} aria-hidden />
      </IconButton>
      <Clock speeds={hour === undefined ? SPEEDS : DAILY_SPEEDS} wording={wording} />
      <Past wording={wording} />
    </>
  );
}
