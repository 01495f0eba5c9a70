import { CalendarClock, MapPinPlus, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { plainestCharacter } from "../../../engine/editing/kinds";
import { type Id, lookup } from "../../../engine/model/ids";
import { ancestry, inherited } from "../../../engine/model/kinds";
import type { Point } from "../../../engine/model/project";
import { entityRef } from "../../../engine/model/tables";
import { setFields } from "../../commands/row-edits";
import { settingOf, useProject } from "../../document/derived";
import { Chooser } from "../../forms/chooser";
import { SingleCondition } from "../../forms/conditions";
import { Check, IconButton, Line, NumberField, Section } from "../../forms/fields";
import { kindOptions } from "../../forms/kind-picker";
import { LevelLine, ViewLevelLine } from "../../forms/level-picker";
import { Optional } from "../../forms/optional";
import { NameField, Page } from "../../forms/page";
import { RowLink } from "../../forms/row-link";
import { jumpTo, pick } from "../../view/view";
import { placeThing } from "../placing";
import { Affords } from "./affords";
import { GenderLine } from "./gender-line";
import { LookForm } from "./look-form";
import { Motives } from "./motives";
import { Spots } from "./spots";
import { Traits } from "./traits";

const MOST_SHOWN = 8;

interface SizeProps {
  label: string;
  of: string;
  size: Point;
  least: number;
  onChange: (size: Point) => void;
  children?: ReactNode;
}

function SizeLine({ label, of, size: [width, depth], least, onChange, children }: SizeProps): ReactNode {
  const shared = { unit: "m", least, most: 400, step: 0.5 };
  return (
    <Line label={label}>
      <NumberField {...shared} label={`Width ${of}`} value={width} onChange={(metres) => onChange([metres, depth])} />
      <NumberField {...shared} label={`Depth ${of}`} value={depth} onChange={(metres) => onChange([width, metres])} />
      {children}
    </Line>
  );
}

export function KindPage({ id }: { id: Id }): ReactNode {
  const project = useProject();
  const setting = settingOf(project);
  const { kinds } = project;
  const row = { table: "kinds", id } as const;
  const { label, parents = [], character, passable } = kinds[id];
  const occludes = inherited(kinds, id, "occludes");
  const plot = inherited(kinds, id, "plot");
  const gets = (field: "character" | "passable"): boolean => parents.some((parent) => inherited(kinds, parent, field));
  const canInherit = (other: Id): boolean => !ancestry(kinds, other).includes(id) && !parents.includes(other);
  const members = setting.domainById.get(id)?.members ?? [];
  const isDoor = passable !== undefined || gets("passable");
  return (
    <Page row={row}>
      <div className="section">
        <Line label="Name">
          <NameField row={row} value={label} onChange={(next) => setFields(row, { label: next })} />
        </Line>
        <Line label="A kind of">
          {parents.map((parent) => (
            <span key={parent} className="chip">
              <button onClick={() => jumpTo([{ table: "kinds", id: parent }])}>
                {lookup(kinds, parent)?.label ?? parent}
              </button>
              <IconButton
                label={`Stop inheriting from ${parent}`}
                onClick={() => setFields(row, { parents: parents.filter((each) => each !== parent) })}
              >
                <X size={12} aria-hidden />
              </IconButton>
            </span>
          ))}
          <Chooser
            label="Inherit from a kind"
            className="button icon outlined"
            options={() =>
              kindOptions((kind) => kind && setFields(row, { parents: [...parents, kind] }), undefined, canInherit)
            }
          >
            <Plus size={14} aria-hidden />
          </Chooser>
        </Line>
        <GenderLine row={row} />
        <LevelLine row={row} />
        <ViewLevelLine row={row} usual="None of its own" />
        <Check
          label="A character, who can act"
          value={character ?? gets("character")}
          disabled={character === undefined && gets("character")}
          onChange={(next) => setFields(row, { character: next })}
        />
        <Check
          label="A door, which goes in a passage"
          value={isDoor}
          disabled={gets("passable")}
          onChange={(next) => setFields(row, { passable: next ? "true" : undefined })}
        />
        <Optional feature="levels of detail">
          <Check
            label="Blocks the observer's view"
            value={occludes !== undefined}
            disabled={occludes && !kinds[id].occludes}
            onChange={(next) => setFields(row, { occludes: next ? [2, 2] : undefined })}
          />
        </Optional>
        {occludes && (
          <SizeLine
            label="Within"
            of="that it blocks"
            size={occludes}
            least={0.1}
            onChange={(size) => setFields(row, { occludes: size })}
          />
        )}
        <Optional feature="generation">
          <Check
            label="Generated as an area, with a plot"
            value={plot !== undefined}
            disabled={plot && !kinds[id].plot}
            onChange={(next) => setFields(row, { plot: next ? { size: [6, 5] } : undefined })}
          />
        </Optional>
        {plot && (
          <SizeLine
            label="Plot"
            of="of its plot"
            size={plot.size}
            least={2}
            onChange={(size) => setFields(row, { plot: { ...plot, size } })}
          >
            <Check
              label="Walls"
              value={plot.walled}
              onChange={(next) => setFields(row, { plot: { ...plot, walled: next || undefined } })}
            />
          </SizeLine>
        )}
      </div>
      {isDoor && (
        <SingleCondition
          title="Lets someone through when"
          adding="Add a condition"
          context={{
            setting,
            names: [
              { id: "self", kind: id },
              { id: "who", kind: plainestCharacter(project) },
            ],
          }}
          text={inherited(kinds, id, "passable")}
          onChange={(text) => setFields(row, { passable: text || "true" })}
        />
      )}
      <LookForm {...row} />
      <Traits id={id} />
      {!isDoor && <Spots id={id} />}
      <Affords kind={id} />
      {inherited(kinds, id, "character") && (
        <Optional feature="motives">
          <Motives row={row} />
        </Optional>
      )}
      <Optional feature="daily life">
        <Section title="Daily life">
          <button className="button add" onClick={() => pick([row], "routines")}>
            <CalendarClock size={14} aria-hidden /> {kinds[id].desires ? "Edit its routine" : "Give it a routine"}
          </button>
        </Section>
      </Optional>
      <Section title="In the scene">
        <div className="links">
          {members.slice(0, MOST_SHOWN).map((index) => (
            <RowLink key={index} row={entityRef(project, setting.entities[index].id)} note="" />
          ))}
          {members.length > MOST_SHOWN && <p className="muted">And {members.length - MOST_SHOWN} more.</p>}
        </div>
        {!isDoor && (
          <button className="button add" onClick={() => placeThing({ type: "kind", id })}>
            <MapPinPlus size={14} aria-hidden /> Put one in the scene
          </button>
        )}
      </Section>
    </Page>
  );
}
