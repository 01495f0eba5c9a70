import { Plus } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { addKind } from "../../engine/editing/kinds";
import { type Id, lookup, rows } from "../../engine/model/ids";
import type { Kind } from "../../engine/model/project";
import { make } from "../commands/row-edits";
import { useDocument } from "../document/document";
import { Chooser, type Option } from "../forms/chooser";
import { type Entry, RowList } from "../forms/row-list";
import { matches, SearchField } from "../ui/search-field";

const NEW_KINDS = (): Option[] =>
  (
    [
      ["character", "A kind of character"],
      ["item", "A kind of thing to carry"],
      ["fixture", "A kind of fixture"],
    ] as const
  ).map(([sort, label]) => ({
    label,
    choose: () => make("New kind", (project) => addKind(project, { label: "New kind", sort, look: {} })),
  }));

export function NewKind(): ReactNode {
  return (
    <Chooser label="New kind" className="button outlined" options={NEW_KINDS}>
      <Plus size={14} aria-hidden /> Kind
    </Chooser>
  );
}

/** Each kind once, under the first kind that it inherits from. */
function familyTree(kinds: Record<Id, Kind>, query: string): Entry[] {
  const sorted = rows(kinds).sort(([, a], [, b]) => a.label.localeCompare(b.label));
  if (query)
    return sorted.flatMap(([id, { label }]): Entry[] => (matches(label, query) ? [{ table: "kinds", id }] : []));
  const children = new Map<Id | undefined, Id[]>();
  for (const [id, { parents }] of sorted) {
    const parent = parents?.find((each) => lookup(kinds, each));
    children.set(parent, [...(children.get(parent) ?? []), id]);
  }
  const entries = new Map<Id, Entry>();
  function visit(id: Id, depth: number): void {
    if (entries.has(id)) return;
    entries.set(id, { table: "kinds", id, depth });
    for (const child of children.get(id) ?? []) visit(child, depth + 1);
  }
  // Kinds that inherit from each other in a circle have no root, and come last.
  for (const id of [...(children.get(undefined) ?? []), ...sorted.map(([each]) => each)]) visit(id, 0);
  return [...entries.values()];
}

export function KindList(): ReactNode {
  const kinds = useDocument(({ project }) => project.kinds);
  const [query, setQuery] = useState("");
  const entries = useMemo(() => familyTree(kinds, query), [kinds, query]);
  return (
    <section className="pane" aria-label="All kinds">
      <div className="bar">
        <SearchField label="Kinds" value={query} onChange={setQuery} />
        <NewKind />
      </div>
      <RowList entries={entries}>
        <p className="muted">{query ? `No kind matches “${query}”.` : "This world has no kinds yet."}</p>
      </RowList>
    </section>
  );
}
