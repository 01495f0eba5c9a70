/** What is wrong with the braces in the text's lines, choices and cards. */
import type { TypedArc } from "../../../engine/conversation/edit";
import { wholeRow } from "../../../engine/conversation/remarks";
import type { TextRemark } from "../../../engine/conversation/text-remark";
import { faultsIn } from "../../../engine/writing/faults";
import { bracesOn } from "../../../engine/writing/texts";
import { arcOf, stagedProject } from "../../document/derived";

const WORDED = new Set(["line", "option", "draft", "event"]);

export function onBraces({ parts }: TypedArc, rows: string[]): TextRemark[] {
  const project = stagedProject();
  const [arc] = arcOf(project);
  return parts.flatMap(({ statement: { sort, text = "" }, row, origin }) => {
    if (!WORDED.has(sort) || !/[{}]/.test(text)) return [];
    const braces = bracesOn(project, arc, sort === "option" ? undefined : origin?.card?.event);
    // Where the row has escapes, its columns are not the text's.
    const start = rows[row].indexOf(text);
    return faultsIn(project, braces, text).map(({ from, to, reason }): TextRemark => ({
      severity: "error",
      ...(start < 0 ? wholeRow(rows, row) : { row, from: start + from, to: start + to }),
      message: reason,
    }));
  });
}
