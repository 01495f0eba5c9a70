import { ChevronDown, ChevronRight, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Id } from "../../../engine/model/ids";
import { setAct } from "../../commands/writing";
import { foldKey } from "../../document/folds";
import { IconButton, TextField } from "../../forms/fields";
import { toggleFold, useView } from "../../view/view";
import "./writing.css";

/** `id` is the act's first beat. */
export function ActHeading({
  arc,
  id,
  label,
  children,
}: {
  arc: Id;
  id: Id;
  label: string;
  children?: ReactNode;
}): ReactNode {
  const key = foldKey(arc, { sort: "act", id });
  const isFolded = useView(({ folded }) => folded.includes(key));
  return (
    <div className="row act nodrag nopan nokey">
      <button
        className="button icon small"
        aria-label={label || "This act"}
        title={isFolded ? "Unfold" : "Fold"}
        aria-expanded={!isFolded}
        onClick={() => toggleFold(key)}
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
      {children}
      <IconButton label="Remove the act's heading" onClick={() => setAct(id, undefined)}>
        <X size={14} aria-hidden />
      </IconButton>
    </div>
  );
}
