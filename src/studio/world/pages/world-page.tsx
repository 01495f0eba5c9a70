import type { ReactNode } from "react";
import { type Lighting, USUAL_LIGHTING } from "../../../engine/model/project";
import { commands } from "../../commands/commands";
import { useProject } from "../../document/derived";
import { revise } from "../../document/edits";
import { Line, Section, Slider, TextField } from "../../forms/fields";
import { timeOfDay } from "../../stage/clock";
import { CommandButton } from "../../ui/command-button";

/** What is edited when nothing is selected. */
export function WorldPage(): ReactNode {
  const project = useProject();
  const { hour, brightness } = { ...USUAL_LIGHTING, ...project.lighting };
  const light = (fields: Partial<Lighting>): void =>
    revise("Lighting", (known) => ({ ...known, lighting: { ...known.lighting, ...fields } }));
  return (
    <>
      <div className="bar page-bar">
        <h2>The whole world</h2>
      </div>
      <div className="scroll page">
        <div className="section">
          <Line label="Name">
            <TextField
              isName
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
            <span className="reading-out">{timeOfDay(hour)}</span>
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
