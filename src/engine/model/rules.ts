import { freeId, type Id, idFromLabel } from "./ids";
import type { Project, Rule } from "./project";

export function addRule({ rules }: Project, rule: Rule, name = rule.label): Id {
  const id = freeId(idFromLabel(name, "rule"), (taken) => Object.hasOwn(rules, taken));
  rules[id] = rule;
  return id;
}
