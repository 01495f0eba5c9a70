import type { ReactNode } from "react";
import { USUAL_LIGHTING } from "../../../engine/model/project";
import { commands } from "../../commands/commands";
import { useProject } from "../../document/derived";
import { revise } from "../../document/edits";
import { Line, Section, Slider, TextField } from "../../forms/fields";
import { CommandButton } from "../../ui/command-button";
import { HourLine, setLighting } from "./lighting";

/** What is edited when nothing is selected. */
export function WorldPage(): ReactNode {
  const project = useProject();
  const { brightness } = { ...USUAL_LIGHTING, ...project.lighting };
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
          <HourLine caption="Time" label="Time of day" />
          <Line label="Brightness">
            <Slider
              label="Brightness"
              value={brightness}
              least={0.3}
              most={1.6}
              step={0.05}
              onChange={(next) => setLighting({ brightness: next })}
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
