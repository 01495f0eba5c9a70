/** One way on from a beat. */
import { ArrowUp, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Id } from "../../engine/model/ids";
import { LIMITS } from "../../engine/model/limits";
import type { Exit } from "../../engine/model/play";
import { BraceFault } from "./brace-fault";
import { Check, IconButton, NumberField, Select } from "./fields";
import { defined, Note, OnlyIf, Sets, Tags } from "./terms";
import { WrappingField } from "./typed-fields";
import "./way-form.css";

const USUAL_WAIT = 10;

interface Props {
  beat: Id;
  exits: Exit[];
  index: number;
  targets: (readonly [Id, string])[];
  onChange: (exits: Exit[]) => void;
}

export function WayForm({ beat, exits, index, targets, onChange }: Props): ReactNode {
  const exit = exits[index];
  const isOffered = exits.some(({ choice }) => choice !== undefined);
  const isDefault = exit.default === true || exit.after !== undefined;
  const set = (fields: Partial<Exit>): void => onChange(exits.with(index, defined({ ...exit, ...fields })));
  return (
    <div className="section boxed way-form" role="group" aria-label={`Way ${index + 1}`}>
      <div className="row">
        <WrappingField
          label="The player's choice"
          placeholder="No choice: taken by itself"
          caret={`way ${beat} ${index}`}
          value={exit.choice}
          onChange={(choice) => set({ choice: choice || undefined })}
        />
        {index > 0 && (
          <IconButton
            label="Try it earlier"
            onClick={() => onChange(exits.with(index - 1, exit).with(index, exits[index - 1]))}
          >
            <ArrowUp size={14} aria-hidden />
          </IconButton>
        )}
        <IconButton label="Remove the way" onClick={() => onChange(exits.toSpliced(index, 1))}>
          <X size={14} aria-hidden />
        </IconButton>
      </div>
      <BraceFault texts={[exit.choice]} />
      <div className="row wrap terms">
        <Select
          label="Leads to"
          className="leads-to"
          value={exit.to}
          options={targets}
          onChange={(to) => set({ to })}
        />
        <Check label="Only once" value={exit.once} onChange={(once) => set({ once: once || undefined })} />
        {(isOffered || isDefault) && (
          <Check
            label="The default"
            value={isDefault}
            onChange={(is) => set({ default: is || undefined, after: undefined })}
          />
        )}
        {isDefault && (
          <Check
            label="Taken after a time"
            value={exit.after !== undefined}
            onChange={(is) => set({ default: is ? undefined : true, after: is ? USUAL_WAIT : undefined })}
          />
        )}
        {exit.after !== undefined && (
          <NumberField
            label="Seconds to choose in"
            unit="s"
            value={exit.after}
            least={0}
            most={LIMITS.seconds}
            onChange={(after) => set({ after })}
          />
        )}
        <OnlyIf isCompact title="Open only if" value={exit.when} onChange={(when) => set({ when })} />
        <Sets isCompact title="Taking it sets" value={exit.effects} onChange={(effects) => set({ effects })} />
        <Tags isCompact value={exit.tags} onChange={(tags) => set({ tags })} />
        <Note isCompact value={exit.note} onChange={(note) => set({ note })} />
      </div>
    </div>
  );
}
