import { Gauge, Goal, Plus, Settings2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { addDrive, addIntention } from "../../engine/editing/life";
import { type Id, rows } from "../../engine/model/ids";
import { inherited } from "../../engine/model/kinds";
import { labelOf, type Ref, type TableName } from "../../engine/model/tables";
import { make } from "../commands/row-edits";
import { useProject } from "../document/derived";
import { Chooser, type Option } from "../forms/chooser";
import { kindOptions } from "../forms/kind-picker";
import { type Entry, RowList } from "../forms/row-list";
import { useTown } from "../run/town";
import { matches, SearchField } from "../ui/search-field";
import { pick, useView } from "../view/view";

const NEW = (): Option[] => [
  {
    label: "Intention",
    note: "something to mean to do",
    icon: () => <Goal size={15} aria-hidden />,
    choose: () => make("New intention", (project) => addIntention(project)),
  },
  {
    label: "Drive",
    note: "a number that rises by itself",
    icon: () => <Gauge size={15} aria-hidden />,
    choose: () => make("New drive", addDrive),
  },
  ...kindOptions((id) => id && pick([{ table: "kinds", id }])).map((option) => ({
    ...option,
    group: "A routine for",
  })),
];

export function Outline(): ReactNode {
  const project = useProject();
  const loaded = useTown((town) => town.loaded);
  const picked = useView((view) => view.picked.town);
  const [query, setQuery] = useState("");
  const kinds = rows(project.kinds)
    .filter(
      ([id, { desires, placing }]) =>
        desires ?? placing ?? picked.some((ref) => ref.table === "kinds" && ref.id === id),
    )
    .map(([id]) => id);
  function group(title: string, table: TableName, ids: Id[]): Entry[] {
    const refs = ids.map((id): Ref => ({ table, id })).filter((ref) => matches(labelOf(project, ref), query));
    refs.sort((a, b) => labelOf(project, a).localeCompare(labelOf(project, b)));
    return refs.length > 0 ? [title, ...refs] : [];
  }
  const entries = [
    ...group(
      "Routines",
      "kinds",
      kinds.filter((id) => inherited(project.kinds, id, "character")),
    ),
    ...group(
      "Places",
      "kinds",
      kinds.filter((id) => !inherited(project.kinds, id, "character")),
    ),
    ...group(
      "Drives",
      "facts",
      rows(project.facts).flatMap(([id, { counter }]) => (counter?.perHour ? id : [])),
    ),
    ...group(
      "Intentions",
      "intentions",
      rows(project.intentions).map(([id]) => id),
    ),
    ...group(
      "People",
      "objects",
      (loaded?.people ?? []).map((entity) => loaded?.setting.entities[entity].id ?? ""),
    ),
  ];
  return (
    <section className="pane" aria-label="Daily life">
      <div className="bar">
        <SearchField label="Find" value={query} onChange={setQuery} />
        <Chooser label="New" className="button icon outlined" options={NEW}>
          <Plus size={14} aria-hidden />
        </Chooser>
      </div>
      <div className="library town-entry">
        <button className="library-item link" aria-pressed={picked.length === 0} onClick={() => pick([])}>
          <Settings2 size={15} aria-hidden /> The whole town
        </button>
      </div>
      <RowList entries={entries}>
        <p className="muted">{query ? "Nothing matches." : "Nobody has a routine yet. Add one with the plus."}</p>
      </RowList>
    </section>
  );
}
