import { type ReactNode, useMemo } from "react";
import { moveThings } from "../../../engine/editing/arrange";
import { bordersOf, reshapeArea, settleAreas } from "../../../engine/editing/layout";
import { type Id, lookup, rows } from "../../../engine/model/ids";
import type { Point } from "../../../engine/model/project";
import { withRow } from "../../../engine/model/tables";
import { boundsOf } from "../../../engine/space/geometry";
import { PLAIN_FLOOR } from "../../../scenery/floors";
import { setFields } from "../../commands/row-edits";
import { spaceOf, useProject } from "../../document/derived";
import { revise } from "../../document/edits";
import { Check, ColorField, Line, NumberField, Section } from "../../forms/fields";
import { KindPicker } from "../../forms/kind-picker";
import { NameField, Page } from "../../forms/page";
import { RowLink, RowName } from "../../forms/row-link";
import { WhySection } from "../../forms/why";
import { placePassage } from "../placing";
import { EntityFacts } from "./entity-facts";
import { GenderLine } from "./gender-line";

function Neighbours({ id }: { id: Id }): ReactNode {
  const project = useProject();
  const space = spaceOf(project);
  const { outline } = project.areas[id];
  const borders = useMemo(() => bordersOf(space, id, outline), [space, id, outline]);
  const passages = rows(project.passages).filter(([, { between }]) => between.includes(id));
  const unjoined = [...borders].filter(([other]) => !passages.some(([, { between }]) => between.includes(other)));
  return (
    <Section title="Ways out">
      <div className="links">
        {passages.map(([passage, { door }]) => (
          <RowLink key={passage} row={{ table: "passages", id: passage }} note={door === undefined ? "open" : "door"} />
        ))}
      </div>
      {unjoined.map(([other, opening]) => (
        <div key={other} className="row" role="group" aria-label={`Join to ${project.areas[other].label}`}>
          <RowName row={{ table: "areas", id: other }} />
          <button className="button outlined" onClick={() => placePassage(opening, true)}>
            Add door
          </button>
          <button className="button outlined" onClick={() => placePassage(opening, false)}>
            Open up
          </button>
        </div>
      ))}
      {passages.length + unjoined.length === 0 && <p className="muted">It touches no other area.</p>}
    </Section>
  );
}

export function AreaPage({ id }: { id: Id }): ReactNode {
  const { areas } = useProject();
  const row = { table: "areas", id } as const;
  const { label, kind, parent, outline, walled, sharesLevel, color = PLAIN_FLOOR } = areas[id];
  const { min, max } = boundsOf(outline);
  const size = (axis: number): number => Number((max[axis] - min[axis]).toFixed(3));
  const move = (offset: Point): void => revise("Move", (project) => moveThings(project, [row], offset));
  function resize(axis: number, metres: number): void {
    const stretch = (point: Point, each: number): number =>
      each === axis ? min[axis] + ((point[axis] - min[axis]) * metres) / (size(axis) || 1) : point[each];
    revise("Reshape", (project) =>
      reshapeArea(
        project,
        id,
        outline.map((point) => [stretch(point, 0), stretch(point, 1)]),
      ),
    );
  }
  const setWalls = (next: boolean): void =>
    revise("Walls", (project) =>
      settleAreas(withRow(project, "areas", id, { ...areas[id], walled: next || undefined }), [id]),
    );
  return (
    <Page row={row} noun={walled ? "room" : "outdoor area"}>
      <div className="section">
        <Line label="Name">
          <NameField row={row} value={label} onChange={(next) => setFields(row, { label: next })} />
        </Line>
        <Line label="Kind">
          <KindPicker label="Kind" none="None" value={kind} onChange={(next) => setFields(row, { kind: next })} />
        </Line>
        <GenderLine row={row} />
        <Line label="Corner">
          <NumberField label="East" unit="E" value={min[0]} step={0.5} onChange={(x) => move([x - min[0], 0])} />
          <NumberField label="South" unit="S" value={min[1]} step={0.5} onChange={(z) => move([0, z - min[1]])} />
        </Line>
        <Line label="Size">
          <NumberField
            label="Width"
            unit="m"
            value={size(0)}
            least={0.5}
            most={1e5}
            step={0.5}
            onChange={(metres) => resize(0, metres)}
          />
          <NumberField
            label="Depth"
            unit="m"
            value={size(1)}
            least={0.5}
            most={1e5}
            step={0.5}
            onChange={(metres) => resize(1, metres)}
          />
        </Line>
        <Line label="Look">
          <ColorField label="Floor" value={color} onChange={(next) => setFields(row, { color: next })} />
          <Check label="Walls" value={walled} onChange={setWalls} />
        </Line>
        {(sharesLevel ?? Object.values(areas).some((area) => area.parent === id)) && (
          <Check
            label="The areas inside share its level of detail"
            value={sharesLevel}
            onChange={(next) => setFields(row, { sharesLevel: next || undefined })}
          />
        )}
        {parent !== undefined && lookup(areas, parent) && (
          <Line label="Inside">
            <RowLink row={{ table: "areas", id: parent }} note="" />
          </Line>
        )}
      </div>
      <Neighbours id={id} />
      <EntityFacts id={id} />
      <WhySection id={id} />
    </Page>
  );
}
