import {
  ArrowLeftRight,
  Clapperboard,
  DoorOpen,
  EyeOff,
  FileBox,
  Flag,
  FlagTriangleRight,
  Goal,
  Hand,
  Hash,
  Hourglass,
  type LucideIcon,
  Sigma,
  SlidersHorizontal,
  Tag,
  ToggleLeft,
  Type,
} from "lucide-react";
import { createElement, memo, type ReactNode } from "react";
import { capitalise } from "../../engine/logic/describe";
import { isWorkedOut, rangeOf } from "../../engine/model/facts";
import { lookup } from "../../engine/model/ids";
import { inherited } from "../../engine/model/kinds";
import type { Fact } from "../../engine/model/project";
import { keyOf, labelOf, NOUNS, type Ref, rowAt, type TableName } from "../../engine/model/tables";
import { fullLook } from "../../scenery/looks";
import { openRows } from "../commands/navigation";
import { spaceOf } from "../document/derived";
import { useDocument } from "../document/document";
import { NamedIcon } from "../ui/named-icon";
import { Likeness } from "../ui/portrait";
import { addressOf } from "./area-list";

export const FACT_SORTS = {
  attribute: { name: "Attribute", icon: ToggleLeft },
  role: { name: "Role", icon: Tag },
  relation: { name: "Relation", icon: ArrowLeftRight },
  number: { name: "Number", icon: Hash },
  text: { name: "Text", icon: Type },
  flag: { name: "World flag", icon: Flag },
  shorthand: { name: "Shorthand", icon: Sigma },
};

export function sortOf(fact: Fact): keyof typeof FACT_SORTS {
  const range = rangeOf(fact);
  if (range || isWorkedOut(fact)) return range?.type ?? "shorthand";
  const roles = fact.roles?.length ?? 0;
  return roles === 0 ? "flag" : roles > 1 ? "relation" : fact.fixed ? "role" : "attribute";
}

const ICONS: Partial<Record<TableName, LucideIcon>> = {
  passages: DoorOpen,
  secrets: EyeOff,
  intentions: Goal,
  affordances: Hand,
  rules: SlidersHorizontal,
  arcs: Clapperboard,
  endings: FlagTriangleRight,
  history: Hourglass,
  assets: FileBox,
};

export function RowIcon({ row: { table, id }, size = 20 }: { row: Ref; size?: number }): ReactNode {
  const row = useDocument(({ project }) => rowAt(project, { table, id }));
  const kinds = useDocument(({ project }) => project.kinds);
  const looker =
    table === "kinds"
      ? lookup(kinds, id) && { kind: id }
      : row && ("outline" in row || "kind" in row)
        ? row
        : undefined;
  if (looker)
    return (
      <Likeness
        look={fullLook(kinds, id, looker)}
        isRound={inherited(kinds, looker.kind, "character") ?? false}
        size={size}
      />
    );
  const icon = row && !("label" in row) && "sentence" in row ? FACT_SORTS[sortOf(row)].icon : ICONS[table];
  return (
    <span className="row-icon" style={{ width: size }}>
      {icon ? (
        createElement(icon, { size: 15, "aria-hidden": true })
      ) : (
        <NamedIcon name={row && "icon" in row ? row.icon : undefined} size={15} />
      )}
    </span>
  );
}

export const RowName = memo(
  function RowName({ row }: { row: Ref }): ReactNode {
    const label = useDocument(({ project }) => labelOf(project, row));
    return (
      <>
        <RowIcon row={row} />
        <span className="grow clip" title={label}>
          {capitalise(label)}
        </span>
      </>
    );
  },
  (a, b) => keyOf(a.row) === keyOf(b.row),
);

export function RowLink({
  row,
  note = NOUNS[row.table],
  onOpen,
}: {
  row: Ref;
  note?: string;
  onOpen?: () => void;
}): ReactNode {
  const address = useDocument(({ project }) => {
    if (row.table !== "areas") return "";
    const space = spaceOf(project);
    return addressOf(
      space,
      space.places.findIndex(({ id }) => id === row.id),
    );
  });
  return (
    <button type="button" className="library-item link" onClick={onOpen ?? (() => openRows([row]))}>
      <RowName row={row} />
      <small className="muted clip">{address || note}</small>
    </button>
  );
}
