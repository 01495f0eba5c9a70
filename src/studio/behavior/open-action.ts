import { inherited } from "../../engine/model/kinds";
import type { StoryEvent } from "../../engine/model/project";
import { rowAt } from "../../engine/model/tables";
import type { Context } from "../forms/fitting";
import { useSetting } from "../store/derived";
import { useDocument } from "../store/document";
import { type ActionRef, actionRef } from "../store/tree-edits";
import { useView } from "../store/view";

export interface OpenAction {
  row: ActionRef;
  action: StoryEvent;
  context: Context;
  /** The role that does the deed: an affordance's user, or an event's first character. */
  doer?: string;
}

/** The event or affordance that is being edited, if just one is. */
export function useOpenAction(): OpenAction | undefined {
  const picked = useView((view) => view.picked.events);
  const row = picked.length === 1 ? actionRef(picked) : undefined;
  const action = useDocument(({ project }) => row && rowAt(project, row));
  const setting = useSetting();
  if (!row || !action) return undefined;
  const { roles } = action;
  const user = row.table === "affordances" ? roles.at(1) : roles.find(({ acts }) => acts);
  const doer = user ?? roles.find(({ kind }) => inherited(setting.source.kinds, kind, "character")) ?? roles.at(0);
  return { row, action, context: { setting, names: roles }, doer: doer?.id };
}
