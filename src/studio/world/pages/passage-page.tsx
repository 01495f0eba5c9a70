import type { ReactNode } from "react";
import { hangDoor } from "../../../engine/editing/kinds";
import { type Id, lookup } from "../../../engine/model/ids";
import { DOORWAY_WIDTH } from "../../../engine/space/space";
import { askToDelete, setFields } from "../../commands/row-edits";
import { useProject } from "../../document/derived";
import { revise } from "../../document/edits";
import { Check, Line, NumberField } from "../../forms/fields";
import { Page } from "../../forms/page";
import { RowLink } from "../../forms/row-link";
import { Affords } from "./affords";
import { EntityFacts } from "./entity-facts";
import { LookForm } from "./look-form";
import { ObjectName } from "./object-page";

/** A passage, together with its door. */
export function PassagePage({ id }: { id: Id }): ReactNode {
  const { passages, objects } = useProject();
  const row = { table: "passages", id } as const;
  const { between, width = DOORWAY_WIDTH, door = "" } = passages[id];
  const object = lookup(objects, door);
  return (
    <Page row={row} noun={object ? "door" : "passage"}>
      <div className="section">
        {object && <ObjectName id={door} />}
        <Line label="Joins">
          {between.map((end, i) => (
            <RowLink key={i} row={{ table: "areas", id: end }} note="" />
          ))}
        </Line>
        <Line label="Width">
          <NumberField
            label="Width"
            unit="m"
            value={width}
            least={0.5}
            most={1000}
            step={0.2}
            onChange={(next) => setFields(row, { width: next })}
          />
          <Check
            label="Has a door"
            value={object !== undefined}
            onChange={(has) =>
              has
                ? revise("Add door", (project) => hangDoor(project, id))
                : askToDelete([{ table: "objects", id: door }])
            }
          />
        </Line>
      </div>
      {object && (
        <>
          <EntityFacts id={door} />
          <LookForm table="objects" id={door} />
          <Affords kind={object.kind} />
        </>
      )}
    </Page>
  );
}
