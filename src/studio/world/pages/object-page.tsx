import { GitFork, Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { wholeDegrees } from "../../../engine/editing/arrange";
import { capitalise } from "../../../engine/logic/describe";
import type { Id } from "../../../engine/model/ids";
import { inherited } from "../../../engine/model/kinds";
import { addRow, withRow } from "../../../engine/model/tables";
import { make, setFields, setPlayer } from "../../commands/row-edits";
import { settingOf, spaceOf, useProject } from "../../document/derived";
import { Conditions } from "../../forms/conditions";
import { Check, IconButton, Line, NumberField, Select } from "../../forms/fields";
import { KindPicker } from "../../forms/kind-picker";
import { ViewLevelLine } from "../../forms/level-picker";
import { NameField, Page } from "../../forms/page";
import { WhySection } from "../../forms/why";
import { pick } from "../../view/view";
import { Affords } from "./affords";
import { EntityFacts } from "./entity-facts";
import { LookForm } from "./look-form";

const AUTONOMIES = [
  [undefined, "Does nothing"],
  ["goals", "Pursues these goals in turn"],
  ["free", "Does any event that it can"],
  ["goals-then-free", "Pursues them, then does anything"],
] as const;

/** Gives an object a kind of its own, under the one that it has. */
function specialise(id: Id): void {
  make("New kind", (start) => {
    const object = start.objects[id];
    const label = capitalise(object.label.replace(/^(the|an?) /i, ""));
    const made = addRow(start, "kinds", label, { label, parents: [object.kind], look: object.look });
    return { ...made, project: withRow(made.project, "objects", id, { ...object, kind: made.id, look: undefined }) };
  });
}

export function ObjectName({ id }: { id: Id }): ReactNode {
  const { label, kind } = useProject().objects[id];
  const row = { table: "objects", id } as const;
  return (
    <>
      <Line label="Name">
        <NameField row={row} value={label} onChange={(next) => setFields(row, { label: next })} />
      </Line>
      <Line label="Kind">
        <KindPicker label="Kind" value={kind} onChange={(next) => setFields(row, { kind: next })} />
        <IconButton label="Edit the kind" onClick={() => pick([{ table: "kinds", id: kind }])}>
          <Pencil size={14} aria-hidden />
        </IconButton>
        <IconButton label="Give it a kind of its own" onClick={() => specialise(id)}>
          <GitFork size={14} aria-hidden />
        </IconButton>
      </Line>
    </>
  );
}

export function ObjectPage({ id }: { id: Id }): ReactNode {
  const project = useProject();
  const row = { table: "objects", id } as const;
  const { kind, position, heading = 0, goals, autonomy } = project.objects[id];
  const isCharacter = inherited(project.kinds, kind, "character");
  const isDoor = spaceOf(project).doorways.some(({ door }) => door === id);
  return (
    <Page row={row} noun={isCharacter ? "character" : "object"}>
      <div className="section">
        <ObjectName id={id} />
        {!isDoor && position && (
          <Line label="Place">
            <NumberField
              label="East"
              unit="E"
              value={position[0]}
              step={0.5}
              onChange={(x) => setFields(row, { position: [x, position[1]] })}
            />
            <NumberField
              label="South"
              unit="S"
              value={position[1]}
              step={0.5}
              onChange={(z) => setFields(row, { position: [position[0], z] })}
            />
            <NumberField
              label="Facing"
              unit="°"
              value={heading}
              step={15}
              onChange={(next) => setFields(row, { heading: wholeDegrees(next) })}
            />
          </Line>
        )}
        {!isDoor && <ViewLevelLine row={row} usual="As its kind has it" />}
        {!isDoor && (
          <Check
            label="Stands in the scene"
            value={position !== undefined}
            onChange={(stands) =>
              setFields(row, { position: stands ? (spaceOf(project).places.at(0)?.centre ?? [0, 0]) : undefined })
            }
          />
        )}
        {isCharacter && (
          <Check
            label="The player is this character"
            value={project.objects[id].player}
            onChange={(is) => setPlayer(is ? id : undefined)}
          />
        )}
      </div>
      <EntityFacts id={id} />
      <WhySection id={id} />
      <LookForm {...row} />
      <Affords kind={kind} />
      {(isCharacter ?? goals) && (
        <Conditions
          title="Wants"
          adding="Add a goal"
          context={{ setting: settingOf(project), names: [] }}
          texts={goals}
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
      )}
    </Page>
  );
}
