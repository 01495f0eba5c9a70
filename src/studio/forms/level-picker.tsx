import type { ReactNode } from "react";
import { Levels } from "../../engine/detail/levels";
import { detailOf, topLevel } from "../../engine/detail/observability";
import type { Project } from "../../engine/model/project";
import type { Ref } from "../../engine/model/tables";
import { setFields } from "../commands/row-edits";
import { useProject } from "../document/derived";
import { useDocument } from "../document/document";
import { Line, Select } from "./fields";
import { Optional } from "./optional";

export type Levelled = Ref<"kinds" | "facts" | "events" | "affordances">;

export const useTopLevel = (): number => useDocument(({ project }) => topLevel(detailOf(project)));

/** The level that a row would have without one of its own, from what it mentions and inherits. */
export function impliedLevel(project: Project, { table, id }: Levelled): number {
  const rows = { ...project[table], [id]: { ...project[table][id], level: undefined } };
  return new Levels({ ...project, [table]: rows }).of({ table, id });
}

interface Props {
  value: number | undefined;
  /** What it mentions keeps it from any lower level. */
  least: number;
  isShort?: boolean;
  onChange: (level: number | undefined) => void;
}

export function LevelPicker({ value = 1, least, isShort = false, onChange }: Props): ReactNode {
  const level = Math.max(value, least);
  const levels = Array.from({ length: Math.max(useTopLevel(), level) - least + 1 }, (_, i) => least + i);
  const nameOf = (each: number): string =>
    isShort ? `${each}+` : each === 1 ? "Every level of detail" : `Level ${each} and up`;
  return (
    <Select
      label="Exists from level"
      className={isShort ? `level-mark ${level > 1 ? "is-set" : ""}` : "grow"}
      value={level}
      options={levels.map((each) => [each, nameOf(each)] as const)}
      onChange={(next) => onChange(next > least ? next : undefined)}
    />
  );
}

/** `usual` is what to call having none of its own. */
export function ViewLevelLine({ row, usual }: { row: Ref<"kinds" | "objects">; usual: string }): ReactNode {
  const value = useDocument(({ project }) => project[row.table][row.id]?.viewLevel);
  const levels = Array.from({ length: Math.max(useTopLevel(), value ?? 1) - 1 }, (_, i) => i + 2);
  return (
    <Optional feature="levels of detail">
      <Line label="View level">
        <Select
          label="View level"
          className="grow"
          value={value}
          options={[
            [undefined, usual],
            ...levels.map((level) => [level, `Raises its area to level ${level}`] as const),
          ]}
          onChange={(viewLevel) => setFields(row, { viewLevel })}
        />
      </Line>
    </Optional>
  );
}

export function LevelLine({ row }: { row: Levelled }): ReactNode {
  const project = useProject();
  return (
    <Optional feature="levels of detail">
      <Line label="Exists at">
        <LevelPicker
          value={project[row.table][row.id]?.level}
          least={impliedLevel(project, row)}
          onChange={(level) => setFields(row, { level })}
        />
      </Line>
    </Optional>
  );
}
