import { GitFork, Pencil, Users } from "lucide-react";
import type { ReactNode } from "react";
import { wholeDegrees } from "../../../engine/editing/arrange";
import { capitalise } from "../../../engine/logic/describe";
import type { Id } from "../../../engine/model/ids";
import { inherited } from "../../../engine/model/kinds";
import type { WorldObject } from "../../../engine/model/project";
import { keyFrom } from "../../../engine/model/records/keys";
import { addRow, withRow } from "../../../engine/model/tables";
import { make, setFields, setPlayer } from "../../commands/row-edits";
import { currentProject, spaceOf } from "../../document/derived";
import { useDocument } from "../../document/document";
import { useRecord } from "../../document/use-record";
import { Check, IconButton, Line, NumberField } from "../../forms/fields";
import { KindPicker } from "../../forms/kind-picker";
import { ViewLevelLine } from "../../forms/level-picker";
import { Optional } from "../../forms/optional";
import { NameField, Page } from "../../forms/page";
import { WhySection } from "../../forms/why";
import { jumpTo, pick } from "../../view/view";
import { Affords } from "./affords";
import { EntityFacts } from "./entity-facts";
import { GenderLine } from "./gender-line";
import { Motives } from "./motives";
import { LookForm } from "./look-form";
import { useOfObject } from "./use-of-object";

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
        <IconButton label="Edit the kind" onClick={() => jumpTo([{ table: "kinds", id: kind }])}>
          <Pencil size={14} aria-hidden />
        </IconButton>
        <IconButton label="Give it a kind of its own" onClick={() => specialise(id)}>
          <GitFork size={14} aria-hidden />
        </IconButton>
      </Line>
      <GenderLine row={row} />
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

/** Each part follows what it shows, so that moving or renaming the object does not redraw the page. */
export function ObjectPage({ id }: { id: Id }): ReactNode {
  const row = { table: "objects", id } as const;
  const kind = useOfObject(id, (object) => object.kind);
  const isPlayer = useOfObject(id, (object) => object.player);
  const isPlaced = useOfObject(id, (object) => object.position !== undefined);
  const hasGoals = useOfObject(id, (object) => object.goals !== undefined);
  const isGroup = useOfObject(id, (object) => object.mix !== undefined);
  const isCharacter = useDocument(({ project }) => inherited(project.kinds, kind, "character"));
  const isDoor = useDocument(({ project }) => spaceOf(project).doorways.some(({ door }) => door === id));
  return (
    <Page row={row} noun={isCharacter ? "character" : "object"}>
      <div className="section">
        <ObjectName id={id} />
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
        {isGroup && (
          <button className="button add" onClick={() => pick([row], "crowds")}>
            <Users size={14} aria-hidden /> Edit its members, and what they do
          </button>
        )}
      </div>
      <EntityFacts id={id} />
      <WhySection id={id} />
      <LookForm {...row} />
      <Affords kind={kind} />
      {(isCharacter ?? hasGoals) && (
        <Optional feature="motives">
          <Motives row={row} />
        </Optional>
      )}
    </Page>
  );
}
