/** What may be typed at the caret: speakers, labels, endings, events, participants, variables, and the words in brackets. */
import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import type { EditorState } from "@codemirror/state";
import { folded, nameOfSpeaker } from "../../../engine/conversation/names";
import { endRow, targetName } from "../../../engine/conversation/print-rows";
import { readRow } from "../../../engine/conversation/read-row";
import { idFromLabel, lookup, rows } from "../../../engine/model/ids";
import type { Role } from "../../../engine/model/project";
import { visitsName } from "../../../engine/model/visits";
import { settingOf, stagedProject } from "../../document/derived";
import { arcContext } from "../../forms/arc-context";
import { optionsAfter, WORD } from "../../forms/condition-completion";
import { entitiesFitting } from "../../forms/fitting";
import { currentVersion } from "./text-link";

const MODIFIERS: [string, string][] = [
  ["if ", "only while this holds"],
  ["else]", "otherwise"],
  ["else if ", "otherwise, if this holds"],
  ["once] ", "only the first time"],
  ["default] ", "the option that the preview takes"],
  ["after ", "taken after so many seconds"],
  ["fails] ", "an attempt that fails"],
  ["needed] ", "played even if the player has got ahead of it"],
  ["by now ", "a condition to reach"],
];

/** From the editor, which may be ahead of the arc. */
const labelsIn = ({ doc }: EditorState): string[] =>
  [...doc.iterLines()].flatMap((row) => (/^\s*==/.test(row) && readRow(row).statements[0].text) || []);

function events(): Completion[] {
  return rows(stagedProject().events).map(([id, { label, roles }]) =>
    snippetCompletion(roles.length > 0 ? `${id}(${roles.map((_, i) => `\${${i + 1}:?}`).join(", ")})\${}` : id, {
      label: id,
      detail: `${label}: ${roles.map((role) => role.id).join(", ")}`,
    }),
  );
}

function participants(event: string, earlier: string): Completion[] {
  const project = stagedProject();
  const role = lookup(project.events, event)?.roles.at(earlier.split(",").length - 1);
  const fitting = role ? entitiesFitting({ setting: settingOf(project), names: [] }, role.kind) : [];
  return fitting.map(({ id, label }) => ({ label: id, detail: `${role?.id}: ${label}` }));
}

/** Only those that begin as the row does, since it may as well be narration. */
function speakers(typed: string, roles: Role[]): Completion[] {
  const project = stagedProject();
  const characters = settingOf(project).entities.filter(({ character }) => character);
  return [...roles.map(({ id }) => id), ...characters.map(({ id }) => nameOfSpeaker(project, id))]
    .filter((name) => [folded(name), folded(name).replace(/^the /, "")].some((form) => form.startsWith(folded(typed))))
    .map((label) => ({ label, apply: `${label}: ` }));
}

/** The event whose lines the row is among. */
function eventAt({ state, pos }: CompletionContext): string | undefined {
  const line = state.doc.lineAt(pos);
  const indent = line.text.search(/\S|$/);
  for (let number = line.number; number > 0; number--) {
    const { text } = state.doc.line(number);
    const event = /(?:^|\s)@\s*([^\s(:]+)/.exec(text)?.[1];
    const isOuter = /\S/.test(text) && text.search(/\S/) < indent;
    if (isOuter || (number === line.number && event)) return event;
    if (indent === 0) break;
  }
  return undefined;
}

/** A half-typed name is made on the spot, and is no completion of itself unless the text has it elsewhere too. */
function isBeingTyped({ doc }: EditorState, name: string): boolean {
  const { made } = currentVersion().typed;
  if (!made.some(({ id, row }) => id === name || (row && "label" in row && row.label === name))) return false;
  const pieces = doc.toString().split(name);
  const isWhole = (after: string, i: number): boolean =>
    !/[\p{L}\p{N}_]/u.test(pieces[i].slice(-1) + after.slice(0, 1));
  return pieces.slice(1).filter(isWhole).length < 2;
}

export function completionsAt(context: CompletionContext): CompletionResult | null {
  const { state, pos, explicit } = context;
  const before = state.sliceDoc(Math.max(state.doc.lineAt(pos).from, pos - 500), pos);
  const project = stagedProject();
  const offer = (word: string, options: Completion[]): CompletionResult => ({
    from: pos - word.length,
    options: options.filter(({ label }) => label !== word || !isBeingTyped(state, word)),
  });
  if (/(^|\s)\/\//.test(before)) return null;
  const [, ending] = /->\s*END[\s:]+([^~#]*)$/.exec(before) ?? [];
  if (ending !== undefined)
    return offer(
      ending,
      Object.keys(project.endings).map((id) => ({ label: endRow(project, id).slice("-> END ".length) })),
    );
  const [, arrows, target] = /^(.*?->)\s*((?:(?!->)[^~#])*)$/.exec(before) ?? [];
  if (target !== undefined && arrows.split("->").length === 2)
    return offer(target, [
      ...labelsIn(state).map((label) => ({ label: targetName(label) })),
      { label: "END", detail: "with a name, an ending", boost: -1 },
    ]);
  const word = WORD.exec(before)?.[0] ?? "";
  const head = before.slice(0, before.length - word.length);
  if (/\bvisits\(\s*$/.test(head))
    return offer(
      word,
      labelsIn(state).map((label) => ({ label: visitsName(idFromLabel(label, "")), detail: label })),
    );
  const [, sign, expression] = /(\[(?:else if|if|by now)\s|(?:^|\s)~|\{(?:if\s)?)([^\]{}~#:|]*)$/.exec(head) ?? [];
  if (expression !== undefined) {
    if (
      /^\d/.test(word) ||
      /'[^']*$/.test(expression.replace(/'[^']*'/g, "")) ||
      (word === "" && !explicit && !/[(,]\s*$/.test(head))
    )
      return null;
    return offer(
      word,
      optionsAfter({ ...arcContext({ event: eventAt(context) }), isEffect: sign.endsWith("~") }, expression),
    );
  }
  // What is left of the row without its signs and brackets.
  const rest = before.replace(/^\s*(?:(?:[&|*+%!]\s|\[[^\]]*\])\s*)*/, "");
  const [, event, earlier] = /^@\s*([^\s(]+)\(([^)]*)$/.exec(rest) ?? [];
  if (earlier !== undefined) return offer(word, participants(event, earlier));
  if (/^@\s*[^\s(]*$/.test(rest)) return offer(word, events());
  if (/^\[[a-z ]*$/.test(rest))
    return offer(
      rest.slice(1),
      MODIFIERS.map(([apply, detail], i) => ({ label: apply.replace("]", "").trim(), apply, detail, boost: -i })),
    );
  const isLine = !/^\s*(\[[^\]]*\]\s*)*[*+%!]\s/.test(before) && pos === state.doc.lineAt(pos).to;
  return isLine && (rest !== "" || explicit) && rest.length < 30 && !/[:：]/.test(rest)
    ? { ...offer(rest, speakers(rest, arcContext({ event: eventAt(context) }).names)), filter: false }
    : null;
}
