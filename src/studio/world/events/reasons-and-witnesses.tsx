import type { ReactNode } from "react";
import { plainestCharacter } from "../../../engine/editing/kinds";
import { WITNESS } from "../../../engine/logic/witnesses";
import { setFields } from "../../commands/row-edits";
import { useDocument } from "../../document/document";
import { SingleCondition } from "../../forms/conditions";
import { Line, Section, Select } from "../../forms/fields";
import { type OpenAction, useField } from "./open-action";

const CAUSES = [
  [undefined, "When someone has a reason"],
  ["by-accident", "By accident, when the story needs it"],
  ["by-itself", "By itself, as soon as it can"],
] as const;

export function ReasonsAndWitnesses({ open: { row, context } }: { open: OpenAction }): ReactNode {
  const happens = useField(row, "happens");
  const seenBy = useField(row, "seenBy");
  const kind = useDocument(({ project }) => plainestCharacter(project));
  const names = [{ id: WITNESS, kind }, ...context.names.filter(({ id }) => id !== WITNESS)];
  return (
    <>
      {row.table === "events" && (
        <Section title="Reasons">
          <Line label="Happens">
            <Select
              label="Happens"
              className="grow"
              value={happens}
              options={CAUSES}
              onChange={(next) => setFields({ ...row, table: "events" }, { happens: next })}
            />
          </Line>
        </Section>
      )}
      {happens !== "by-itself" && (
        <SingleCondition
          title="Witnessed when"
          adding="Add a condition on the witness"
          context={{ setting: context.setting, names }}
          text={seenBy}
          onChange={(text) => setFields(row, { seenBy: text || undefined })}
          before={seenBy === undefined && <p className="muted">Whoever is there, and able to see.</p>}
        />
      )}
    </>
  );
}
