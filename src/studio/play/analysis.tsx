import { CircleX, Hourglass, LoaderCircle, Sparkles, Swords, TriangleAlert } from "lucide-react";
import { type ReactNode } from "react";
import { create } from "zustand";
import type { ArcAnalysis } from "../../engine/interaction/analysis";
import type { Conflict } from "../../engine/interaction/conflicts";
import { describeResponse } from "../../engine/interaction/story-labels";
import { type Id, lookup } from "../../engine/model/ids";
import type { Arc } from "../../engine/model/project";
import { openOnBoard } from "../commands/navigation";
import { useProject } from "../document/derived";
import { Section } from "../forms/fields";
import { analyse, stopAnalysing, useAnalysis } from "../jobs/analyst";
import { completeStory } from "../jobs/planning";
import { usePlaybook } from "../jobs/playbook";
import { counted } from "../ui/counted";
import { type Part, Split } from "../ui/split";
import { Beats, VerdictIcon, verdictOf } from "./beliefs";
import { Complexity } from "./complexity";
import { ConflictDetails, responseIndex } from "./conflict-details";

/** A conflict goes by what it is about, so that it stays chosen when the story is analysed again. */
const keyOf = ({ deed, beats }: Conflict): string => `${deed} ${beats[0]}`;

const useChosen = create<{ arc?: Id; conflict?: string }>(() => ({}));

function useShown(): ArcAnalysis | undefined {
  const found = useAnalysis((analysis) => analysis.found);
  const arc = useChosen((chosen) => chosen.arc);
  return found?.find(({ id }) => id === arc) ?? found?.at(0);
}

function Arcs(): ReactNode {
  const found = useAnalysis((analysis) => analysis.found);
  const shown = useShown();
  const { arcs } = useProject();
  return (
    <section className="pane" aria-label="Analysed arcs">
      <div className="bar page-bar">
        <h2>Arcs</h2>
      </div>
      <div className="scroll page">
        <div className="section">
          <div className="links">
            {found?.map((each) => (
              <button
                key={each.id}
                className="library-item link"
                aria-pressed={each === shown}
                onClick={() => useChosen.setState({ arc: each.id, conflict: undefined })}
              >
                <span className="row">
                  <VerdictIcon verdict={verdictOf(each)} />
                </span>
                <span className="grow clip">{lookup(arcs, each.id)?.label}</span>
                <small className="muted">{counted(each.conflicts.length, "conflict")}</small>
              </button>
            ))}
          </div>
        </div>
        <Complexity />
      </div>
    </section>
  );
}

function Inconsistencies({ analysis: { id, inconsistencies }, arc }: { analysis: ArcAnalysis; arc: Arc }): ReactNode {
  const repair = (
    <button className="button primary" onClick={() => [openOnBoard({ arc: id }), void completeStory()]}>
      <Sparkles size={14} aria-hidden /> Repair with inserted events
    </button>
  );
  const numberOf = (beat: Id): number => arc.beats.findIndex((each) => each.id === beat) + 1;
  return (
    inconsistencies.length > 0 && (
      <Section title="Inconsistencies" aside={repair}>
        {inconsistencies.map(({ beat, card, text, route, turns }, i) => (
          <button key={i} className="result note" onClick={() => openOnBoard({ arc: id, beat, card })}>
            <CircleX size={14} className="mark-error" aria-hidden />
            <span className="grow">
              <strong>{text}.</strong>
              <span className="muted">
                Route: beats {route.map(numberOf).join(" → ")}
                {turns.length > 0 && `, ${turns.join(", then ")}`}
              </span>
            </span>
          </button>
        ))}
      </Section>
    )
  );
}

