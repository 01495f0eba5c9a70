import { Eye, Mountain, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise } from "../../engine/logic/describe";
import { LIMITS } from "../../engine/model/limits";
import { radians, stepFrom } from "../../engine/space/geometry";
import { IconButton, Line, NumberField, Section, Slider } from "../forms/fields";
import { nameAmong } from "../stage/viewing-handles";
import { placeViewing, tune, useViewing } from "../store/viewing";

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

function Switching(): ReactNode {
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

function Onlookers(): ReactNode {
  const { observers, occluders, settings } = useViewing();
  const { position, heading } = observers[observers.length - 1];
  const beside = (turn: number, metres: number): typeof position => stepFrom(position, radians(heading + turn), metres);
  return (
    <Section title="Observers and boulders">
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
      {observers.length > 1 &&
        observers.map((_, i) => (
          <div key={i} className="row">
            <Eye size={15} aria-hidden /> <span className="grow">Observer {i + 1}</span>
            <IconButton
              label={`Remove observer ${i + 1}`}
              onClick={() => placeViewing("Remove observer", { observers: observers.toSpliced(i, 1) })}
            >
              <X size={14} aria-hidden />
            </IconButton>
          </div>
        ))}
      {occluders.map((occluder, i) => {
        const name = nameAmong("boulder", i, occluders.length);
        return (
          <div key={i} className="row">
            <Mountain size={15} aria-hidden /> <span className="grow">{capitalise(name)}</span>
            <NumberField
              label={`Size of ${name}`}
              unit="m"
              value={occluder.size}
              least={0.2}
              step={0.5}
              onChange={(size) =>
                placeViewing("Resize boulder", { occluders: occluders.with(i, { ...occluder, size }) })
              }
            />
            <IconButton
              label={`Remove ${name}`}
              onClick={() => placeViewing("Remove boulder", { occluders: occluders.toSpliced(i, 1) })}
            >
              <X size={14} aria-hidden />
            </IconButton>
          </div>
        );
      })}
      <div className="row wrap">
        <button
          className="button add"
          disabled={observers.length >= LIMITS.observers}
          onClick={() =>
            placeViewing("Add observer", { observers: [...observers, { position: beside(30, 5), heading }] })
          }
        >
          <Plus size={14} aria-hidden /> Add an observer
        </button>
        <button
          className="button add"
          disabled={occluders.length >= LIMITS.occluders}
          onClick={() =>
            placeViewing("Add boulder", {
              occluders: [...occluders, { position: beside(occluders.length * 50, 5), size: 3 }],
            })
          }
        >
          <Plus size={14} aria-hidden /> Add a boulder
        </button>
      </div>
    </Section>
  );
}

export const Settings = (): ReactNode => (
  <>
    <Switching />
    <Onlookers />
  </>
);
