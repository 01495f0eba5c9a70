import { ChevronDown, ChevronRight, X } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useMemo } from "react";
import { type Act, actsOf } from "../../../engine/model/arcs";
import type { Id } from "../../../engine/model/ids";
import { setAct } from "../../commands/writing";
import { IconButton, TextField } from "../../forms/fields";
import type { Shape } from "../../jobs/story";
import { counted } from "../../ui/counted";
import { toggleFold, useView } from "../../view/view";
import "./writing.css";

export type ShownAct = Act & { isFolded: boolean };

/** An act unfolds when something in it is asked for. */
export function useActs({ id, arc }: Shape): ShownAct[] {
  const folded = useView((view) => view.folded);
  const reveal = useView((view) => view.reveal);
  const acts = useMemo(
    () => actsOf(arc).map((act) => ({ ...act, isFolded: folded.includes(`${id} ${act.id}`) })),
    [id, arc, folded],
  );
  const unfold = useEffectEvent((wanted: Id | undefined) => {
    if (!acts.some(({ isFolded }) => isFolded)) return;
    const row = arc.beats.findIndex((beat) => [beat, ...beat.cards].some((each) => each.id === wanted));
    for (const act of acts) if (act.isFolded && act.from <= row && row < act.to) toggleFold(id, act.id);
  });
  useEffect(() => unfold(reveal?.id), [reveal]);
  return acts;
}

export function ActHeading({ arc, act: { id, label, from, to, isFolded } }: { arc: Id; act: ShownAct }): ReactNode {
  return (
    <div className="row act nodrag nopan nokey">
      <button
        className="button icon small"
        aria-label={label || "This act"}
        title={isFolded ? "Unfold" : "Fold"}
        aria-expanded={!isFolded}
        onClick={() => toggleFold(arc, id)}
      >
        {isFolded ? <ChevronRight size={16} aria-hidden /> : <ChevronDown size={16} aria-hidden />}
      </button>
      <TextField
        isName
        caret={`act ${id}`}
        label="The act's name"
        className="grow name"
        value={label}
        onChange={(next) => setAct(id, next)}
      />
      <span className="muted">{counted(to - from, "beat")}</span>
      <IconButton label="Remove the act's heading" onClick={() => setAct(id, undefined)}>
        <X size={14} aria-hidden />
      </IconButton>
    </div>
  );
}
