/** Each kind, fact, event and affordance against the levels. A click on a cell makes it exist from there. */
import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { Levels } from "../../../engine/detail/levels";
import { describeEffects, describeFormula } from "../../../engine/logic/describe";
import { markedLevel, unmarked, withMark } from "../../../engine/logic/level-mark";
import { readCondition, readEffects, scopeOf } from "../../../engine/logic/resolve";
import { rows } from "../../../engine/model/ids";
import { unlessFaulty } from "../../../engine/model/problem";
import type { Action, Project } from "../../../engine/model/project";
import { labelOf, NOUNS } from "../../../engine/model/tables";
import { openRows } from "../../commands/navigation";
import { setFields } from "../../commands/row-edits";
import { settingOf, useProject } from "../../document/derived";
import { Check } from "../../forms/fields";
import { impliedLevel, type Levelled, useTopLevel } from "../../forms/level-picker";
import { RowName } from "../../forms/row-link";
import { matches, SearchField } from "../../ui/search-field";

interface Entry {
  row: Levelled;
  /** For a role, a need or an effect. */
  part?: { sort: string; text: () => string };
  level: number;
  least: () => number;
  set: (level: number) => void;
}

const ROW_HEIGHT = 28;

function partsOf(project: Project, levels: Levels, row: Levelled, action: Action): Entry[] {
  const { roles } = action;
  const own = levels.of(row);
  const setting = settingOf(project);
  const names = roles.map(({ id }) => `the ${id}`);
  function told(text: string, isEffect: boolean): string {
    const tell = (): string => {
      const scope = scopeOf(setting, roles);
      return isEffect
        ? describeEffects(setting, readEffects(text, scope), names).join(", ")
        : describeFormula(setting, readCondition(text, scope), names);
    };
    return unlessFaulty(tell) ?? unmarked(text);
  }
  const ofRoles = roles.map((role, i): Entry => {
    const least = Math.max(own, levels.ofKind(role.kind));
    const set = (level: number): void =>
      setFields(row, { roles: roles.with(i, { ...role, level: level > least ? level : undefined }) });
    return {
      row,
      part: { sort: "role", text: () => role.id },
      level: Math.max(own, levels.ofRole(role)),
      least: () => (role.level && own === role.level ? 1 : least),
      set,
    };
  });
  const ofStatements = (["needs", "effects"] as const).flatMap((field) =>
    (action[field] ?? []).map((text, i, texts): Entry => {
      const least = Math.max(own, levels.ofStatement(unmarked(text), roles));
      const set = (level: number): void =>
        setFields(row, { [field]: texts.with(i, withMark(text, level > least ? level : 1)) });
      const part = { sort: field.slice(0, -1), text: () => told(text, field === "effects") };
      return { row, part, level: Math.max(least, markedLevel(text)), least: () => least, set };
    }),
  );
  return [...ofRoles, ...ofStatements];
}

function entriesOf(project: Project): Entry[][] {
  const levels = new Levels(project);
  return (["kinds", "facts", "events", "affordances"] as const).flatMap((table) =>
    rows<unknown>(project[table]).map(([id]) => {
      const row = { table, id };
      const least = (): number => impliedLevel(project, row);
      const set = (level: number): void => setFields(row, { level: level > least() ? level : undefined });
      const action = table === "events" || table === "affordances" ? project[table][id] : undefined;
      return [{ row, level: levels.of(row), least, set }, ...(action ? partsOf(project, levels, row, action) : [])];
    }),
  );
}

function Row({ entry: { row, part, level, least, set }, columns }: { entry: Entry; columns: number[] }): ReactNode {
  const project = useProject();
  const lowest = least();
  const name = part?.text() ?? labelOf(project, row);
  return (
    <>
      {part ? (
        <span className="clip part-of-event" title={name}>
          {name}
        </span>
      ) : (
        <button className="row" title="Open it" onClick={() => openRows([row])}>
          <RowName row={row} />
        </button>
      )}
      <small className="muted">{part?.sort ?? NOUNS[row.table]}</small>
      {columns.map((column) => (
        <button
          key={column}
          className="cell"
          aria-label={`${name}: exists from level ${column}`}
          aria-pressed={column === level}
          data-holds={column >= level}
          disabled={column < lowest}
          title={
            column < lowest
              ? `It mentions something that exists only from level ${lowest}`
              : `Exists from level ${column}`
          }
          onClick={() => set(column)}
        >
          {column >= level ? "●" : ""}
        </button>
      ))}
    </>
  );
}

export function Matrix(): ReactNode {
  const project = useProject();
  const top = useTopLevel();
  const [search, setSearch] = useState("");
  const [isFiltered, setFiltered] = useState(false);
  const all = useMemo(() => entriesOf(project), [project]);
  const entries = all
    .filter(([{ row }]) => matches(labelOf(project, row), search))
    .flatMap(([head, ...parts]) => {
      const finer = parts.filter(({ level }) => level > head.level);
      return !isFiltered ? [head, ...parts] : head.level > 1 || finer.length > 0 ? [head, ...finer] : [];
    });
  const columns = Array.from({ length: Math.max(top, new Levels(project).deepest) }, (_, i) => i + 1);
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  return (
    <div className="scroll level-matrix" ref={scroller} style={{ "--levels": columns.length }}>
      <div className="matrix-row matrix-head">
        <div className="row">
          <SearchField label="Search the matrix" value={search} onChange={setSearch} />
          <Check label="Only what differs" value={isFiltered} onChange={setFiltered} />
        </div>
        <span />
        {columns.map((column) => (
          <b key={column}>Level {column}</b>
        ))}
      </div>
      <div style={{ height: list.getTotalSize(), position: "relative" }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <div key={index} className="matrix-row" style={{ position: "absolute", top: start, height: ROW_HEIGHT }}>
            <Row entry={entries[index]} columns={columns} />
          </div>
        ))}
      </div>
    </div>
  );
}
