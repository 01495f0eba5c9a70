/** The settings that decide an area's level. */
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { LIMITS } from "../../../engine/model/limits";
import { tune, useViewing } from "../../commands/viewing";
import { IconButton, Line, NumberField, Section, Slider } from "../../forms/fields";

function Share({
  caption,
  label,
  value,
  most = 1,
  onChange,
  children,
}: {
  caption: string;
  label: string;
  value: number;
  most?: number;
  onChange: (value: number) => void;
  children?: ReactNode;
}): ReactNode {
  return (
    <Line label={caption}>
      <Slider label={label} value={value} least={0} most={most} step={0.01} onChange={onChange} />
      <span className="reading-out">{value.toFixed(2)}</span>
      {children ?? <span className="no-button" />}
    </Line>
  );
}

export function Switching(): ReactNode {
  const { thresholds, proximityWeight, hysteresis, dwell, foresight } = useViewing().settings;
  const last = thresholds.at(-1) ?? 0;
  return (
    <Section title="Switching">
      {thresholds.map((threshold, i) => (
        <Share
          key={i}
          caption={`Level ${i + 2} at`}
          label={`Threshold of level ${i + 2}`}
          value={threshold}
          onChange={(next) =>
            tune({
              thresholds: thresholds.with(
                i,
                Math.min(thresholds.at(i + 1) ?? 1, Math.max(thresholds[i - 1] ?? 0, next)),
              ),
            })
          }
        >
          {i === thresholds.length - 1 && i > 0 ? (
            <IconButton label={`Remove level ${i + 2}`} onClick={() => tune({ thresholds: thresholds.slice(0, -1) })}>
              <X size={14} aria-hidden />
            </IconButton>
          ) : undefined}
        </Share>
      ))}
      {thresholds.length + 1 < LIMITS.levels && (
        <button
          className="button add"
          onClick={() => tune({ thresholds: [...thresholds, Math.round((last + 1) * 50) / 100] })}
        >
          <Plus size={14} aria-hidden /> Add a level
        </button>
      )}
      <Share
        caption="Proximity"
        label="Weight of proximity against visibility"
        value={proximityWeight}
        onChange={(next) => tune({ proximityWeight: next })}
      />
      <Share
        caption="Hysteresis"
        label="How far below its threshold a level lasts"
        value={hysteresis}
        most={0.3}
        onChange={(next) => tune({ hysteresis: next })}
      />
      <Share
        caption="Foresight"
        label="How far short of a threshold refining begins"
        value={foresight}
        most={0.3}
        onChange={(next) => tune({ foresight: next })}
      />
      <Line label="Dwell">
        <NumberField
          label="The least time for which a level is kept"
          unit="s"
          value={dwell}
          least={0}
          step={0.5}
          onChange={(next) => tune({ dwell: next })}
        />
      </Line>
      <p className="muted">
        The result is {Math.round(proximityWeight * 100)}% proximity, and the rest visibility. A level lasts until it
        falls short by the hysteresis. Agents are refined early, by the foresight.
      </p>
    </Section>
  );
}

export function Sight(): ReactNode {
  const { settings } = useViewing();
  return (
    <Line label="They see">
      <NumberField label="Range" unit="m" value={settings.range} least={1} onChange={(range) => tune({ range })} />
      <NumberField
        label="Field of view"
        unit="°"
        value={settings.fieldOfView}
        least={1}
        most={360}
        step={10}
        onChange={(fieldOfView) => tune({ fieldOfView })}
      />
    </Line>
  );
}
