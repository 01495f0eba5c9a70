import type { ReactNode } from "react";
import { capitalise } from "../../engine/logic/describe";
import { stockWord } from "../../engine/model/stock-words";
import { directionOf } from "../../engine/writing/writing-systems";
import { performedProject } from "../document/derived";
import { usePlayback } from "../run/playback";
import { EndingWords } from "../stage/ending";
import { counted } from "../ui/counted";

export function Captions(): ReactNode {
  const { phase, running, finished, unperformed, isOver, schedule } = usePlayback();
  return (
    <div className="captions" role="log" aria-label="What is happening">
      {running
        .filter(({ caption }) => caption !== "")
        .map(({ caption, isPerformed }, i) => (
          <p key={i} dir={directionOf(caption)}>
            {capitalise(caption, performedProject().writtenIn)}
            {!isPerformed && <em> · unseen, so it runs as one step</em>}
          </p>
        ))}
      {isOver && phase !== "stopped" && schedule?.ending !== undefined && (
        <div className="popup outcome">
          <EndingWords id={schedule.ending} />
        </div>
      )}
      {phase === "ended" && (
        <p>
          <bdi>{stockWord(performedProject().play, "the-end")}</bdi>
          <em>
            {" "}
            · {counted(finished - unperformed, "event")} acted out, {unperformed} run as one step
          </em>
        </p>
      )}
    </div>
  );
}
