import { Eye, Mountain, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise } from "../../../engine/logic/describe";
import { LIMITS } from "../../../engine/model/limits";
import { radians, stepFrom } from "../../../engine/space/geometry";
import { placeViewing, useViewing } from "../../commands/viewing";
import { IconButton, NumberField, Section } from "../../forms/fields";
import { useIsPlayed } from "../../run/hooks";
import { nameAmong } from "../../stage/viewing-handles";
import { Flags, MembraneSettings } from "./membrane-settings";
import { Sight, Switching } from "./switching";

function Onlookers(): ReactNode {
  const { observers, occluders } = useViewing();
  const isPlayed = useIsPlayed();
  const { position, heading } = observers[observers.length - 1];
  const beside = (turn: number, metres: number): typeof position => stepFrom(position, radians(heading + turn), metres);
  return (
    <Section title="Observers and boulders">
      <Sight />
      {isPlayed && <p className="muted">In a game, the one observer is wherever the player is.</p>}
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
    <MembraneSettings />
    <Flags />
  </>
);
