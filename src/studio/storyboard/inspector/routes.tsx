import { CircleCheck, CircleDashed, CircleHelp, Hand, type LucideIcon } from "lucide-react";
import { createElement, type ReactNode } from "react";
import { capitalise } from "../../../engine/logic/describe";
import type { Reach } from "../../../engine/story/analysis";
import type { BeatReach, Reached } from "../../../engine/story/reach-report";
import { Part } from "./sheet";

const WORDS: Record<Reach, [LucideIcon, string]> = {
  reached: [CircleCheck, "reached"],
  supposed: [Hand, "reached only if the player or another arc does something, or time passes"],
  unreached: [CircleDashed, "no route reaches it"],
  undecided: [CircleHelp, "undecided"],
};

const MOST_TURNS = 12;

/** The last turns say most. */
const inBrief = (turns: string[]): string[] =>
  turns.length > MOST_TURNS + 1 ? [`${turns.length - MOST_TURNS} earlier turns`, ...turns.slice(-MOST_TURNS)] : turns;

function Route({ name, reach, turns, by }: Reached & { name: string; by: string }): ReactNode {
  const [icon, words] = WORDS[reach];
  return (
    <li className="note">
      {createElement(icon, { size: 13, "aria-hidden": true })}
      <span>
        <strong>{capitalise(name)}:</strong> {words}
        {turns.length > 0 && `, ${by} ${inBrief(turns).join(", then ")}`}.
      </span>
    </li>
  );
}

/** Whether a beat and its ways can be reached, and how soonest. The world that is shown below is that of the same route. */
export function Routes({ ways, ending, mayBeLonger, ...own }: BeatReach & { mayBeLonger: boolean }): ReactNode {
  const by = mayBeLonger ? "such as by" : "soonest by";
  return (
    <Part title="Routes">
      <ul>
        <Route name={ending === undefined ? "This beat" : "This ending"} by={by} {...own} />
        {ways.length > 1 && ways.map((way) => <Route key={way.way} by={by} {...way} />)}
      </ul>
    </Part>
  );
}
