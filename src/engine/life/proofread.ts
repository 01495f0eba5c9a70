/** Reads a text as daily life would, only to find out what is wrong with it. */
import { parseCondition, parseSuitability } from "../logic/parse";
import { scopeOf } from "../logic/resolve";
import type { Setting } from "../logic/world";
import type { Role } from "../model/project";
import { changeOf, testOf, valueOfAmount } from "./formulas";
import { Layout } from "./layout";

const layouts = new WeakMap<Setting, Layout>();

/** Throws an InputError at the first fault. */
export function proofread(
  setting: Setting,
  roles: Role[],
  sort: "condition" | "effect" | "amount",
  text: string,
): void {
  const layout = layouts.get(setting) ?? new Layout(setting);
  layouts.set(setting, layout);
  const context = { ...scopeOf(setting, roles), layout, actor: ~0 };
  if (sort === "amount") valueOfAmount(parseSuitability(text), context);
  else (sort === "effect" ? changeOf : testOf)(parseCondition(text), context);
}
