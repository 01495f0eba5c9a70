import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { addGroup } from "../../../engine/editing/groups";
import { labelOf, type Ref } from "../../../engine/model/tables";
import { make } from "../../commands/row-edits";
import { groupsOf, useProject } from "../../document/derived";
import { RowList } from "../../forms/row-list";
import { matches, SearchField } from "../../ui/search-field";

export function CrowdList(): ReactNode {
  const project = useProject();
  const [query, setQuery] = useState("");
  const groups = [...groupsOf(project).keys()]
    .map((id): Ref => ({ table: "objects", id }))
    .filter((ref) => matches(labelOf(project, ref), query))
    .sort((a, b) => labelOf(project, a).localeCompare(labelOf(project, b)));
  return (
    <section className="pane" aria-label="Crowds">
      <div className="bar">
        <SearchField label="Crowds" value={query} onChange={setQuery} />
        <button className="button outlined" aria-label="New group" onClick={() => make("New group", addGroup)}>
          <Plus size={14} aria-hidden /> New
        </button>
      </div>
      <RowList entries={groups}>
        <p className="muted">{query ? `No crowd matches “${query}”.` : "This world has no crowds yet."}</p>
      </RowList>
    </section>
  );
}
