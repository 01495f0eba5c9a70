/** All that there is to a line besides its speaker and its words. */
import { ArrowDown, ArrowUp, Ellipsis, Trash } from "lucide-react";
import type { ReactNode } from "react";
import { readingMs } from "../../engine/dialogue/reading-time";
import { LIMITS } from "../../engine/model/limits";
import type { Id } from "../../engine/model/ids";
import type { Line } from "../../engine/model/writing";
import { Check, IconButton, NumberField } from "./fields";
import { defined, Note, OnlyIf, Sets, Tags } from "./terms";

export function LineOptionsButton({ isOpen, onClick }: { isOpen: boolean; onClick: () => void }): ReactNode {
  return (
    <button
      className="button icon small"
      aria-label="The line's options"
      title="Condition, effects, tags, time and order"
      aria-expanded={isOpen}
      onClick={onClick}
    >
      <Ellipsis size={14} aria-hidden />
    </button>
  );
}

interface Props {
  line: Line;
  event?: Id;
  isFirst: boolean;
  /** An event's lines set nothing. */
  canSet: boolean;
  onChange: (line: Line) => void;
  onMove: (by: number) => void;
  onRemove: () => void;
}

export function LineOptions({ line, event, isFirst, canSet, onChange, onMove, onRemove }: Props): ReactNode {
  const { seconds } = line;
  const set = (fields: Partial<Line>): void => onChange(defined({ ...line, ...fields }));
  return (
    <div className="section boxed" role="group" aria-label="Options of the line">
      <div className="row wrap terms">
        <Check label="Only once" value={line.once} onChange={(once) => set({ once: once || undefined })} />
        {(!isFirst || line.or) && (
          <Check
            label="An alternative to the line before"
            value={line.or}
            onChange={(or) => set({ or: or || undefined })}
          />
        )}
        <Check
          label="Its own time"
          value={seconds !== undefined}
          onChange={(isOwn) => set({ seconds: isOwn ? readingMs(line.text) / 1000 : undefined })}
        />
        {seconds === undefined ? (
          <span className="muted">{readingMs(line.text) / 1000} s to read</span>
        ) : (
          <NumberField
            label="Seconds"
            unit="s"
            value={seconds}
            least={0}
            most={LIMITS.seconds}
            step={0.5}
            onChange={(next) => set({ seconds: next })}
          />
        )}
      </div>
      <div className="row wrap terms">
        <OnlyIf title="Say it only if" event={event} value={line.when} onChange={(when) => set({ when })} />
        {canSet && (
          <Sets title="Saying it sets" event={event} value={line.effects} onChange={(effects) => set({ effects })} />
        )}
        <Tags value={line.tags} onChange={(tags) => set({ tags })} />
        <Note value={line.note} onChange={(note) => set({ note })} />
      </div>
      <div className="row">
        <code className="grow muted">{line.id}</code>
        <IconButton repeats label="Say it earlier" onClick={() => onMove(-1)}>
          <ArrowUp size={14} aria-hidden />
        </IconButton>
        <IconButton repeats label="Say it later" onClick={() => onMove(1)}>
          <ArrowDown size={14} aria-hidden />
        </IconButton>
        <IconButton label="Remove the line" onClick={onRemove}>
          <Trash size={14} aria-hidden />
        </IconButton>
      </div>
    </div>
  );
}
