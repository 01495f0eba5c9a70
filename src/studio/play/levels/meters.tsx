import { Pin } from "lucide-react";
import { type ReactNode, useState } from "react";
import { headsOf } from "../../../engine/detail/membrane";
import type { Setting } from "../../../engine/logic/world";
import { lookup } from "../../../engine/model/ids";
import { tune, useViewing } from "../../commands/viewing";
import { useSetting } from "../../document/derived";
import { addressOf, indentOf, type ListedArea, nestedAreas, outerAreas } from "../../forms/area-list";
import { Section, Select } from "../../forms/fields";
import { useTopLevel } from "../../forms/level-picker";
import { usePlayback } from "../../run/playback";
import { LevelPips } from "../../stage/area-labels";
import { useInsight } from "./insight";
import { areaNameOf, nameOf } from "./names";
import { useFocus } from "./rays";

const FIRST_SHOWN = 12;

function Bar({ label, value, marks = [] }: { label: string; value: number; marks?: number[] }): ReactNode {
  return (
    <div
      className="gauge"
      role="meter"
      aria-label={label}
      aria-valuemin={0}
      aria-valuemax={1}
      aria-valuenow={Number(value.toFixed(2))}
    >
      <span className="muted">{label}</span>
      <div className="track-of-gauge" data-marked={marks.length > 0}>
        <i style={{ width: `${value * 100}%` }} />
        {marks.map((mark, i) => (
          <b key={i} style={{ left: `${mark * 100}%` }}>
            {i + 2}
          </b>
        ))}
      </div>
      <span className="reading-out">{value.toFixed(2)}</span>
    </div>
  );
}

function Meter({ setting, area, depth, isOpen }: ListedArea & { setting: Setting; isOpen: boolean }): ReactNode {
  const { settings } = useViewing();
  const top = useTopLevel();
  const { id } = setting.space.places[area];
  const level = usePlayback((playback) => playback.levels.at(area) ?? 1);
  const wanted = useInsight((insight) => insight.wanted.at(area) ?? 1);
  const { proximity = 0, visibility = 0, total = 0 } = useInsight((insight) => insight.observability.at(area)) ?? {};
  const name = areaNameOf(setting, area);
  const pin = lookup(settings.pins, id);
  function setPin(next: number | undefined): void {
    const others = Object.entries(settings.pins).filter(([other]) => other !== id);
    tune({ pins: Object.fromEntries(next === undefined ? others : [...others, [id, next]]) });
  }
  return (
    <div className="meter" role="group" aria-label={name} data-open={isOpen}>
      <div className="row">
        <button
          className="row grow"
          style={indentOf(depth)}
          title={name}
          aria-expanded={isOpen}
          onClick={() => useInsight.setState({ focus: area })}
        >
          <LevelPips level={level} topLevel={top} /> <b aria-label={`Level ${level}`}>{level}</b>
          <span className="clip">
            {nameOf(setting, area)} <small className="muted">{addressOf(setting.space, area)}</small>
          </span>
          {pin !== undefined && <Pin size={12} aria-hidden />}
          {isOpen && wanted > level && <small className="muted">refining…</small>}
        </button>
        <Select
          label={`Pin the level of ${name}`}
          value={pin}
          options={[[undefined, "Auto"], ...Array.from({ length: top }, (_, i) => [i + 1, `Pin ${i + 1}`] as const)]}
          onChange={setPin}
        />
      </div>
      {isOpen && (
        <>
          <Bar label="Proximity" value={proximity} />
          <Bar label="Visibility" value={visibility} />
          <Bar label="Result" value={total} marks={settings.thresholds.toSorted((a, b) => a - b)} />
        </>
      )}
    </div>
  );
}

export function Meters(): ReactNode {
  const setting = useSetting();
  const focus = useFocus(setting);
  const [shown, setShown] = useState(FIRST_SHOWN);
  const areas = nestedAreas(setting.space, headsOf(setting.space));
  // The area in focus is listed with those that it lies in, or it would seem to lie in the one above it.
  const around = new Set([focus, ...outerAreas(setting.space, focus)]);
  return (
    <Section title="Areas">
      {areas.length === 0 && <p className="muted">Draw some areas in World, and each will have a level of its own.</p>}
      <div>
        {areas
          .filter(({ area }, i) => i < shown || around.has(area))
          .map(({ area, depth }) => (
            <Meter key={area} setting={setting} area={area} depth={depth} isOpen={area === focus} />
          ))}
      </div>
      {areas.length > shown && (
        <button className="button add" onClick={() => setShown(shown * 4)}>
          Show more of the {areas.length} areas
        </button>
      )}
    </Section>
  );
}
