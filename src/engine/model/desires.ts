import type { Id, Table } from "./ids";
import { ancestry } from "./kinds";
import type { Desire } from "./life";
import type { Kind } from "./project";

/** With the kind that each is written on. A kind that says anything of an intention replaces what it inherits about it. */
export function desiresOf(kinds: Table<Kind>, id: Id | undefined): { kind: Id; rank: number; desire: Desire }[] {
  return ancestry(kinds, id).reduce<ReturnType<typeof desiresOf>>((nearer, kind) => {
    const own = (kinds[kind].desires ?? []).map((desire, rank) => ({ kind, rank, desire }));
    return [
      ...nearer,
      ...own.filter((each) => nearer.every(({ desire }) => desire.intention !== each.desire.intention)),
    ];
  }, []);
}
