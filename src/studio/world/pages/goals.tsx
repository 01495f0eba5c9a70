import type { ReactNode } from "react";
import type { Id } from "../../../engine/model/ids";
import { setFields } from "../../commands/row-edits";
import { Conditions } from "../../forms/conditions";
import { Line, Select } from "../../forms/fields";
import { useUnmovedSetting } from "./unmoved-setting";
import { useOfObject } from "./use-of-object";

const AUTONOMIES = [
  [undefined, "Does nothing"],
  ["goals", "Pursues these goals in turn"],
  ["free", "Does any event that it can"],
  ["goals-then-free", "Pursues them, then does anything"],
] as const;

export function Goals({ id }: { id: Id }): ReactNode {
  const row = { table: "objects", id } as const;
  const autonomy = useOfObject(id, (object) => object.autonomy);
  return (
    <Conditions
      title="Wants"
      adding="Add a goal"
      context={{ setting: useUnmovedSetting(), names: [] }}
      texts={useOfObject(id, (object) => object.goals)}
      onChange={(next) => setFields(row, { goals: next })}
    >
      <Line label="Unbidden">
        <Select
          label="What it does unbidden"
          className="grow"
          value={autonomy}
          options={AUTONOMIES}
          onChange={(next) => setFields(row, { autonomy: next })}
        />
      </Line>
    </Conditions>
  );
}
