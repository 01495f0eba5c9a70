import type { ReactNode } from "react";
import { capitalise } from "../../../engine/logic/describe";
import { GENDERS } from "../../../engine/model/choices";
import { type Id, lookup } from "../../../engine/model/ids";
import { inherited } from "../../../engine/model/kinds";
import type { Project } from "../../../engine/model/project";
import { setFields } from "../../commands/row-edits";
import { useDocument } from "../../document/document";
import { Check, Line, Select } from "../../forms/fields";

interface Named {
  table: "objects" | "areas" | "kinds";
  id: Id;
}

function usualFor({ kinds, ...project }: Project, { table, id }: Named): string | undefined {
  const above =
    table === "kinds" ? (lookup(kinds, id)?.parents ?? []) : [lookup<{ kind?: Id }>(project[table], id)?.kind];
  return above.map((kind) => inherited(kinds, kind, "gender")).find(Boolean);
}

/** What words agree with: the gender that `{role, select, female {…} other {…}}` goes by, and whether a name is plural. */
export function GenderLine({ row }: { row: Named }): ReactNode {
  const own = useDocument(({ project }) => lookup<{ gender?: string }>(project[row.table], row.id)?.gender);
  const isPlural = useDocument(
    ({ project }) => row.table !== "kinds" && lookup<{ plural?: boolean }>(project[row.table], row.id)?.plural,
  );
  const usual = useDocument(({ project }) => usualFor(project, row));
  return (
    <Line label="Gender">
      <Select
        label="Gender, for the words that agree with it"
        className="grow"
        value={GENDERS.find((gender) => gender === own)}
        options={[
          [undefined, usual ? `As its kind has it: ${usual}` : "None"],
          ...GENDERS.map((gender) => [gender, capitalise(gender)] as const),
        ]}
        onChange={(gender) => setFields(row, { gender })}
      />
      {row.table !== "kinds" && (
        <Check
          label="Plural name"
          hint="“are”, not “is”"
          value={isPlural}
          onChange={(plural) => setFields(row, { plural: plural || undefined })}
        />
      )}
    </Line>
  );
}
