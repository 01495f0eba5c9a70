import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { biomesOf, type GenerationSettings, USUAL_GENERATION } from "../../engine/model/generation";
import type { Id } from "../../engine/model/ids";
import { ancestry } from "../../engine/model/kinds";
import { useProject } from "../document/derived";
import { revise } from "../document/edits";
import { IconButton, Line, NumberField, Section, Select } from "../forms/fields";
import { tilesOf } from "../jobs/generation";

const tune = (fields: Partial<GenerationSettings>): void =>
  revise("Generation", (project) => ({ ...project, generation: { ...project.generation, ...fields } }));

export function Chance({
  label,
  value,
  onChange,
}: {
  label: string;
  value: number;
  onChange: (share: number) => void;
}): ReactNode {
  return (
    <NumberField
      label={label}
      unit="%"
      value={Number((value * 100).toFixed(4))}
      least={0}
      most={100}
      step={5}
      onChange={(next) => onChange(next / 100)}
    />
  );
}

export function SettingsForm(): ReactNode {
  const project = useProject();
  const { apart, questChance, size, firings } = { ...USUAL_GENERATION, ...project.generation };
  const biomes = biomesOf(project);
  const kinds = [...new Set([...biomes, ...biomes.flatMap((id) => ancestry(project.kinds, id))])];
  const options = kinds.map((id) => [id, project.kinds[id].label] as const);
  const put = (i: number, pair: [Id, Id]): void => tune({ apart: apart.with(i, pair) });
  return (
    <>
      <Section title="Never side by side">
        {apart.map(([a, b], i) => (
          <div key={i} className="row apart" role="group" aria-label={`Adjacency rule ${i + 1}`}>
            <Select
              label="This biome"
              className="grow"
              value={a}
              options={options}
              onChange={(next) => put(i, [next, b])}
            />
            <span className="muted">and</span>
            <Select
              label="That biome"
              className="grow"
              value={b}
              options={options}
              onChange={(next) => put(i, [a, next])}
            />
            <IconButton label="Remove the rule" onClick={() => tune({ apart: apart.toSpliced(i, 1) })}>
              <X size={14} aria-hidden />
            </IconButton>
          </div>
        ))}
        <button
          className="button add"
          disabled={biomes.length < 2}
          onClick={() => tune({ apart: [...apart, [biomes[0], biomes[1]]] })}
        >
          <Plus size={14} aria-hidden /> Keep two biomes apart
        </button>
      </Section>
      <Section title="Each area">
        <Line label="Quests">
          <Chance label="Chance of a quest" value={questChance} onChange={(next) => tune({ questChance: next })} />
          <span className="muted">where one fits</span>
        </Line>
        <Line label="History">
          <NumberField
            label="Most firings"
            value={firings}
            least={1}
            most={10_000}
            isWhole
            onChange={(next) => tune({ firings: next })}
          />
          <span className="muted">firings at most</span>
        </Line>
        <Line label="Side">
          {tilesOf(project).size > 0 ? (
            <span className="muted">{size} m. Clear the map to change it.</span>
          ) : (
            <NumberField
              label="Side of an area"
              unit="m"
              value={size}
              least={12}
              most={400}
              onChange={(next) => tune({ size: next })}
            />
          )}
        </Line>
      </Section>
    </>
  );
}
