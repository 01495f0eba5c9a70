import { useMemo } from "react";
import { inherited } from "../../../engine/model/kinds";
import type { StoryEvent } from "../../../engine/model/project";
import { rowAt } from "../../../engine/model/tables";
import { type ActionRef, actionRef } from "../../commands/tree-edits";
import { useSetting } from "../../document/derived";
import { useDocument } from "../../document/document";
import type { Context } from "../../forms/fitting";
import { useView } from "../../view/view";

export interface OpenAction {
  row: ActionRef;
  /** Its names are the action's roles. */
  context: Context;
  /** The role that does the deed: an affordance's user, or an event's first character. */
  doer?: string;
}

/** One field of an action, so that a panel is drawn again only when what it shows is edited. */
export function useField<K extends keyof StoryEvent>(row: ActionRef | undefined, field: K): StoryEvent[K] | undefined {
  return useDocument(({ project }) => {
    const action: StoryEvent | undefined = row && rowAt(project, row);
    return action?.[field];
  });
}

/** The event or affordance that is being edited, if just one is. It stays the same object until its roles or amounts change. */
export function useOpenAction(): OpenAction | undefined {
  const picked = useView((view) => view.picked.events);
  const row = useMemo(() => (picked.length === 1 ? actionRef(picked) : undefined), [picked]);
  const roles = useField(row, "roles");
  const declared = useField(row, "amounts");
  const setting = useSetting();
  const isLife = useDocument(
    ({ project }) => row?.table === "affordances" && project.affordances[row.id]?.serves !== undefined,
  );
  return useMemo(() => {
    if (!row || !roles) return undefined;
    const user = row.table === "affordances" ? roles.at(1) : roles.find(({ acts }) => acts);
    const doer = user ?? roles.find(({ kind }) => inherited(setting.source.kinds, kind, "character")) ?? roles.at(0);
    const amounts = declared && Object.fromEntries(declared.map(({ id, usual }) => [id, usual]));
    return { row, context: { setting, names: roles, isLife, amounts }, doer: doer?.id };
  }, [row, roles, declared, setting, isLife]);
}
