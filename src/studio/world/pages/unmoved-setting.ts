/** The setting for forms that name things and never ask where they stand, which a move then does not redraw. */
import { type Setting, SETTING_PARTS } from "../../../engine/logic/world";
import { isEqual } from "../../../engine/model/equal";
import { lookup } from "../../../engine/model/ids";
import type { Project, WorldObject } from "../../../engine/model/project";
import { changedIds } from "../../../engine/model/tables";
import { settingOf } from "../../document/derived";
import { useDocument } from "../../document/document";

let last: { project: Project; setting: Setting } | undefined;

const unplaced = (object: WorldObject | undefined): unknown =>
  object && { ...object, position: object.position !== undefined, heading: undefined };

const hasOnlyMoves = (before: Project, after: Project): boolean =>
  SETTING_PARTS.every((part) => part === "objects" || before[part] === after[part]) &&
  changedIds(before.objects, after.objects).every((id) =>
    isEqual(unplaced(lookup(before.objects, id)), unplaced(lookup(after.objects, id))),
  );

function unmovedSettingOf(project: Project): Setting {
  if (last?.project !== project)
    last = { project, setting: last && hasOnlyMoves(last.project, project) ? last.setting : settingOf(project) };
  return last.setting;
}

export const useUnmovedSetting = (): Setting => useDocument(({ project }) => unmovedSettingOf(project));
