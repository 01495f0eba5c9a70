/** What every row's page has: its name and commands, its problems, what uses it, and its id. */
import { CircleX, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { idFor } from "../../engine/editing/references";
import { usagesOf } from "../../engine/editing/usages";
import { capitalise } from "../../engine/logic/describe";
import { idFromLabel } from "../../engine/model/ids";
import type { Problem } from "../../engine/model/problem";
import { keyOf, NOUNS, type Ref } from "../../engine/model/tables";
import { commands } from "../commands/commands";
import { openCard, openPlace } from "../commands/navigation";
import { changeId, finishNaming } from "../commands/row-edits";
import { currentProject, useProject } from "../document/derived";
import { Gesture } from "../document/gesture";
import { useProblemsIn } from "../jobs/checks";
import { CommandButton } from "../ui/command-button";
import { useView } from "../view/view";
import { Line, Section, TextField } from "./fields";
import { MoreSettings } from "./optional";
import { RowIcon, RowLink } from "./row-link";
import { faultInId } from "./typed-values";

export function ProblemIcon({ severity }: Pick<Problem, "severity">): ReactNode {
  return severity === "error" ? (
    <CircleX size={14} className="mark-error" aria-label="Error" />
  ) : (
    <TriangleAlert size={14} className="mark-warning" aria-label="Warning" />
  );
}

interface NameProps {
  row: Ref;
  label?: string;
  value: string;
  onChange: (name: string) => void;
  /** What to make an id of, if not the name itself. */
  gist?: (name: string) => string;
}

/** The first name that a new row is given also becomes its id. */
export function NameField({ row, label = "Name", value, onChange, gist }: NameProps): ReactNode {
  const page = useView((view) => view.page);
  return (
    <TextField
      isName
      caret={`page ${page}`}
      label={label}
      className="grow name"
      value={value}
      onChange={(name) => new Gesture().run(() => [onChange(name), finishNaming(row, gist?.(name) ?? name)])}
    />
  );
}

function faultInRowId(row: Ref, typed: string): string | undefined {
  const wanted = idFromLabel(typed, row.id);
  const isFree = idFor(currentProject(), row, wanted) === wanted;
  return faultInId(typed) ?? (isFree ? undefined : `The id “${wanted}” is taken.`);
}

const MOST_USAGES = 100;

function Usages({ row }: { row: Ref }): ReactNode {
  const project = useProject();
  const users = usagesOf(project, [row]).filter((user) => keyOf(user) !== keyOf(row));
  const links = users.flatMap((user): ReactNode[] => {
    const beats = user.table === "arcs" ? project.arcs[user.id].beats : [];
    const cards = beats.flatMap(({ cards: all }, beat) =>
      all
        .filter((card) =>
          row.table === "events"
            ? card.event === row.id
            : Object.values({ ...card.chosen, ...card.cast }).includes(row.id),
        )
        .map(({ id }) => (
          <RowLink key={`${user.id} ${id}`} row={user} note={`beat ${beat + 1}`} onOpen={() => openCard(user.id, id)} />
        )),
    );
    return cards.length > 0 ? cards : [<RowLink key={keyOf(user)} row={user} />];
  });
  return (
    <div className="links">
      {links.slice(0, MOST_USAGES)}
      {links.length > MOST_USAGES && <p className="muted">And {links.length - MOST_USAGES} more.</p>}
      {links.length === 0 && <p className="muted">Nothing uses it.</p>}
    </div>
  );
}

export function PageProblems({ row }: { row: Ref }): ReactNode {
  const problems = useProblemsIn(row);
  return (
    problems.length > 0 && (
      <div className="page-problems" role="status" aria-label="Its problems">
        {problems.map((problem, i) => (
          <button key={i} className="note" onClick={() => problem.place.includes("node ") && openPlace(problem.place)}>
            <ProblemIcon {...problem} /> {problem.message}
          </button>
        ))}
      </div>
    )
  );
}

export function Page({
  row,
  noun = NOUNS[row.table],
  children,
}: {
  row: Ref;
  noun?: string;
  children: ReactNode;
}): ReactNode {
  const [showsUsages, setShowsUsages] = useState(false);
  return (
    <>
      <div className="bar page-bar">
        <RowIcon row={row} size={24} />
        <h2 className="grow clip">{capitalise(noun)}</h2>
        <CommandButton command={commands.copy} />
        <CommandButton command={commands.duplicateRows} />
        <CommandButton command={commands.deleteRows} />
      </div>
      <div className="scroll page">
        {children}
        <Section
          title="Used by"
          aside={
            !showsUsages && (
              <button className="button add" onClick={() => setShowsUsages(true)}>
                Find usages
              </button>
            )
          }
        >
          {showsUsages && <Usages row={row} />}
        </Section>
        <div className="section">
          <Line label="Id">
            <TextField
              label="Id"
              className="grow code"
              spellCheck={false}
              value={row.id}
              check={(id) => faultInRowId(row, id)}
              onChange={(id) => changeId(row, id)}
            />
          </Line>
        </div>
      </div>
      <MoreSettings />
      <PageProblems row={row} />
    </>
  );
}

/** The page for several rows at once. */
export function SeveralPage({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <>
      <div className="bar page-bar">
        <h2 className="grow clip">{title}</h2>
        <CommandButton command={commands.copy} />
        <CommandButton command={commands.duplicateRows} />
        <CommandButton command={commands.deleteRows} />
      </div>
      <div className="scroll page">{children}</div>
    </>
  );
}
