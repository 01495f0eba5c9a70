import { Settings2 } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { lookup } from "../../../engine/model/ids";
import type { Ref } from "../../../engine/model/tables";
import { useDocument } from "../../document/document";
import { RowList } from "../../forms/row-list";
import { useRun } from "../../run/run";
import { matches, SearchField } from "../../ui/search-field";
import { type Part, Split } from "../../ui/split";
import { pick, useView } from "../../view/view";
import type { Panels } from "../panels";
import { followCensus } from "./census";
import { Charts } from "./charts";
import { MembraneDiagram } from "./membrane-diagram";
import { Overview } from "./overview";
import { PersonPage } from "./person-page";
import "./people.css";

function useChosen(): Ref | undefined {
  const picked = useView((view) => view.picked.play.at(-1));
  return useDocument(({ project }) =>
    picked?.table === "objects" && lookup(project.objects, picked.id) ? picked : undefined,
  );
}

function PeopleList(): ReactNode {
  const loaded = useRun((run) => run.loaded);
  const chosen = useChosen();
  const [query, setQuery] = useState("");
  const people = useMemo(
    () =>
      loaded?.people.map((entity) => loaded.setting.entities[entity]).sort((a, b) => a.label.localeCompare(b.label)) ??
      [],
    [loaded],
  );
  const entries = people.filter(({ label }) => matches(label, query)).map(({ id }): Ref => ({ table: "objects", id }));
  return (
    <section className="pane" aria-label="People">
      <div className="bar">
        <SearchField label="Find" value={query} onChange={setQuery} />
      </div>
      <div className="library list-head">
        <button className="library-item link" aria-pressed={!chosen} onClick={() => pick([])}>
          <Settings2 size={15} aria-hidden /> The whole town
        </button>
      </div>
      <RowList entries={entries}>
        <p className="muted">{query ? "Nobody matches." : "Nobody has a routine yet."}</p>
      </RowList>
    </section>
  );
}

function Details(): ReactNode {
  const chosen = useChosen();
  useEffect(followCensus, []);
  return (
    <section className="pane" aria-label="Details">
      {chosen ? <PersonPage id={chosen.id} /> : <Overview />}
    </section>
  );
}

const READINGS: Part[] = [
  { name: "membrane", size: "52%", least: 240, content: <MembraneDiagram /> },
  { name: "charts", least: 300, content: <Charts /> },
];

export const PEOPLE: Panels = {
  left: { name: "list of people", size: "14%", least: 180, content: <PeopleList /> },
  below: {
    name: "readings",
    size: "28%",
    least: 150,
    content: <Split id="readings" orientation="horizontal" parts={READINGS} />,
  },
  right: { name: "details", size: "24%", least: 320, content: <Details /> },
};
