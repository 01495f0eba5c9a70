/** What is edited when nothing is selected. */
import { Flag, Plus, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { lifeOptionsOf } from "../../engine/controllers/routine/options";
import { capitalise } from "../../engine/logic/describe";
import { lookup } from "../../engine/model/ids";
import type { LifeSettings } from "../../engine/model/life";
import { LIMITS } from "../../engine/model/limits";
import { placeAt } from "../../engine/space/space";
import { placeViewing, tune, useViewing } from "../commands/viewing";
import { useProject, useSetting } from "../document/derived";
import { revise } from "../document/edits";
import { Check, IconButton, Line, NumberField, Section, Select, Slider } from "../forms/fields";
import { useTopLevel } from "../forms/level-picker";
import { Sight, Switching } from "../forms/switching";
import { useTown } from "../run/town";
import { timeOfDay } from "../stage/clock";
import { lookedAt } from "../stage/far-copies";
import { nameAmong } from "../stage/viewing-handles";

export const setLife = (fields: Partial<LifeSettings>): void =>
  revise("Daily life", (project) => ({ ...project, life: { ...project.life, ...fields } }));

const levelsUpTo = (top: number): (readonly [number, string])[] =>
  Array.from({ length: top - 1 }, (_, i) => [i + 2, `Level ${i + 2}`] as const);

function Flags(): ReactNode {
  const { markers } = useViewing();
  const top = useTopLevel();
  const { space } = useSetting();
  return (
    <Section title="Flags">
      <p className="muted">A flag holds the area under it at a level, whoever is looking.</p>
      {markers.map((marker, i) => {
        const name = nameAmong("flag", i, markers.length);
        const area = space.places[placeAt(space, marker.position) ?? -1]?.area;
        return (
          <div key={i} className="row">
            <Flag size={15} aria-hidden />{" "}
            <span className="grow">
              {capitalise(name)}
              {area && <span className="muted">, in {area.label}</span>}
            </span>
            <Select
              label={`Level of ${name}`}
              value={marker.level}
              options={levelsUpTo(top)}
              onChange={(level) => placeViewing("Change flag", { markers: markers.with(i, { ...marker, level }) })}
            />
            <IconButton
              label={`Remove ${name}`}
              onClick={() => placeViewing("Remove flag", { markers: markers.toSpliced(i, 1) })}
            >
              <X size={14} aria-hidden />
            </IconButton>
          </div>
        );
      })}
      <button
        className="button add"
        disabled={markers.length >= LIMITS.markers}
        onClick={() =>
          placeViewing("Drop a flag", {
            markers: [...markers, { position: [lookedAt.point[0] + 3, lookedAt.point[1] + 3], level: top }],
          })
        }
      >
        <Plus size={14} aria-hidden /> Drop a flag
      </button>
    </Section>
  );
}

function Totals(): ReactNode {
  const { facts } = useProject();
  const totals = useTown((town) => town.report?.totals);
  const shown = Object.entries(totals ?? {}).filter(([id]) => lookup(facts, id) && !facts[id].fixed);
  if (shown.length === 0) return null;
  return (
    <Section title="Numbers, all added up">
      <dl className="totals">
        {shown.map(([id, total]) => (
          <div key={id} title={facts[id].sentence}>
            <dt>{capitalise(id.replaceAll("-", " "))}</dt>
            <dd>{Math.round(total).toLocaleString("en")}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

export function Troubles(): ReactNode {
  const troubles = useTown((town) => town.report?.troubles) ?? [];
  const refusal = useTown((town) => town.refusal);
  const all = refusal === undefined ? troubles : [refusal];
  return all.map((text) => (
    <p key={text} className="note town-trouble" role="alert">
      <TriangleAlert size={14} className="mark-warning" aria-hidden /> {text}
    </p>
  ));
}

export function TownPage(): ReactNode {
  const { population, reach, spread, hour } = lifeOptionsOf(useProject());
  const { settings } = useViewing();
  const top = useTopLevel();
  const built = useTown((town) => town.loaded?.people.length);
  return (
    <>
      <div className="bar page-bar">
        <h2>The whole town</h2>
      </div>
      <div className="scroll page">
        <div className="section">
          <p className="muted">
            {built === 0
              ? "Nobody here has a daily life yet. Give a kind of character a routine, and let affordances serve its intentions."
              : "Click a person to see their mind. Drag the observer, or double-click the ground, to look closely somewhere else."}
          </p>
          <Line label="People">
            <NumberField
              label="Population"
              value={population ?? built}
              least={1}
              most={LIMITS.population}
              step={100}
              isWhole
              onChange={(next) => setLife({ population: next })}
            />
            <span className="muted">The world is repeated</span>
          </Line>
          <Line label="Starts at">
            <Slider
              label="Time of day at the start"
              value={hour}
              least={0}
              most={24}
              step={0.25}
              onChange={(next) =>
                revise("Lighting", (known) => ({ ...known, lighting: { ...known.lighting, hour: next } }))
              }
            />
            <span className="reading-out">{timeOfDay(hour)}</span>
          </Line>
          <Line label="Reach">
            <NumberField
              label="How far people notice what is on offer"
              unit="m"
              value={reach}
              least={1}
              step={10}
              onChange={(next) => setLife({ reach: next })}
            />
            <span className="muted">How far people look</span>
          </Line>
          <Line label="Spread">
            <NumberField
              label="How far each person's hours are moved"
              unit="min"
              value={spread}
              least={0}
              most={720}
              step={5}
              onChange={(next) => setLife({ spread: next })}
            />
            <span className="muted">How unpunctual they are</span>
          </Line>
        </div>
        <Section title="The membrane">
          <Check
            label="Graded"
            hint="Neighbours are at most one level apart."
            value={settings.graded}
            onChange={(graded) => tune({ graded })}
          />
          <Line label="The story">
            <Select
              label="The level to which the story raises its areas"
              className="grow"
              value={settings.storyLevel}
              options={[
                [1, "Raises nothing"],
                ...levelsUpTo(top).map(([level]) => [level, `Raises its areas to level ${level}`] as const),
              ]}
              onChange={(storyLevel) => tune({ storyLevel })}
            />
          </Line>
          <Line label="Spare">
            <NumberField
              label="Spare budget"
              value={settings.spare}
              least={0}
              step={10}
              isWhole
              onChange={(spare) => tune({ spare })}
            />
            <span className="muted grow">People and areas kept in detail after the observer has left</span>
          </Line>
          <Sight />
        </Section>
        <Flags />
        <Switching />
        <Totals />
      </div>
    </>
  );
}
