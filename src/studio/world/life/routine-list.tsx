import { Gauge, Goal, Plus, Settings2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { addDrive, addIntention } from "../../../engine/editing/life";
import { capitalise } from "../../../engine/logic/describe";
import { type Id, rows } from "../../../engine/model/ids";
import { inherited } from "../../../engine/model/kinds";
import { labelOf, type Ref, type TableName } from "../../../engine/model/tables";
import { make } from "../../commands/row-edits";
import { currentProject, groupsOf, useProject } from "../../document/derived";
import { Chooser, type Option } from "../../forms/chooser";
import { kindOptions } from "../../forms/kind-picker";
import { type Entry, RowList } from "../../forms/row-list";
import { matches, SearchField } from "../../ui/search-field";
import { pick, pickedRows, useView } from "../../view/view";

function characters(): Option[] {
  const { objects, kinds } = currentProject();
  return rows(objects)
    .filter(([, { kind }]) => inherited(kinds, kind, "character"))
    .map(([id, { label }]) => ({
      label: capitalise(label),
      group: "Goals for",
      choose: () => pick([{ table: "objects", id }]),
    }));
}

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
  ...characters(),
];

export function RoutineList(): ReactNode {
  const project = useProject();
  const picked = useView(pickedRows);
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
      "Goals",
      "objects",
      rows(project.objects).flatMap(([id, { goals, autonomy }]) =>
        (goals ?? autonomy) && !groupsOf(project).has(id) ? id : [],
      ),
    ),
  ];
  return (
    <section className="pane" aria-label="Routines">
      <div className="bar">
        <SearchField label="Find" value={query} onChange={setQuery} />
        <Chooser label="New" className="button icon outlined" options={NEW}>
          <Plus size={14} aria-hidden />
        </Chooser>
      </div>
      <div className="library list-head">
        <button className="library-item link" aria-pressed={picked.length === 0} onClick={() => pick([])}>
          <Settings2 size={15} aria-hidden /> All of daily life
        </button>
      </div>
      <RowList entries={entries}>
        <p className="muted">
          {query ? "Nothing matches." : "There are no routines or goals yet. Add one with the plus."}
        </p>
      </RowList>
    </section>
  );
}
