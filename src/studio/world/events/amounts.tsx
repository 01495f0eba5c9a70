import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { amountIdFor, renameRole } from "../../../engine/editing/role-names";
import { type Id, idFromLabel } from "../../../engine/model/ids";
import { setFields } from "../../commands/row-edits";
import { currentProject } from "../../document/derived";
import { revise } from "../../document/edits";
import { IconButton, Section, TextField } from "../../forms/fields";
import { faultInId } from "../../forms/typed-values";
import { AmountField } from "../../forms/value-field";
import { askForCaret } from "../../view/caret";
import { toast } from "../../view/notices";
import { useField } from "./open-action";

/** The numbers that each card of an event may set for itself. Renaming one rewrites all that names it. */
export function Amounts({ event }: { event: Id }): ReactNode {
  const row = { table: "events", id: event } as const;
  const amounts = useField(row, "amounts") ?? [];
  function add(): void {
    const id = amountIdFor(currentProject(), event, "amount");
    setFields(row, { amounts: [...amounts, { id, usual: 1 }] });
    askForCaret(`role ${id}`);
  }
  function rename(id: Id, typed: string): void {
    const wanted = idFromLabel(typed, id);
    if (wanted !== id)
      revise("Rename amount", (project) => renameRole(project, row, id, amountIdFor(project, event, wanted)));
  }
  function remove(id: Id): void {
    revise("Remove amount", (project) => renameRole(project, row, id, undefined));
    toast(`The ${id} was removed, with every need, effect and step that named it. Undo brings them back.`);
  }
  return (
    <Section title="Amounts">
      {amounts.map((amount, i) => (
        <div key={i} className="row role" role="group" aria-label={`Amount ${i + 1}`}>
          <TextField
            label="Amount's name"
            className="role-name"
            spellCheck={false}
            value={amount.id}
            caret={`role ${amount.id}`}
            check={faultInId}
            onChange={(typed) => rename(amount.id, typed)}
          />
          <span className="muted">usually</span>
          <AmountField
            label="Usual amount"
            value={amount.usual}
            onChange={(usual) => setFields(row, { amounts: amounts.with(i, { ...amount, usual }) })}
          />
          <span className="grow" />
          <IconButton label="Remove the amount" onClick={() => remove(amount.id)}>
            <X size={14} aria-hidden />
          </IconButton>
        </div>
      ))}
      <button
        type="button"
        className="button add"
        title="A number that each card can set, such as a price"
        onClick={add}
      >
        <Plus size={14} aria-hidden /> Add an amount
      </button>
    </Section>
  );
}
