/** Everything that there is to say about the text, by row: its own faults, those of its conditions, and the board's remarks. */
import type { SlowProblem } from "../../../engine/checks/arcs";
import type { TypedArc } from "../../../engine/conversation/edit";
import { unescaped } from "../../../engine/conversation/escapes";
import { likelyMeant } from "../../../engine/conversation/misspelling";
import { rowsOf } from "../../../engine/conversation/parts";
import { readRow } from "../../../engine/conversation/read-row";
import { changeTo, didYouMean, remarksOnText, wholeRow } from "../../../engine/conversation/remarks";
import type { TextRemark } from "../../../engine/conversation/text-remark";
import type { Id } from "../../../engine/model/ids";
import type { WayWarning } from "../../../engine/story/reach";
import { stagedProject } from "../../document/derived";
import { arcContext } from "../../forms/arc-context";
import { faultIn } from "../../forms/faults";
import { useChecks } from "../../jobs/checks";
import { useReview } from "../../jobs/reviews";
import { currentStory } from "../../jobs/story";
import { IDLE } from "../notes";
import { onBraces } from "./brace-remarks";

/** For the habits of other languages. */
const HINTS: [RegExp, string][] = [
  [/=\s*(true|false)\b/i, "A fact needs no = true or = false: write met, or not met."],
  [/==/, "Compare with a single =."],
  [/=\s*"/, "A text goes in single quotation marks."],
  [/&&|\|\|/, 'Write "and" and "or".'],
];

function onConditions({ parts }: TypedArc, rows: string[]): TextRemark[] {
  const facts = Object.keys(stagedProject().facts);
  return parts.flatMap(({ row, origin }, i) => {
    if (parts[i - 1]?.row === row) return [];
    return readRow(rows[row]).spans.flatMap(({ kind, from, to }): TextRemark[] => {
      if (kind !== "condition" && kind !== "effect") return [];
      const source = rows[row].slice(from, to);
      const card = kind === "effect" || origin?.line ? origin?.card : undefined;
      const fault = faultIn({ ...arcContext(card), isEffect: kind === "effect" }, unescaped(source));
      if (!fault) return [];
      const place =
        source.includes("\\") || fault.from === fault.to
          ? { row, from, to }
          : { row, from: from + fault.from, to: from + fault.to };
      const isUnknown = fault.message.startsWith("There is no fact");
      const meant = isUnknown ? likelyMeant(rows[row].slice(place.from, place.to), facts) : undefined;
      const hint =
        HINTS.find(([pattern]) => pattern.test(source))?.[1] ??
        (isUnknown && kind === "condition" ? "Setting it anywhere, with ~, makes it." : "");
      return [
        {
          severity: "error",
          ...place,
          message: fault.message + (didYouMean(meant) || (hint && ` ${hint}`)),
          fixes: changeTo(place, meant),
        },
      ];
    });
  });
}

type RouteNote = WayWarning & Pick<TextRemark, "severity">;

/** What is said of a card, or of a beat and its ways. */
function notesOn(id: Id, isBeat: boolean, slow: SlowProblem[], withErrors: boolean): RouteNote[] {
  const { beats, cards } = useReview.getState();
  const { errors = [], warnings = [], unmet = [] } = (isBeat ? beats : cards).get(id) ?? {};
  const ofWays = isBeat ? (beats.get(id)?.ofWays ?? []) : [];
  const warning = (message: string, way?: Id): RouteNote => ({ severity: "warning", message, way });
  return [
    ...(withErrors ? errors : []).map((message): RouteNote => ({ severity: "error", message })),
    ...slow.flatMap(({ about, severity, message }) =>
      about.ids.includes(id) ? { severity, message, way: about.way } : [],
    ),
    ...warnings.map((message) => warning(message)),
    ...ofWays.map(({ message, way }) => warning(message, way)),
    ...unmet.map((need) => warning(`Needs: ${need}`)),
  ];
}

/** An option's go on its row, and a card's or a beat's on its first. Errors are left out where a row of it has its own, which say more. */
function onRoutes({ parts }: TypedArc, rows: string[], own: TextRemark[]): TextRemark[] {
  const { beats, cards } = useReview.getState();
  const { deadEnds, unreached } = useChecks.getState();
  const slow = [...deadEnds, ...unreached].filter(({ about }) => about.arc === currentStory().id);
  const faulty = new Set(own.flatMap(({ severity, row }) => (severity === "error" ? row : [])));
  const told = new Set(parts.flatMap(({ row, origin }) => (faulty.has(row) && origin ? origin.beat.id : [])));
  const optionRows = new Map(
    parts.flatMap(({ row, origin, statement }) =>
      statement.sort === "option" && origin?.exit ? [[`${origin.beat.id} ${origin.exit.id}`, row] as const] : [],
    ),
  );
  const seen = new Set<Id>();
  return parts.flatMap(({ row, origin }) =>
    [origin?.beat, origin?.card].flatMap((record): TextRemark[] => {
      if (!origin || !record || seen.has(record.id)) return [];
      seen.add(record.id);
      const { id } = origin.beat;
      const isBeat = record === origin.beat;
      const notes = notesOn(record.id, isBeat, slow, !told.has(id));
      if (!isBeat && cards.get(record.id)?.isIdle && !beats.get(id)?.warnings.length)
        notes.push({ severity: "warning", message: IDLE });
      return notes.map(({ severity, message, way }) => ({
        severity,
        message,
        ...wholeRow(rows, optionRows.get(`${id} ${way}`) ?? row),
      }));
    }),
  );
}

let last: { typed: TypedArc; facts: object; remarks: TextRemark[] } | undefined;

/** In the order of the text. */
export function remarksOn(typed: TypedArc): TextRemark[] {
  const project = stagedProject();
  const rows = rowsOf(typed.text);
  if (last?.typed !== typed || last.facts !== project.facts)
    last = {
      typed,
      facts: project.facts,
      remarks: [...remarksOnText(project, typed), ...onConditions(typed, rows), ...onBraces(typed, rows)],
    };
  return [...last.remarks, ...onRoutes(typed, rows, last.remarks)].sort((a, b) => a.row - b.row);
}
