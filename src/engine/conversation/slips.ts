/** Rows that can be read, but that a player would be shown with what looks meant as markup. Most are ink's habits. */
import { tryParsing } from "../logic/parse";
import { readRow, SPEAKER } from "./read-row";
import type { Fix, TextRemark } from "./text-remark";

type Slip = [match: RegExpExecArray, message: string, mended?: string];

const OPTION = String.raw`^\s*[*+]\s+`;

function slipIn(source: string, isFact: (name: string) => boolean): Slip | undefined {
  const isCondition = (code: string): boolean =>
    tryParsing(code) !== undefined && (code.match(/[\p{L}][\p{L}\p{N}_-]*/gu) ?? []).some(isFact);
  const declared = /(?<=^\s*)(?:VAR|CONST)\s+(?=\S+\s*=)/.exec(source);
  if (declared) return [declared, "A variable is made where it is first set, with ~.", "~ "];
  const guard = new RegExp(String.raw`(?<=${OPTION})\{([^{}|:]+)\}`).exec(source);
  if (guard && /[<>=]|^\s*not\s/.test(guard[1]))
    return [guard, "An option's condition is written [if …].", `[if ${guard[1].trim()}]`];
  const words = readRow(source).statements.at(0)?.text ?? "";
  const late = /\[if\s([^\]]+)\]/.exec(words);
  const place = late && new RegExp(String.raw`(?<!\\)\[if\s[^\]]+\](?!.*\[if\s)`).exec(source);
  if (place && isCondition(late[1]))
    return [place, "A condition goes before the words. Here it is shown to the player."];
  const bracketed = new RegExp(String.raw`(?<=${OPTION})\[([^\]]+)\](?=\s*(?:$|->|[~#]))`).exec(source);
  if (bracketed && words === bracketed[0])
    return [
      bracketed,
      "An option's words are never repeated, so these brackets are shown to the player.",
      bracketed[1],
    ];
  const gather = /(?<=^\s*)-\s+(?=\S)/.exec(source);
  if (gather && SPEAKER.test(source.slice(gather.index + gather[0].length)))
    return [gather, "Options fall back to the next row that is less indented, which needs no dash.", ""];
  return undefined;
}

export function remarksOnSlips(rows: string[], isFact: (name: string) => boolean): TextRemark[] {
  return rows.flatMap((source, row): TextRemark[] => {
    const [match, message, insert] =
      (/[[{]|VAR|CONST|^\s*-\s/.test(source) && !/^\s*\/\//.test(source) && slipIn(source, isFact)) || [];
    if (!match || !message) return [];
    const place = { from: match.index, to: match.index + match[0].length };
    const fixes: Fix[] =
      insert === undefined ? [] : [{ label: insert ? `Change to “${insert.trim()}”` : "Remove it", ...place, insert }];
    return [{ severity: "warning", row, ...place, message, fixes }];
  });
}
