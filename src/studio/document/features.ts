/** Which parts of Beatwright a project uses. The settings of the others stay out of the way. */
import { markedLevel } from "../../engine/logic/level-mark";
import type { Table } from "../../engine/model/ids";
import type { Action, Project } from "../../engine/model/project";
import type { Row, TableName } from "../../engine/model/tables";
import { nodesOf } from "../../engine/model/trees";
import { following } from "./derived";

type Test = (project: Project) => boolean;

/** It looks again only when that table has changed. */
function someIn<T extends TableName>(table: T, test: (row: Row<T>) => unknown): Test {
  return following<boolean>([table], (project) => {
    const tables: { [Name in TableName]: Table<Row<Name>> } = project;
    const all: Table<Row<T>> = tables[table];
    return Object.values(all).some(test);
  });
}

const hasLevel = ({ level = 1 }: { level?: number }): boolean => level > 1;

function isLevelled(action: Action): boolean {
  const { roles, needs = [], effects = [], tree } = action;
  return (
    [action, ...roles].some(hasLevel) ||
    [...needs, ...effects].some((text) => markedLevel(text) > 1) ||
    (tree !== undefined && nodesOf(tree).some(({ node }) => hasLevel(node)))
  );
}

const SIGNS = {
  "levels of detail": [
    ({ detail }) => detail !== undefined,
    someIn("kinds", (kind) => hasLevel(kind) || (kind.viewLevel ?? kind.occludes)),
    someIn("facts", hasLevel),
    someIn("events", isLevelled),
    someIn("affordances", (affordance) => isLevelled(affordance) || affordance.atomic),
    someIn("areas", ({ sharesLevel }) => sharesLevel),
    someIn("objects", ({ viewLevel }) => viewLevel),
  ],
  "daily life": [
    someIn("intentions", () => true),
    someIn("kinds", ({ desires, placing }) => desires ?? placing),
    someIn("affordances", ({ serves }) => serves),
  ],
  "the player": [
    someIn("events", ({ byPlayer }) => byPlayer),
    someIn("affordances", ({ byPlayer }) => byPlayer),
    someIn("objects", ({ player }) => player),
  ],
  generation: [({ generation }) => generation !== undefined, someIn("kinds", ({ plot }) => plot)],
  motives: [
    someIn("objects", ({ goals, mistakes, autonomy }) => goals ?? mistakes ?? autonomy),
    someIn("kinds", ({ goals, mistakes }) => goals ?? mistakes),
    someIn("events", ({ happens, seenBy, roles }) => happens ?? seenBy ?? roles.some(({ agrees }) => agrees)),
    someIn("facts", ({ obvious, builtIn }) => obvious !== undefined || builtIn === "sight"),
    someIn("secrets", () => true),
  ],
  amounts: [someIn("events", ({ amounts }) => amounts?.length)],
  "usual lines": [someIn("events", ({ lines }) => lines?.length)],
  "facts that last": [someIn("facts", ({ lasts, afterwards }) => lasts ?? afterwards)],
} satisfies Record<string, Test[]>;

export type Feature = keyof typeof SIGNS;

export const uses = (project: Project, feature: Feature): boolean => SIGNS[feature].some((test) => test(project));
