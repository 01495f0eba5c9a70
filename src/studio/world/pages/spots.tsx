import { Plus, X } from "lucide-react";
import type { PointerEvent, ReactNode } from "react";
import { wholeDegrees } from "../../../engine/editing/arrange";
import type { Id } from "../../../engine/model/ids";
import { inherited } from "../../../engine/model/kinds";
import type { UserSpot } from "../../../engine/model/project";
import { fullLook } from "../../../scenery/looks";
import { setFields } from "../../commands/row-edits";
import { useDocument } from "../../document/document";
import { IconButton, NumberField, Section, Select } from "../../forms/fields";
import { useSnapshot } from "../../stage/snapshots";
import { follow } from "../scene/follow";

const USUAL_SEAT = 0.48;

/** Where users of a kind's objects stand or sit, on a plan of it from above. */
export function Spots({ id }: { id: Id }): ReactNode {
  const kinds = useDocument(({ project }) => project.kinds);
  const look = fullLook(kinds, id, { kind: id });
  const spots = inherited(kinds, id, "spots") ?? [];
  const metres = 4.4 * Math.max(1, look.scale);
  const plan = useSnapshot(look, metres);
  const save = (next: UserSpot[]): void => setFields({ table: "kinds", id }, { spots: next });
  const edit = (i: number, fields: Partial<UserSpot>): void => save(spots.with(i, { ...spots[i], ...fields }));

  function grab(press: PointerEvent<SVGGElement>, i: number): void {
    const box = press.currentTarget.ownerSVGElement?.getBoundingClientRect();
    const at = (share: number): number => Math.round((Math.min(1, Math.max(0, share)) - 0.5) * metres * 20) / 20 + 0;
    if (box)
      follow(press, {
        move: ({ clientX, clientY }) =>
          edit(i, { position: [at((clientX - box.left) / box.width), at((clientY - box.top) / box.height)] }),
      });
  }

  return (
    <Section title="Where its users go">
      {spots.length === 0 && <p className="muted">Without a spot, they stand wherever there is room beside it.</p>}
      {spots.length > 0 && (
        <svg
          className="spot-plan"
          viewBox={`${-metres / 2} ${-metres / 2} ${metres} ${metres}`}
          role="img"
          aria-label="Its spots, from above. It faces down."
        >
          <image href={plan} x={-metres / 2} y={-metres / 2} width={metres} height={metres} />
          {spots.map(({ position, heading, seat }, i) => (
            <g
              key={i}
              transform={`translate(${position.join()}) scale(${metres / 4.4})`}
              onPointerDown={(press) => grab(press, i)}
            >
              <path d="M-.16 .16L0 .42L.16 .16z" transform={`rotate(${-heading})`} />
              <rect x={-0.22} y={-0.22} width={0.44} height={0.44} rx={seat === undefined ? 0.22 : 0.06} />
              <text y={0.1}>{i + 1}</text>
            </g>
          ))}
        </svg>
      )}
      {spots.map(({ position: [x, z], heading, seat }, i) => (
        <div key={i} className="row wrap spot" role="group" aria-label={`Spot ${i + 1}`}>
          <Select
            label="Posture"
            value={seat !== undefined}
            options={[
              [false, "Stands"],
              [true, "Sits"],
            ]}
            onChange={(sits) => edit(i, { seat: sits ? USUAL_SEAT : undefined })}
          />
          <NumberField
            label="Across"
            unit="→"
            value={x}
            step={0.1}
            onChange={(next) => edit(i, { position: [next, z] })}
          />
          <NumberField
            label="In front"
            unit="↓"
            value={z}
            step={0.1}
            onChange={(next) => edit(i, { position: [x, next] })}
          />
          <NumberField
            label="Facing"
            unit="°"
            value={heading}
            step={15}
            onChange={(next) => edit(i, { heading: wholeDegrees(next) })}
          />
          <IconButton label="Remove the spot" onClick={() => save(spots.toSpliced(i, 1))}>
            <X size={14} aria-hidden />
          </IconButton>
          {seat !== undefined && (
            <>
              <span className="muted">Height of the seat</span>
              <NumberField
                label="Height of the seat"
                unit="m"
                value={seat}
                least={0}
                most={10}
                step={0.05}
                onChange={(next) => edit(i, { seat: next })}
              />
            </>
          )}
        </div>
      ))}
      <button
        className="button add"
        onClick={() => save([...spots, { position: [spots.length * 0.6, 1], heading: 180 }])}
      >
        <Plus size={14} aria-hidden /> Add a spot
      </button>
    </Section>
  );
}
