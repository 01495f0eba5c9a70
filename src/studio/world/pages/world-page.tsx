import type { ReactNode } from "react";
import { detailOf } from "../../../engine/lod/observability";
import type { DetailSettings, Lighting } from "../../../engine/model/project";
import { Line, NumberField, Section, Slider, TextField } from "../../forms/fields";
import { USUAL_LIGHTING } from "../../../scenery/lights";
import { commands } from "../../store/commands";
import { useProject } from "../../store/derived";
import { revise } from "../../store/document";
import { CommandButton } from "../../ui/command-button";

const clock = (hour: number): string =>
  `${Math.floor(hour) % 24}:${String(Math.round((hour % 1) * 60)).padStart(2, "0")}`;

/** What is edited when nothing is selected. */
export function WorldPage(): ReactNode {
  const project = useProject();
  const { hour, brightness } = { ...USUAL_LIGHTING, ...project.lighting };
  const { range, fieldOfView, thresholds, proximityWeight, hysteresis } = detailOf(project);
  const light = (fields: Partial<Lighting>): void =>
    revise("Lighting", (known) => ({ ...known, lighting: { ...known.lighting, ...fields } }));
  const tune = (fields: Partial<DetailSettings>): void =>
    revise("Level of detail", (known) => ({ ...known, detail: { ...known.detail, ...fields } }));
  return (
    <>
      <div className="bar page-bar">
        <h2>The whole world</h2>
      </div>
      <div className="scroll page">
        <div className="section">
          <Line label="Name">
            <TextField
              label="Project's name"
              className="grow name"
              value={project.name}
              onChange={(name) => revise("Rename project", (known) => ({ ...known, name }))}
            />
          </Line>
          <Line label="About">
            <TextField
              label="Description"
              value={project.description}
              onChange={(text) => revise("Describe project", (known) => ({ ...known, description: text || undefined }))}
            />
          </Line>
        </div>
        <Section title="Lighting">
          <Line label="Time">
            <Slider
              label="Time of day"
              value={hour}
              least={0}
              most={24}
              step={0.25}
              onChange={(next) => light({ hour: next })}
            />
            <span className="reading-out">{clock(hour)}</span>
          </Line>
          <Line label="Brightness">
            <Slider
              label="Brightness"
              value={brightness}
              least={0.3}
              most={1.6}
              step={0.05}
              onChange={(next) => light({ brightness: next })}
            />
            <span className="reading-out">{Math.round(brightness * 100)}%</span>
          </Line>
        </Section>
        <Section title="The observer">
          <p className="muted">
            In the preview, each area is acted in more detail the nearer the observer is, and the more of it they see. A
            level starts at its score, and lasts until that falls by the slack.
          </p>
          <Line label="Sees">
            <NumberField label="Range" unit="m" value={range} least={1} onChange={(next) => tune({ range: next })} />
            <NumberField
              label="Field of view"
              unit="°"
              value={fieldOfView}
              least={1}
              most={360}
              step={10}
              onChange={(next) => tune({ fieldOfView: next })}
            />
          </Line>
          <Line label="Weighs">
            <span className="muted">sight</span>
            <Slider
              label="Weight of nearness against sight"
              value={proximityWeight}
              least={0}
              most={1}
              step={0.05}
              onChange={(next) => tune({ proximityWeight: next })}
            />
            <span className="muted">nearness</span>
          </Line>
          {thresholds.map((threshold, i) => (
            <Line key={i} label={`Level ${i + 2} at`}>
              <Slider
                label={`Threshold of level ${i + 2}`}
                value={threshold}
                least={0}
                most={1}
                step={0.05}
                onChange={(next) => tune({ thresholds: thresholds.with(i, next) })}
              />
              <span className="reading-out">{threshold.toFixed(2)}</span>
            </Line>
          ))}
          <Line label="Slack">
            <Slider
              label="How far below its threshold a level lasts"
              value={hysteresis}
              least={0}
              most={0.3}
              step={0.01}
              onChange={(next) => tune({ hysteresis: next })}
            />
            <span className="reading-out">{hysteresis.toFixed(2)}</span>
          </Line>
        </Section>
        <Section title="Packs">
          <p className="muted">Ready-made kinds, facts and events, to start from or to share.</p>
          <div className="row wrap">
            <CommandButton command={commands.packs} look="outlined" />
            <CommandButton command={commands.exportPack} look="outlined" />
          </div>
        </Section>
      </div>
    </>
  );
}
