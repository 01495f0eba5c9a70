import type { ReactNode } from "react";
import { commands } from "../commands/commands";
import { usePlayback } from "../run/playback";
import { Clock } from "../stage/clock";
import { CommandButton } from "../ui/command-button";

export function Transport({ children }: { children: ReactNode }): ReactNode {
  const isPlaying = usePlayback(({ phase }) => phase === "playing");
  const loops = usePlayback((playback) => playback.loops);
  return (
    <div className="bar transport">
      <CommandButton command={isPlaying ? commands.pause : commands.play} look="outlined" />
      <CommandButton command={commands.rewind} />
      <CommandButton command={commands.previousBeat} />
      <CommandButton command={commands.nextBeat} />
      <CommandButton command={commands.loop} pressed={loops} />
      <Clock />
      {children}
    </div>
  );
}
