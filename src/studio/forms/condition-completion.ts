/** What may be typed next in a condition or an effect. */
import { type Completion, snippetCompletion } from "@codemirror/autocomplete";
import { printName } from "../../engine/logic/print-atoms";
import { KEYWORDS, VISITS } from "../../engine/logic/syntax";
import { isWorkedOut } from "../../engine/model/facts";
import { lookup, rows } from "../../engine/model/ids";
import { type Context, entitiesFitting, namesFitting } from "./fitting";

export const WORD = /[\p{L}\p{N}\p{M}_-]*$/u;

export function optionsAfter(context: Context, before: string): Completion[] {
  const { facts, kinds } = context.setting.source;
  if (/(:|\bis)\s*$/.test(before))
    return rows(kinds).map(([id, { label }]) => ({ label: printName(id), detail: label }));
  const variables = [...before.matchAll(/\b(?:some|every)\s+([^\s:(]+)(?:\s*:\s*([^\s(]+))?/g)].map(([, id, kind]) => ({
    id,
    kind,
  }));
  const inner = { ...context, names: [...context.names, ...variables] };
  const participants = (kind: string | undefined): Completion[] => [
    ...namesFitting(inner, kind).map(({ id }) => ({ label: printName(id), detail: "role", boost: 50 })),
    ...entitiesFitting(inner, kind).map(({ id, label }) => ({ label: printName(id), detail: label })),
  ];
  const [, name = "", args = ""] = /([^\s(),]+)\(([^()]*)$/.exec(before) ?? [];
  const open = lookup(facts, name);
  if (open) return participants(open.roles?.[args.split(",").length - 1]?.kind);
  const isSetting =
    context.isEffect && !/=[^=]*$/.test(before.replace(/.*\b(and|then)\b/, "")) && !/\bif\b(?!.*\bthen\b)/.test(before);
  const statements = rows(facts)
    .filter(([, fact]) => !(isSetting && (isWorkedOut(fact) || fact.fixed)))
    .map(([id, { sentence, roles = [] }]) => {
      const taken: string[] = [];
      for (const role of roles)
        taken.push(namesFitting(inner, role.kind).find((each) => !taken.includes(each.id))?.id ?? role.id);
      const fields = taken.length > 0 ? `(${taken.map((each) => `\${${printName(each)}}`).join(", ")})\${}` : "";
      return snippetCompletion(printName(id) + fields, { label: id, detail: sentence, boost: 10 });
    });
  return [
    ...statements,
    ...(context.visits && !isSetting
      ? [snippetCompletion(`${VISITS}(\${})`, { label: VISITS, detail: "how often a label was reached" })]
      : []),
    ...Object.keys(context.amounts ?? {}).map((id) => ({ label: printName(id), detail: "set on the card", boost: 20 })),
    ...[...KEYWORDS, "else", "min", "max", "believes"].map((label) => ({ label })),
    ...(/=\s*$/.test(before) ? participants(undefined) : inner.names.map(({ id }) => ({ label: id, detail: "role" }))),
  ];
}
