import type { ReactNode } from "react";
import { type Lighting, USUAL_LIGHTING } from "../../../engine/model/project";
import { useDocument } from "../../document/document";
import { revise } from "../../document/edits";
import { Line, Slider } from "../../forms/fields";
import { timeOfDay } from "../../stage/clock";

export const setLighting = (fields: Partial<Lighting>): void =>
  revise("Lighting", (known) => ({ ...known, lighting: { ...known.lighting, ...fields } }));

/** The time of day, which lights the world, and at which daily life begins. */
export function HourLine({ caption, label }: { caption: string; label: string }): ReactNode {
  const hour = useDocument(({ project }) => project.lighting?.hour ?? USUAL_LIGHTING.hour);
  return (
    <Line label={caption}>
      <Slider
        label={label}
        value={hour}
        least={0}
        most={24}
        step={0.25}
        onChange={(next) => setLighting({ hour: next })}
      />
      <span className="reading-out">{timeOfDay(hour)}</span>
    </Line>
  );
}
