import { Flag, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise } from "../../../engine/logic/describe";
import { LIMITS } from "../../../engine/model/limits";
import { placeAt } from "../../../engine/space/space";
import { placeViewing, tune, useViewing } from "../../commands/viewing";
import { useSetting } from "../../document/derived";
import { addressOf, withAddress } from "../../forms/area-list";
import { Check, IconButton, Line, NumberField, Section, Select } from "../../forms/fields";
import { useTopLevel } from "../../forms/level-picker";
import { lookedAt } from "../../stage/far-copies";
import { nameAmong } from "../../stage/viewing-handles";

const levelsUpTo = (top: number): (readonly [number, string])[] =>
  Array.from({ length: top - 1 }, (_, i) => [i + 2, `Level ${i + 2}`] as const);

export function Flags(): ReactNode {
  const { markers } = useViewing();
  const top = useTopLevel();
  const { space } = useSetting();
  return (
    <Section title="Flags">
      <p className="muted">A flag holds the area under it at a level, whoever is looking.</p>
      {markers.map((marker, i) => {
        const name = nameAmong("flag", i, markers.length);
        const area = placeAt(space, marker.position);
        return (
          <div key={i} className="row">
            <Flag size={15} aria-hidden />{" "}
            <span className="grow">
              {capitalise(name)}
              {area !== undefined && (
                <span className="muted">, in {withAddress(space.places[area].area.label, addressOf(space, area))}</span>
              )}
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

export function MembraneSettings(): ReactNode {
  const { settings } = useViewing();
  const top = useTopLevel();
  return (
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
    </Section>
  );
}
