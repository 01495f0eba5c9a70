/** What the analysis says of each beat. */
import { CircleCheck, CircleDashed, CircleHelp, CircleX, type LucideIcon } from "lucide-react";
import { createElement, type ReactNode, useState } from "react";
import { beatName } from "../../engine/conversation/directions";
import type { ArcAnalysis, BeatAnalysis, Verdict } from "../../engine/interaction/analysis";
import { capitalise } from "../../engine/logic/describe";
import { type Id } from "../../engine/model/ids";
import type { Arc } from "../../engine/model/project";
import { openOnBoard } from "../commands/navigation";
import { Section } from "../forms/fields";
import { counted } from "../ui/counted";
import { openDialog } from "../view/view";

const VERDICTS: Record<Verdict, [LucideIcon, string, string]> = {
  safe: [CircleCheck, "mark-good", "Safe: it can be played in every state that can reach it."],
  broken: [CircleX, "mark-error", "Broken: it cannot be played on some route."],
  undecided: [
    CircleHelp,
    "mark-warning",
    "Undecided: there were too many states to try, or an earlier beat is broken.",
  ],
  unreached: [CircleDashed, "muted", "Unreached: no route comes here unless the player interferes."],
};

export const VerdictIcon = ({ verdict }: { verdict: Verdict }): ReactNode =>
  createElement(VERDICTS[verdict][0], { size: 14, className: VERDICTS[verdict][1], "aria-label": verdict });

export function verdictOf({ beats }: ArcAnalysis): Verdict {
  return (["broken", "undecided"] as const).find((each) => beats.some(({ verdict }) => verdict === each)) ?? "safe";
}

function Belief({ id, arc, analysis }: { id: Id; arc: Arc; analysis: BeatAnalysis }): ReactNode {
  const { beat, verdict, states, certain, possible } = analysis;
  const list = (title: string, facts: string[]): ReactNode =>
    facts.length > 0 && (
      <div className="grow">
        <strong>{title}</strong>
        <ul>
          {facts.map((fact) => (
            <li key={fact}>{capitalise(fact)}</li>
          ))}
        </ul>
      </div>
    );
  function reach(): void {
    openOnBoard({ arc: id, beat });
    openDialog("reach");
  }
  return (
    <div className="section boxed" role="group" aria-label="Belief state">
      <div className="row">
        <strong className="grow">
          {beatName(arc, beat)} is reached in {states > 1e6 ? "over a million states" : counted(states, "state")}
        </strong>
        <button className="button add" onClick={() => openOnBoard({ arc: id, beat })}>
          Show it on the board
        </button>
        <button className="button add" onClick={reach}>
          Reach a condition here…
        </button>
      </div>
      <p className="muted">{VERDICTS[verdict][2]}</p>
      <div className="beliefs">
        {list("Certain by then", certain)}
        {list("On some routes", possible)}
      </div>
      {states > 0 && certain.length + possible.length === 0 && <p>Nothing has changed since the start.</p>}
    </div>
  );
}

export function Beats({ analysis: { id, beats }, arc }: { analysis: ArcAnalysis; arc: Arc }): ReactNode {
  const [chosen, setChosen] = useState<Id>();
  const shown = beats.find(({ beat }) => beat === chosen);
  return (
    <Section title="Beats" aside={!shown && <span className="muted">Choose one to see what holds there</span>}>
      <div className="row wrap">
        {beats.map(({ beat, verdict }, row) => (
          <button
            key={beat}
            className="button outlined"
            aria-label={`Beat ${row + 1}: ${verdict}`}
            title={`${beatName(arc, beat)}: ${verdict}`}
            aria-pressed={beat === chosen}
            onClick={() => setChosen(beat === chosen ? undefined : beat)}
          >
            {row + 1} <VerdictIcon verdict={verdict} />
          </button>
        ))}
      </div>
      {shown && <Belief id={id} arc={arc} analysis={shown} />}
    </Section>
  );
}