function Conflicts({ analysis: { conflicts }, arc }: { analysis: ArcAnalysis; arc: Arc }): ReactNode {
  const chosen = useChosen(({ conflict }) => conflict);
  const playbook = usePlaybook();
  function answerTo(conflict: Conflict): ReactNode {
    const response = arc.responses?.[responseIndex(arc, conflict) ?? -1];
    if (response && (response.repair ?? response.line ?? response.ending) !== undefined)
      return <span className="answer">{describeResponse(playbook, response)}</span>;
    if (!conflict.repair)
      return (
        <span className="answer note need">
          <TriangleAlert size={13} aria-hidden /> No repair found, so{" "}
          {conflict.interaction === undefined ? "it is stuck" : "it fails"}
        </span>
      );
    const { steps } = conflict.repair;
    return (
      <span className="answer note planner">
        <Sparkles size={13} aria-hidden /> {steps.length > 0 ? steps.join(" → ") : "Planned again, with nothing added"}
      </span>
    );
  }
  return (
    <Section title="Conflicts with the player">
      {conflicts.length === 0 && (
        <p className="muted">
          {playbook.world.player === undefined
            ? "Nobody is the player yet. Choose one on the map."
            : "Nothing that the player can do breaks this arc."}
        </p>
      )}
      {conflicts.map((conflict, i) => (
        <button
          key={i}
          className="result note"
          aria-pressed={keyOf(conflict) === chosen}
          onClick={() => useChosen.setState({ conflict: keyOf(conflict) })}
        >
          {conflict.interaction === undefined ? <Hourglass size={14} aria-hidden /> : <Swords size={14} aria-hidden />}
          <span className="grow">
            <strong>{conflict.deed}</strong>
            <span className="muted">{conflict.harm}.</span>
            {answerTo(conflict)}
            {conflict.contingency === null && conflict.response === undefined && (
              <span className="note need">
                <TriangleAlert size={13} aria-hidden /> Nothing was found for a player who then does nothing
              </span>
            )}
          </span>
          <span className="badge">{counted(conflict.cases, "case")}</span>
        </button>
      ))}
    </Section>
  );
}

function Results(): ReactNode {
  const analysis = useShown();
  const { arcs } = useProject();
  const isDone = useAnalysis(({ found }) => found !== undefined);
  const arc = analysis && lookup(arcs, analysis.id);
  return (
    <section className="pane" aria-label="Results">
      {analysis && arc ? (
        <div className="scroll page" key={analysis.id}>
          <Beats analysis={analysis} arc={arc} />
          <Inconsistencies analysis={analysis} arc={arc} />
          <Conflicts analysis={analysis} arc={arc} />
        </div>
      ) : (
        isDone && (
          <div className="empty">
            <p>There is no arc to analyse yet. Make one in the Story workspace.</p>
          </div>
        )
      )}
    </section>
  );
}

function Details(): ReactNode {
  const analysis = useShown();
  const chosen = useChosen(({ conflict }) => conflict);
  const conflict = analysis?.conflicts.find((each) => keyOf(each) === chosen);
  return (
    <section className="pane" aria-label="Details">
      {analysis && conflict ? (
        <ConflictDetails key={chosen} id={analysis.id} conflict={conflict} />
      ) : (
        <div className="empty">
          <Swords aria-hidden />
          <p>Choose a conflict to see its repair, and to say how the story answers it.</p>
        </div>
      )}
    </section>
  );
}

export function AnalysisStatus(): ReactNode {
  const { phase, playbook, ms = 0 } = useAnalysis();
  const current = usePlaybook();
  return (
    <div className="row" role="status" aria-label="Analysis">
      {phase !== undefined ? (
        <>
          <LoaderCircle size={15} className="spin" aria-hidden /> {phase}…
          <button className="button outlined" onClick={stopAnalysing}>
            Cancel
          </button>
        </>
      ) : playbook === current ? (
        <span className="muted">Analysed in {(ms / 1000).toFixed(2)} s. It follows every edit.</span>
      ) : (
        <button className="button outlined" onClick={() => void analyse()}>
          Analyse
        </button>
      )}
    </div>
  );
}

const COLUMNS: Part[] = [
  { name: "arcs", size: "19%", least: 210, content: <Arcs /> },
  { name: "results", least: 400, content: <Results /> },
  { name: "details", size: "30%", least: 340, content: <Details /> },
];

export const Analysis = (): ReactNode => <Split id="analysis" orientation="horizontal" parts={COLUMNS} />;
