/** Keeps each line's id its own. A generated quest shares its template's lines, and so their translations. */
import { type Id, rows } from "../model/ids";
import type { IdSource } from "../model/new-ids";
import type { Project } from "../model/project";
import { type RowChange, withRows } from "../model/tables";
import type { Line } from "../model/writing";

/** Every list of lines, with its place in the file and a name that stays the same when its card is moved. */
export function listsOfLines({ events, arcs }: Project): { owner: string; place: string; lines: Line[] }[] {
  return [
    ...rows(events).flatMap(([id, { lines }]) => (lines ? { owner: id, place: `events.${id}`, lines } : [])),
    ...rows(arcs).flatMap(([id, { beats, quest }]) =>
      (quest ? [] : beats).flatMap(({ cards }, row) =>
        cards.flatMap(({ id: card, lines }, i) =>
          lines ? { owner: `${id} ${card}`, place: `arcs.${id}.beats[${row}].cards[${i}]`, lines } : [],
        ),
      ),
    ),
  ];
}

/** After an edit that has copied lines, gives new ids to the copies. */
export function withOwnLineIds(before: Project, after: Project, newId: IdSource): Project {
  if (before.events === after.events && before.arcs === after.arcs) return after;
  const owners = new Map<Id, string>();
  for (const { owner, lines } of [...listsOfLines(before), ...listsOfLines(after)])
    for (const { id } of lines) if (!owners.has(id)) owners.set(id, owner);
  function own<T extends { lines?: Line[] }>(holder: T, owner: string): T {
    if (!holder.lines?.some(({ id }) => owners.get(id) !== owner)) return holder;
    const lines = holder.lines.map((line) => {
      const id = owners.get(line.id) === owner ? line.id : newId();
      owners.set(id, owner);
      return { ...line, id };
    });
    return { ...holder, lines };
  }
  const events = rows(after.events).map(([id, event]): RowChange => ({ table: "events", id, row: own(event, id) }));
  const arcs = rows(after.arcs).flatMap(([id, arc]): RowChange[] => {
    if (arc.quest || arc === before.arcs[id]) return [];
    const beats = arc.beats.map((beat) => {
      const cards = beat.cards.map((card) => own(card, `${id} ${card.id}`));
      return cards.some((card, i) => card !== beat.cards[i]) ? { ...beat, cards } : beat;
    });
    return [{ table: "arcs", id, row: { ...arc, beats } }];
  });
  return withRows(after, [...events, ...arcs]);
}
