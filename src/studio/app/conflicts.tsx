/** Settling what a merge could not: each conflict's two sides, and a choice between them. */
import { type ReactNode, useMemo, useState } from "react";
import { settled } from "../../engine/merging/settle";
import type { Side } from "../../engine/merging/values";
import { trailTo } from "../../engine/merging/words";
import { type Id, rows } from "../../engine/model/ids";
import { settingOf, useProject } from "../document/derived";
import { useDocument } from "../document/document";
import { revise } from "../document/edits";
import { sidesInWords } from "../forms/conflict-in-words";
import { Segments } from "../forms/fields";
import { counted } from "../ui/counted";
import { Modal } from "../ui/modal";
import { reportFailure, toast } from "../view/notices";
import { openDialog } from "../view/view";
import { SideBySide } from "./side-by-side";

const CHOICES: [Side, string][] = [
  ["ours", "Keep mine"],
  ["theirs", "Take theirs"],
];
const MOST_SHOWN = 100;

const close = (): void => openDialog(undefined);

function settle(choices: ReadonlyMap<Id, Side>): void {
  try {
    revise("Settle conflicts", (project) => settled(project, choices));
  } catch (error) {
    return reportFailure("That could not be settled, and your project is unchanged", error);
  }
  const left = Object.keys(useDocument.getState().project.conflicts ?? {}).length;
  toast(
    left > 0 ? `${counted(left, "conflict is", "conflicts are")} left.` : "The merge is settled. Undo takes that back.",
  );
  if (left === 0) close();
}

export function Conflicts(): ReactNode {
  const project = useProject();
  const [choices, setChoices] = useState(new Map<Id, Side>());
  const all = useMemo(() => {
    const { store } = useDocument.getState();
    const named = rows(project.conflicts ?? {}).map(([id, conflict]) => ({
      id,
      conflict,
      title: trailTo(store, conflict.record).join(" › "),
    }));
    return named.sort((a, b) => a.title.localeCompare(b.title, undefined, { numeric: true }));
  }, [project]);
  const shown = useMemo(() => {
    const { store } = useDocument.getState();
    return all
      .slice(0, MOST_SHOWN)
      .map((each) => ({ ...each, sides: sidesInWords(store, settingOf(project), each.conflict) }));
  }, [all, project]);
  const chosen = new Map([...choices].filter(([id]) => project.conflicts?.[id]));
  const choose = (some: { id: Id }[], side: Side): void =>
    setChoices(new Map([...choices, ...some.map(({ id }) => [id, side] as const)]));
  return (
    <Modal title="Settle the merge" className="wide" onClose={close}>
      <div className="row">
        <p className="grow muted">
          {all.length > 0 ? "Everything else from both sides is in the project already." : "Nothing is left to settle."}
        </p>
        {all.length > 1 &&
          CHOICES.map(([side, label]) => (
            <button key={side} className="button add" onClick={() => choose(all, side)}>
              {label} for all
            </button>
          ))}
      </div>
      <div className="scroll section conflicts" tabIndex={-1}>
        {shown.map(({ id, title, sides }) => (
          <div key={id} className="clash" role="group" aria-label={title} data-choice={choices.get(id)}>
            <div className="row">
              <strong className="grow" dir="auto">
                {title}
              </strong>
              <Segments<Side | undefined>
                label="Which to keep"
                value={choices.get(id)}
                options={CHOICES}
                onChange={(side) => side && choose([{ id }], side)}
              />
            </div>
            {sides.length > 0 ? <SideBySide rows={sides} /> : <p className="muted">Either choice strikes it off.</p>}
          </div>
        ))}
        {all.length > shown.length && <p className="muted">{all.length - shown.length} more will follow these.</p>}
      </div>
      <div className="actions">
        <button className="button outlined" onClick={close}>
          Later
        </button>
        <button className="button primary" disabled={chosen.size === 0} onClick={() => settle(chosen)}>
          Settle {chosen.size} of {all.length}
        </button>
      </div>
    </Modal>
  );
}
