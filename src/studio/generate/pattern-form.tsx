/** What a history rule and a quest's site share: who is looked for, what must hold, and what is made and made so. */
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { builtInKind } from "../../engine/editing/kinds";
import { renameRole, roleIdFor } from "../../engine/editing/role-names";
import { HERE, type Making, type Pattern, type Sought } from "../../engine/model/generation";
import { type Id, idFromLabel } from "../../engine/model/ids";
import { inherited } from "../../engine/model/kinds";
import { LIMITS } from "../../engine/model/limits";
import type { Role } from "../../engine/model/project";
import type { Ref } from "../../engine/model/tables";
import { currentProject, useProject, useSetting } from "../document/derived";
import { revise } from "../document/edits";
import { Chooser } from "../forms/chooser";
import { Conditions } from "../forms/conditions";
import { IconButton, NumberField, Section, Select, TextField } from "../forms/fields";
import { kindOptions, KindPicker } from "../forms/kind-picker";
import { faultInId } from "../forms/typed-values";
import { toast } from "../view/notices";

interface Props {
  owner: Ref<"history" | "arcs">;
  pattern: Pattern;
  /** The roles that are filled before its own. */
  earlier?: Role[];
  /** The kind of the area that it is tried in. */
  kind?: Id;
  seeks?: boolean;
  makes?: boolean;
  onChange: (fields: Partial<Pattern>) => void;
}

export const REACHES = Array.from(
  { length: LIMITS.reach + 1 },
  (_, areas) =>
    [areas, areas === 0 ? "in this area" : areas === 1 ? "within 1 area" : `within ${areas} areas`] as const,
);

const orNothing = <T,>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);

export function RoleName({ owner, id, label = "Role's name" }: { owner: Ref; id: Id; label?: string }): ReactNode {
  function rename(typed: string): void {
    const wanted = idFromLabel(typed, id);
    if (wanted !== id)
      revise("Rename role", (project) => renameRole(project, owner, id, roleIdFor(project, owner, wanted)));
  }
  return (
    <TextField label={label} className="role-name" spellCheck={false} value={id} check={faultInId} onChange={rename} />
  );
}

export function RemoveRoles({
  owner,
  ids,
  label = "Remove the role",
}: {
  owner: Ref;
  ids: Id[];
  label?: string;
}): ReactNode {
  function remove(): void {
    revise("Remove role", (start) => ids.reduce((project, id) => renameRole(project, owner, id, undefined), start));
    toast(`The ${ids.at(-1)} was removed, with every need and effect that named it. Undo brings them back.`);
  }
  return (
    <IconButton label={label} onClick={remove}>
      <X size={14} aria-hidden />
    </IconButton>
  );
}

function MakingRow({
  owner,
  making,
  hosts,
  onChange,
}: {
  owner: Ref;
  making: Making;
  hosts: Id[];
  onChange: (next: Making) => void;
}): ReactNode {
  const isArea = inherited(useProject().kinds, making.kind, "plot") !== undefined;
  const places = hosts.flatMap((id) => [
    [`in ${id}`, `in the ${id}`] as const,
    ...(isArea ? [] : [[`around ${id}`, `round the ${id}`] as const]),
  ]);
  function put(place: string): void {
    const [way, host] = place.split(" ");
    onChange({ ...making, in: host, around: way === "around" || undefined });
  }
  return (
    <div className="row making" role="group" aria-label={`Makes ${making.id}`}>
      <RoleName owner={owner} id={making.id} />
      <NumberField
        label="How many"
        unit="×"
        value={making.count ?? 1}
        least={1}
        most={LIMITS.madeAtOnce}
        isWhole
        onChange={(count) => onChange({ ...making, count: count > 1 ? count : undefined })}
      />
      <KindPicker label="Its kind" value={making.kind} onChange={(kind) => kind && onChange({ ...making, kind })} />
      <Select
        label="Where"
        value={making.in === undefined ? "" : `${making.around ? "around" : "in"} ${making.in}`}
        options={[["", "in this area"], ...places]}
        onChange={put}
      />
      <TextField
        label="What it is called"
        placeholder="Name, or #symbol#"
        spellCheck={false}
        value={making.label}
        onChange={(label) => onChange({ ...making, label: label || undefined })}
      />
      <RemoveRoles owner={owner} ids={[making.id]} />
    </div>
  );
}

export function PatternForm({
  owner,
  pattern,
  earlier = [],
  kind,
  seeks = true,
  makes: canMake = true,
  onChange,
}: Props): ReactNode {
  const project = useProject();
  const setting = useSetting();
  const { roles = [], makes = [], needs, effects, reason } = pattern;
  const found: Role[] = [{ id: HERE, kind: kind ?? builtInKind(project, "location", 1) }, ...earlier, ...roles];
  const fresh = (own: Id | undefined): Id => roleIdFor(currentProject(), owner, own ?? "thing");
  const putRole = (i: number, role: Sought): void => onChange({ roles: roles.with(i, role) });
  const hostsBefore = (i: number): Id[] =>
    [...earlier, ...roles, ...makes.slice(0, i)]
      .filter((role) => inherited(project.kinds, role.kind, "plot"))
      .map(({ id }) => id);
  return (
    <>
      {(seeks || roles.length > 0) && (
        <Section title="Looks for">
          {roles.map((role, i) => (
            <div key={i} className="row role" role="group" aria-label={`Looks for ${role.id}`}>
              <RoleName owner={owner} id={role.id} />
              <KindPicker
                label="Its kind"
                none="Anything"
                value={role.kind}
                onChange={(next) => putRole(i, { ...role, kind: next })}
              />
              <Select
                label="How far off"
                value={role.within ?? 0}
                options={REACHES}
                onChange={(within) => putRole(i, { ...role, within: within || undefined })}
              />
              <RemoveRoles owner={owner} ids={[role.id]} />
            </div>
          ))}
          <Chooser
            label="Look for something"
            placeholder="Of what kind?"
            className="button add"
            options={() =>
              kindOptions((own) => onChange({ roles: [...roles, { id: fresh(own), kind: own }] }), "Anything")
            }
          >
            <Plus size={14} aria-hidden /> Look for something
          </Chooser>
        </Section>
      )}
      <Conditions
        title="Needs"
        adding="Add a need"
        context={{ setting, names: found }}
        texts={needs}
        onChange={(next) => onChange({ needs: orNothing(next) })}
      />
      {(canMake || makes.length > 0) && (
        <Section title="Makes">
          {makes.map((making, i) => (
            <MakingRow
              key={i}
              owner={owner}
              making={making}
              hosts={hostsBefore(i)}
              onChange={(next) => onChange({ makes: makes.with(i, next) })}
            />
          ))}
          <Chooser
            label="Make something"
            placeholder="Of what kind?"
            className="button add"
            options={() => kindOptions((own) => own && onChange({ makes: [...makes, { id: fresh(own), kind: own }] }))}
          >
            <Plus size={14} aria-hidden /> Make something
          </Chooser>
        </Section>
      )}
      <Conditions
        title="Makes it so that"
        adding="Add a fact"
        context={{ setting, names: [...found, ...makes], isEffect: true, isStart: true }}
        texts={effects}
        onChange={(next) => onChange({ effects: orNothing(next) })}
      />
      <Section title="The answer to “why?”">
        <TextField
          label="Reason"
          className=""
          placeholder={`A sentence, with {${[...found, ...makes].at(-1)?.id}} for a name`}
          value={reason}
          onChange={(next) => onChange({ reason: next || undefined })}
        />
      </Section>
    </>
  );
}
