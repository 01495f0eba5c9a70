import { GitFork, Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { wholeDegrees } from "../../../engine/editing/arrange";
import { capitalise } from "../../../engine/logic/describe";
import { type Id, lookup } from "../../../engine/model/ids";
import { inherited } from "../../../engine/model/kinds";
import type { WorldObject } from "../../../engine/model/project";
import { keyFrom } from "../../../engine/model/records/keys";
import { addRow, withRow } from "../../../engine/model/tables";
import { make, setFields, setPlayer } from "../../commands/row-edits";
import { currentProject, spaceOf } from "../../document/derived";
import { useDocument } from "../../document/document";
import { useRecord } from "../../document/use-record";
import { Conditions } from "../../forms/conditions";
import { Check, IconButton, Line, NumberField, Select } from "../../forms/fields";
import { KindPicker } from "../../forms/kind-picker";
import { ViewLevelLine } from "../../forms/level-picker";
import { NameField, Page } from "../../forms/page";
import { WhySection } from "../../forms/why";
import { pick } from "../../view/view";
import { Affords } from "./affords";
import { EntityFacts } from "./entity-facts";
import { GenderLine } from "./gender-line";
import { LookForm } from "./look-form";
import { useUnmovedSetting } from "./unmoved-setting";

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

function useOfObject<T>(id: Id, select: (object: WorldObject) => T): T | undefined {
  return useDocument(({ project }) => {
    const object = lookup(project.objects, id);
    return object && select(object);
  });
}

export function ObjectName({ id }: { id: Id }): ReactNode {
  const label = useOfObject(id, (object) => object.label);
  const kind = useOfObject(id, (object) => object.kind);
  const row = { table: "objects", id } as const;
  if (label === undefined || kind === undefined) return null;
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

function Place({ id }: { id: Id }): ReactNode {
  const row = { table: "objects", id } as const;
  const { position, heading = 0 } = useRecord<WorldObject>(keyFrom("objects", id)) ?? {};
  if (!position) return null;
  return (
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
  );
}

function Wants({ id, children }: { id: Id; children: ReactNode }): ReactNode {
  return (
    <Conditions
      title="Wants"
      adding="Add a goal"
      context={{ setting: useUnmovedSetting(), names: [] }}
      texts={useOfObject(id, (object) => object.goals)}
      onChange={(next) => setFields({ table: "objects", id }, { goals: next })}
    >
      {children}
    </Conditions>
  );
}

/** Each part follows what it shows, so that moving or renaming the object does not redraw the page. */
export function ObjectPage({ id }: { id: Id }): ReactNode {
  const row = { table: "objects", id } as const;
  const kind = useOfObject(id, (object) => object.kind);
  const autonomy = useOfObject(id, (object) => object.autonomy);
  const isPlayer = useOfObject(id, (object) => object.player);
  const isPlaced = useOfObject(id, (object) => object.position !== undefined);
  const hasGoals = useOfObject(id, (object) => object.goals !== undefined);
  const isCharacter = useDocument(({ project }) => inherited(project.kinds, kind, "character"));
  const isDoor = useDocument(({ project }) => spaceOf(project).doorways.some(({ door }) => door === id));
  return (
    <Page row={row} noun={isCharacter ? "character" : "object"}>
      <div className="section">
        <ObjectName id={id} />
        <GenderLine row={row} />
        {!isDoor && <Place id={id} />}
        {!isDoor && <ViewLevelLine row={row} usual="As its kind has it" />}
        {!isDoor && (
          <Check
            label="Stands in the scene"
            value={isPlaced}
            onChange={(stands) =>
              setFields(row, {
                position: stands ? (spaceOf(currentProject()).places.at(0)?.centre ?? [0, 0]) : undefined,
              })
            }
          />
        )}
        {isCharacter && (
          <Check
            label="The player is this character"
            value={isPlayer}
            onChange={(is) => setPlayer(is ? id : undefined)}
          />
        )}
      </div>
      <EntityFacts id={id} />
      <WhySection id={id} />
      <LookForm {...row} />
      <Affords kind={kind} />
      {(isCharacter ?? hasGoals) && (
        <Wants id={id}>
          <Line label="Unbidden">
            <Select
              label="What it does unbidden"
              className="grow"
              value={autonomy}
              options={AUTONOMIES}
              onChange={(next) => setFields(row, { autonomy: next })}
            />
          </Line>
        </Wants>
      )}
    </Page>
  );
}
