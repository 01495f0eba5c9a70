import type { ReactNode } from "react";
import { keyOf, labelOf, NOUNS, type Ref } from "../../engine/model/tables";
import { confirmDeletion, useDeletion } from "../commands/row-edits";
import { currentProject } from "../document/derived";
import { Section } from "../forms/fields";
import { RowName } from "../forms/row-link";
import { Modal } from "../ui/modal";

const MOST_SHOWN = 200;

function RowGrid({ title, refs }: { title: string; refs: Ref[] }): ReactNode {
  return (
    refs.length > 0 && (
      <Section title={`${title} (${refs.length})`}>
        <ul className="row-grid" tabIndex={0} aria-label={title}>
          {refs.slice(0, MOST_SHOWN).map((ref) => (
            <li key={keyOf(ref)} className="row">
              <RowName row={ref} />
              <small className="muted">{NOUNS[ref.table]}</small>
            </li>
          ))}
          {refs.length > MOST_SHOWN && <li className="muted">And {refs.length - MOST_SHOWN} more.</li>}
        </ul>
      </Section>
    )
  );
}

export function Deletion(): ReactNode {
  const { refs, removal } = useDeletion();
  if (!refs || !removal) return null;
  const close = (): void => useDeletion.setState({}, true);
  const what = refs.length === 1 ? `“${labelOf(currentProject(), refs[0])}”` : `these ${refs.length}`;
  return (
    <Modal title={`Delete ${what}?`} className="wide" onClose={close}>
      <p className="muted">
        Other things depend on {refs.length === 1 ? "it" : "them"}. Whichever you choose is one undo step.
      </p>
      <RowGrid title="Cannot do without it, and will be deleted too" refs={removal.deleted} />
      <RowGrid title="Will lose the facts, needs, steps or cards that name it" refs={removal.changed} />
      {removal.changesGrammar && <p>The grammar will lose the rules that name it.</p>}
      <div className="actions">
        <button className="button outlined" autoFocus onClick={close}>
          Cancel
        </button>
        <button
          className="button outlined"
          title="What names it stays as it is, and is listed among the problems"
          onClick={() => confirmDeletion(refs, false)}
        >
          Delete only this
        </button>
        <button className="button primary" onClick={() => confirmDeletion(refs, true)}>
          Delete and tidy up
        </button>
      </div>
    </Modal>
  );
}
