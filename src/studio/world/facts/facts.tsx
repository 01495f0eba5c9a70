import { EyeOff, ListChecks, Plus } from "lucide-react";
import { createElement, type ReactNode, useMemo, useState } from "react";
import { plainestCharacter } from "../../../engine/editing/kinds";
import { plainSentence } from "../../../engine/model/facts";
import { rows } from "../../../engine/model/ids";
import type { Fact, Project } from "../../../engine/model/project";
import { addRow, type Ref, rowAt } from "../../../engine/model/tables";
import { make } from "../../commands/row-edits";
import { useProject } from "../../document/derived";
import { useDocument } from "../../document/document";
import { Chooser, type Option } from "../../forms/chooser";
import { gistOf } from "../../forms/fitting";
import { SeveralPage } from "../../forms/page";
import { FACT_SORTS, sortOf } from "../../forms/row-link";
import { type Entry, RowList } from "../../forms/row-list";
import { matches, SearchField } from "../../ui/search-field";
import { type Part, Split } from "../../ui/split";
import { useView } from "../../view/view";
import { FactPage } from "./fact-page";
import "./facts.css";
import { SecretPage } from "./secret-page";
import { StartingValues } from "./starting-values";

type Sort = keyof typeof FACT_SORTS;

const NEW: [Sort, example: string, (project: Project) => Fact][] = [
  ["attribute", "is asleep", (project) => ({ sentence: "{who} is ready", roles: [who(project)] })],
  ["role", "is a guard, for good", (project) => ({ sentence: "{who} is a hero", roles: [who(project)], fixed: true })],
  [
    "relation",
    "trusts another",
    (project) => ({ sentence: "{who} likes {other}", roles: [who(project), { ...who(project), id: "other" }] }),
  ],
  [
    "number",
    "has 300 coins",
    (project) => ({ sentence: "{who} has {amount} points", roles: [who(project)], counter: {} }),
  ],
  [
    "text",
    "is known as Red",
    (project) => ({ sentence: "{who} is known as {amount}", roles: [who(project)], text: {} }),
  ],
  ["flag", "it is raining", () => ({ sentence: "it has begun" })],
  [
    "shorthand",
    "follows from other facts",
    (project) => ({ sentence: "{who} is fit to go", roles: [who(project)], means: "true" }),
  ],
];

const who = (project: Project): { id: string; kind?: string } => ({ id: "who", kind: plainestCharacter(project) });

const newSecret: Option = {
  label: "Secret",
  note: "only some know it",
  icon: () => <EyeOff size={15} aria-hidden />,
  choose: () =>
    make("New secret", (project) => addRow(project, "secrets", "secret", { label: "A secret", fact: "", knownBy: [] })),
};

const newFacts = (): Option[] =>
  NEW.map(([sort, note, factIn]) => ({
    label: FACT_SORTS[sort].name,
    note,
    icon: () => createElement(FACT_SORTS[sort].icon, { size: 15, "aria-hidden": true }),
    choose: () =>
      make("New fact", (project) => addRow(project, "facts", gistOf(factIn(project).sentence), factIn(project))),
  }));

export function FactList(): ReactNode {
  const facts = useDocument(({ project }) => project.facts);
  const secrets = useDocument(({ project }) => project.secrets);
  const [query, setQuery] = useState("");
  const entries = useMemo(() => {
    const found = rows(facts).filter(([id, fact]) => matches(`${id} ${plainSentence(fact)}`, query));
    const hidden = rows(secrets).filter(([id, { label }]) => matches(`${id} ${label}`, query));
    const sorted = Object.entries(FACT_SORTS).flatMap(([sort, { name }]): Entry[] => {
      const some = found.filter(([, fact]) => sortOf(fact) === sort);
      return some.length > 0 ? [`${name}s`, ...some.map(([id]): Entry => ({ table: "facts", id }))] : [];
    });
    return hidden.length > 0
      ? ["Secrets", ...hidden.map(([id]): Entry => ({ table: "secrets", id })), ...sorted]
      : sorted;
  }, [facts, secrets, query]);
  return (
    <section className="pane" aria-label="All facts">
      <div className="bar">
        <SearchField label="Facts" value={query} onChange={setQuery} />
        <Chooser label="New fact" className="button outlined" options={() => [...newFacts(), newSecret]}>
          <Plus size={14} aria-hidden /> New
        </Chooser>
      </div>
      <RowList entries={entries}>
        <p className="muted">{query ? `No fact matches “${query}”.` : "This world has no facts yet."}</p>
      </RowList>
    </section>
  );
}

function useChosen(): Ref[] {
  const project = useProject();
  return useView((view) => view.picked.facts).filter((ref) => rowAt(project, ref));
}

function Details(): ReactNode {
  const refs = useChosen();
  const OnePage = refs.at(0)?.table === "secrets" ? SecretPage : FactPage;
  const page = useView((view) => view.page);
  return (
    <section className="pane" aria-label="Details">
      {refs.length === 1 && <OnePage key={page} id={refs[0].id} />}
      {refs.length > 1 && <SeveralPage title={`${refs.length} facts`} />}
      {refs.length === 0 && (
        <div className="empty">
          <ListChecks size={28} aria-hidden />
          <strong>Facts are what events need and change</strong>
          <p>Choose one on the left, or make a new one: an attribute, a role, a relation, a number or a text.</p>
        </div>
      )}
    </section>
  );
}

function Values(): ReactNode {
  const refs = useChosen();
  const page = useView((view) => view.page);
  return (
    <section className="pane starting-values" aria-label="At the start">
      {refs.length === 1 && refs[0].table === "facts" && <StartingValues key={page} id={refs[0].id} />}
    </section>
  );
}

const COLUMNS: Part[] = [
  { name: "details", size: "37%", least: 320, content: <Details /> },
  { name: "starting values", least: 300, content: <Values /> },
];

export const Facts = (): ReactNode => <Split id="fact" orientation="horizontal" parts={COLUMNS} />;
