import { Replace } from "lucide-react";
import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { capitalise } from "../../engine/logic/describe";
import { type Hit, type Query, replaced, search } from "../../engine/writing/search";
import { openPlace } from "../commands/navigation";
import { useProject } from "../document/derived";
import { revise } from "../document/edits";
import { Check, IconButton } from "../forms/fields";
import { counted } from "../ui/counted";
import { Modal } from "../ui/modal";
import { toast } from "../view/notices";
import { openDialog } from "../view/view";

const MOST_LISTED = 100;
const MOST_MARKED = 20;
const LEAD = 60;
const close = (): void => openDialog(undefined);

/** It is there again when the dialog is next opened. */
let latest: Query = { text: "" };

function Marked({ text, spans }: Hit): ReactNode {
  const start = Math.max(0, spans[0][0] - LEAD);
  const shown = spans.slice(0, MOST_MARKED);
  return (
    <span dir="auto">
      {start > 0 && "…"}
      {shown.map(([from, to], i) => (
        <span key={from}>
          {text.slice(shown[i - 1]?.[1] ?? start, from)}
          <mark>{text.slice(from, to)}</mark>
        </span>
      ))}
      {text.slice(shown[shown.length - 1][1])}
    </span>
  );
}

export function SearchDialog(): ReactNode {
  const project = useProject();
  const [typed, setTyped] = useState(latest);
  const [replacement, setReplacement] = useState("");
  const query = useDeferredValue(typed);
  const hits = useMemo(() => search(project, query), [project, query]);
  const count = hits.reduce((sum, { spans }) => sum + spans.length, 0);
  const ask = (fields: Partial<Query>): void => setTyped((latest = { ...typed, ...fields }));
  const replace = (only?: number): void => revise("Replace", (before) => replaced(before, query, replacement, only));
  function replaceAll(): void {
    replace();
    close();
    toast(`${counted(count, "match", "matches")} replaced. Undo takes that back.`);
  }
  return (
    <Modal title="Search and replace" className="wide" onClose={close}>
      <div className="row">
        <input
          className="field grow"
          aria-label="Find"
          placeholder="Find in lines, drafts, notes, choices and names"
          value={typed.text}
          onChange={({ target }) => ask({ text: target.value })}
        />
        <Check label="Match case" value={typed.matchesCase} onChange={(matchesCase) => ask({ matchesCase })} />
        <Check label="Whole words" value={typed.isWholeWord} onChange={(isWholeWord) => ask({ isWholeWord })} />
      </div>
      <div className="row">
        <input
          className="field grow"
          aria-label="Replace with"
          placeholder="Replace with"
          value={replacement}
          onChange={({ target }) => setReplacement(target.value)}
        />
        <button className="button primary" disabled={count === 0} onClick={replaceAll}>
          Replace all
        </button>
      </div>
      <p className="muted" role="status">
        {query.text && `${counted(count, "match", "matches")} in ${counted(hits.length, "text")}`}
        {hits.length > MOST_LISTED && `, of which the first ${MOST_LISTED} are listed`}
      </p>
      <ul className="hits" aria-label="Matches">
        {hits.slice(0, MOST_LISTED).map((hit) => (
          <li key={hit.index} className="row">
            <button className="hit grow" onClick={() => [close(), openPlace(hit.place)]}>
              <small className="muted">
                {[
                  hit.sort === "name" ? `Among the ${hit.place.split(".")[0]}` : capitalise(hit.sort),
                  hit.speaker,
                  hit.context !== hit.text && hit.context,
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </small>
              <Marked {...hit} />
            </button>
            <IconButton label="Replace in this text" onClick={() => replace(hit.index)}>
              <Replace size={15} aria-hidden />
            </IconButton>
          </li>
        ))}
      </ul>
    </Modal>
  );
}
