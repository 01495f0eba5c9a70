import { CircleCheck, CircleX, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Problem } from "../../engine/model/problem";
import { refAt } from "../../engine/model/tables";
import { commands } from "../commands/commands";
import { openPlace, openRows } from "../commands/navigation";
import { ProblemIcon } from "../forms/page";
import { RowName } from "../forms/row-link";
import { useChecks, useIsSearching } from "../jobs/checks";
import { useOfStory } from "../jobs/story";
import { counted } from "../ui/counted";
import { Hint } from "../ui/hint";
import { useView } from "../view/view";

const isError = ({ severity }: Problem): boolean => severity === "error";
/** A gap in a story is work for Complete, and not a fault. */
const isGap = ({ sort }: Problem): boolean => sort === "gap";

function Standing({ problems }: { problems: Problem[] }): ReactNode {
  if (problems.length === 0) return <CircleCheck size={14} className="mark-good" aria-hidden />;
  return problems.some(isError) ? (
    <CircleX size={14} className="mark-error" aria-hidden />
  ) : (
    <TriangleAlert size={14} className="mark-warning" aria-hidden />
  );
}

export function ProblemsButton(): ReactNode {
  const faults = useChecks(({ problems }) => problems).filter((problem) => !isGap(problem));
  const label = faults.length > 0 ? counted(faults.length, "problem") : "No problems";
  return (
    <Hint text={label} keys={commands.problems.keys[0]}>
      <button
        className="button"
        aria-label={label}
        aria-pressed={useView((view) => view.showsProblems)}
        onClick={commands.problems.run}
      >
        <Standing problems={faults} /> {faults.length}
      </button>
    </Hint>
  );
}

function standingOf(problems: Problem[]): string {
  if (problems.some(isError)) return counted(problems.filter(isError).length, "error");
  return problems.length > 0 ? counted(problems.length, problems.every(isGap) ? "gap" : "warning") : "ready";
}

/** How the open arc stands in the world as it is being edited, and how many others need work. */
export function StoryStandings(): ReactNode {
  const id = useOfStory((story) => story.id);
  const label = useOfStory(({ arc }) => (arc.beats.length > 0 ? arc.label : undefined));
  const byRow = useChecks((checks) => checks.byRow);
  const problems = byRow.get(`arcs.${id}`) ?? [];
  const others = [...byRow].filter(([key]) => key.startsWith("arcs.") && key !== `arcs.${id}`);
  return (
    <nav className="standings grow" aria-label="How the stories stand">
      {label !== undefined && (
        <button
          className="button"
          aria-label={`${label}: ${standingOf(problems)}`}
          onClick={() => openRows([{ table: "arcs", id }])}
        >
          <Standing problems={problems} />
          <span className="clip">{label}</span>
          <span className="muted">{standingOf(problems)}</span>
        </button>
      )}
      {others.length > 0 && (
        <button className="button" onClick={() => useView.setState({ showsProblems: true })}>
          <Standing problems={others.flatMap(([, some]) => some)} />
          <span className="clip">{counted(others.length, label === undefined ? "arc" : "other arc")} to look at</span>
        </button>
      )}
    </nav>
  );
}

function List({ title, problems }: { title: string; problems: Problem[] }): ReactNode {
  return (
    problems.length > 0 && (
      <div role="group" aria-label={title}>
        <h3 className="eyebrow">{title}</h3>
        {problems.map((problem, i) => {
          const row = refAt(problem.place);
          const beat = /beats\[(\d+)/.exec(problem.place)?.[1];
          return (
            <button key={i} className="library-item link" onClick={() => openPlace(problem.place)}>
              <ProblemIcon {...problem} />
              <span className="row where">
                {row ? (
                  <RowName row={row} />
                ) : problem.place.startsWith("detail") ? (
                  "Levels of detail"
                ) : (
                  "The world's flags"
                )}
              </span>
              <span className="grow">
                {beat && `Beat ${Number(beat) + 1}: `}
                {problem.message}
              </span>
            </button>
          );
        })}
      </div>
    )
  );
}

export function Problems(): ReactNode {
  const { problems, unlisted, failure } = useChecks();
  const isSearching = useIsSearching();
  return (
    <section
      className="pane problems"
      aria-label="Problems"
      onKeyDown={({ key }) => key === "Escape" && commands.problems.run()}
    >
      <div className="bar page-bar">
        <h2>Problems</h2>
        <span className="grow muted">&nbsp; Click one to go to its cause.</span>
        {isSearching && <span className="muted">Following every route…</span>}
        <button className="button icon" aria-label="Close the problems" onClick={commands.problems.run}>
          <X size={16} aria-hidden />
        </button>
      </div>
      <div className="scroll">
        {failure && <p className="mark-error">The project could not be checked: {failure}</p>}
        {!failure && problems.every(isGap) && <p className="muted">Nothing is wrong with the world.</p>}
        <List title="To mend" problems={problems.filter((problem) => !isGap(problem))} />
        <List title="Gaps in the stories, which Complete may fill" problems={problems.filter(isGap)} />
        {unlisted > 0 && <p className="muted">And {unlisted} more.</p>}
      </div>
    </section>
  );
}
