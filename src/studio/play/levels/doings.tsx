import { Ban } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise } from "../../../engine/logic/describe";
import type { Setting } from "../../../engine/logic/world";
import { IconButton } from "../../forms/fields";
import { interrupt, usePlayback } from "../../run/playback";
import { useInsight } from "./insight";
import { nameOf } from "./names";

const MOST_DOINGS = 4;

const IDLE = { story: "waits on the story", done: "has no goals left", stuck: "can do nothing now" };

export function Doings({ setting }: { setting: Setting }): ReactNode {
  const hasStoryFailed = useInsight((insight) => insight.hasStoryFailed);
  const idlers = useInsight((insight) => insight.idlers);
  const running = usePlayback((playback) => playback.running);
  const trouble = useInsight((insight) => insight.trouble);
  return (
    <ul className="doings" aria-label="What is happening">
      {trouble !== undefined && <li>The agents stand still. {trouble}</li>}
      {hasStoryFailed && (
        <li>
          The story has stopped <em>as one of its events failed</em>
        </li>
      )}
      {running.slice(0, MOST_DOINGS).map(({ caption, cast, isPerformed }, i) => (
        <li key={i}>
          {capitalise(caption)}
          {isPerformed ? (
            <IconButton label={`Interrupt: ${caption}`} onClick={() => interrupt(setting.entities[cast[0]].id)}>
              <Ban size={12} aria-hidden />
            </IconButton>
          ) : (
            <em>unseen</em>
          )}
        </li>
      ))}
      {idlers
        .filter(({ who }) => !running.some(({ cast }) => cast.includes(who)))
        .slice(0, MOST_DOINGS)
        .map(({ who, why }) => (
          <li key={`idle ${who}`}>
            {nameOf(setting, who)} <em>{IDLE[why]}</em>
          </li>
        ))}
    </ul>
  );
}
