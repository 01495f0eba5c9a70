import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { renameRole, roleIdFor } from "../../engine/editing/role-names";
import { addRole, removeRole, type RoleOwner } from "../../engine/editing/roles";
import { type Id, idFromLabel } from "../../engine/model/ids";
import { InputError } from "../../engine/model/problem";
import type { Project, Role } from "../../engine/model/project";
import { setFields } from "../commands/row-edits";
import { currentProject } from "../document/derived";
import { revise } from "../document/edits";
import { askForCaret } from "../view/caret";
import { toast } from "../view/notices";
import { Chooser } from "./chooser";
import { IconButton, Section, TextField } from "./fields";
import { kindOptions, KindPicker } from "./kind-picker";
import { faultInId } from "./typed-values";

interface Props {
  owner: RoleOwner;
  roles: Role[];
  /** What goes before and after each role's name and kind. */
  before?: (index: number) => ReactNode;
  after?: (role: Role, edit: (fields: Partial<Role>) => void) => ReactNode;
  children?: ReactNode;
}

const ANYTHING = "Anything";

/** False if it cannot be done, and then the author has been told why. */
function reshape(label: string, edit: (project: Project) => Project): boolean {
  try {
    revise(label, edit);
    return true;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    toast(`That was not changed. ${error.message}`);
    return false;
  }
}

/** Adding, renaming or removing a role also rewrites the conditions, steps, sentences and cards that name it. */
export function Roles({ owner, roles, before, after, children }: Props): ReactNode {
  const edit =
    (i: number) =>
    (fields: Partial<Role>): void =>
      setFields(owner, { roles: roles.with(i, { ...roles[i], ...fields }) });
  function rename({ id }: Role, typed: string): void {
    const wanted = idFromLabel(typed, id);
    if (wanted !== id)
      revise("Rename role", (project) => renameRole(project, owner, id, roleIdFor(project, owner, wanted)));
  }
  function remove({ id }: Role): void {
    if (!reshape("Remove role", (project) => removeRole(project, owner, id))) return;
    toast(
      owner.table === "facts"
        ? `The ${id} was taken out of every use of the fact. Undo brings it back.`
        : `The ${id} was removed, with every need, effect and step that named it. Undo brings them back.`,
    );
  }
  function add(kind: Id | undefined): void {
    const isRepeat = roles.some((role) => role.kind === kind);
    const role = {
      id: roleIdFor(
        currentProject(),
        owner,
        isRepeat ? (owner.table === "facts" ? "other" : "target") : (kind ?? "thing"),
      ),
      kind,
    };
    if (reshape("Add role", (project) => addRole(project, owner, role))) askForCaret(`role ${role.id}`);
  }
  return (
    <Section title="Roles">
      {roles.map((role, i) => (
        <div key={i} className="row role" role="group" aria-label={`Role ${i + 1}`}>
          {before?.(i)}
          <TextField
            label="Role's name"
            className="role-name"
            spellCheck={false}
            value={role.id}
            caret={`role ${role.id}`}
            check={faultInId}
            onChange={(typed) => rename(role, typed)}
          />
          <KindPicker label="Played by" none={ANYTHING} value={role.kind} onChange={(kind) => edit(i)({ kind })} />
          {after?.(role, edit(i))}
          <IconButton label="Remove the role" onClick={() => remove(role)}>
            <X size={14} aria-hidden />
          </IconButton>
        </div>
      ))}
      <Chooser
        label="Add a role"
        placeholder="What kind plays it?"
        className="button add"
        options={() => kindOptions(add, ANYTHING)}
      >
        <Plus size={14} aria-hidden /> Add a role
      </Chooser>
      {children}
    </Section>
  );
}
