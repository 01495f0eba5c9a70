import type { ReactNode } from "react";
import { storyComplexity } from "../../engine/interaction/complexity";
import { Section } from "../forms/fields";
import { usePlaybook } from "../jobs/playbook";
import { counted } from "../ui/counted";

export function Complexity(): ReactNode {
  const { storyGraph, byHand, automated, arcs, interactions } = storyComplexity(usePlaybook());
  const beats = arcs.reduce((sum, arc) => sum + arc.beats, 0);
  const figures = [
    ["As a story graph", storyGraph],
    ["As a tree, by hand", byHand],
    ["As you author it", automated],
  ] as const;
  return (
    <Section title="Authoring complexity">
      {figures.map(([label, value]) => (
        <label key={label} className="figure">
          <span className="row">
            <span className="grow">{label}</span> <strong>{value.toLocaleString("en")}</strong>
          </span>
          <meter max={Math.max(storyGraph, byHand)} value={value} />
        </label>
      ))}
      <p className="muted small-print">
        The independent paths that an author must provide for (cyclomatic complexity). A story graph needs a branch for
        each of {counted(interactions, "interaction")} at each of {counted(beats, "beat")}. Here the monitors and the
        repairs are made for you.
      </p>
    </Section>
  );
}
