import { everyPiece, hasBraces, piecesIn } from "../dialogue/braces";
import { CATEGORIES, categoriesOf, numbersIn } from "../dialogue/numbers";
import { listOf, scopeFor } from "../logic/describe";
import { readCondition, reporting } from "../logic/resolve";
import type { World } from "../logic/world";
import { rolesOfTemplate } from "../model/generation";
import { type Id, lookup, rows } from "../model/ids";
import type { Problem } from "../model/problem";
import type { Project } from "../model/project";
import type { Line } from "../model/writing";
import { faultInWords, faultsIn } from "../writing/faults";
import { tagOfLanguage } from "../writing/language-tags";
import { listsOfLines } from "../writing/line-ids";
import { type Text, textsOf } from "../writing/texts";
import { standingIn, translatable } from "../writing/translation";
import { faultInTranslation } from "../writing/translation-faults";

const MOST_NAMED = 3;

function strangers(project: Project): Problem[] {
  const check = (place: string, lines: Line[] = [], names: Id[]): Problem[] =>
    lines.flatMap(({ who }, i): Problem[] =>
      who === undefined || names.includes(who) || lookup(project.objects, who)
        ? []
        : [
            {
              severity: "warning",
              place: `${place}.lines[${i}]`,
              message: `Its speaker "${who}" is neither a role nor a character, so it is read as narration.`,
            },
          ],
    );
  const rolesOf = (event = ""): Id[] => lookup(project.events, event)?.roles.map(({ id }) => id) ?? [];
  return [
    ...rows(project.events).flatMap(([id, { lines }]) => check(`events.${id}`, lines, rolesOf(id))),
    ...rows(project.arcs).flatMap(([id, { beats, template }]) =>
      beats.flatMap(({ cards }, row) =>
        cards.flatMap(({ event, lines }, i) =>
          check(`arcs.${id}.beats[${row}].cards[${i}]`, lines, [
            ...rolesOf(event),
            ...(template ? rolesOfTemplate(template) : []),
          ]),
        ),
      ),
    ),
  ];
}

/** Those of a card are read with its arc. */
function onEventsLines(world: World): Problem[] {
  const problems: Problem[] = [];
  for (const [id, operator] of world.operators)
    for (const [i, { when = "", effects = [] }] of (operator.event.lines ?? []).entries()) {
      const place = `events.${id}.lines[${i}]`;
      const message = "An event's line cannot set anything. Give the effect to the event, or the line to a card.";
      if (when.trim()) reporting(problems, `${place}.when`, () => readCondition(when, scopeFor(world, operator)));
      if (effects.length > 0) problems.push({ severity: "error", place: `${place}.effects`, message });
    }
  return problems;
}

/** A case that the story's language does not have is never said. */
function onPlurals({ writtenIn }: Project, { text, place }: Text): Problem[] {
  return everyPiece(piecesIn(text)).flatMap((piece): Problem[] => {
    if (piece.type !== "plural" && piece.type !== "selectordinal") return [];
    const own = categoriesOf(numbersIn(writtenIn), piece.type === "selectordinal");
    const stray = piece.branches.find(({ key }) => CATEGORIES.some((each) => each === key) && !own.includes(key));
    const language = tagOfLanguage(writtenIn ?? "") ? writtenIn : "English, which the story is taken to be written in,";
    const message = `${language} has no case “${stray?.key}”, so that is never said. Its cases are ${listOf(own)}, and =0 is for exactly 0.`;
    return stray ? [{ severity: "warning", place, message }] : [];
  });
}

function onBraces(project: Project, source: Text): Problem[] {
  const { text, braces, place } = source;
  if (!braces || !hasBraces(text)) return [];
  const faults = faultsIn(project, braces, text).map((fault): Problem => ({
    severity: "error",
    place: `${place}, column ${fault.from + 1}`,
    message: faultInWords(text, fault),
  }));
  return faults.length > 0 ? faults.slice(0, MOST_NAMED) : onPlurals(project, source);
}

export function checkWriting(project: Project, world: World): Problem[] {
  const problems = [
    ...strangers(project),
    ...onEventsLines(world),
    ...textsOf(project).flatMap((text) => onBraces(project, text)),
  ];
  const seen = new Set<Id>();
  for (const { place, lines } of listsOfLines(project))
    for (const [i, { id }] of lines.entries()) {
      if (seen.has(id))
        problems.push({
          severity: "error",
          place: `${place}.lines[${i}]`,
          message: `Another line has the id "${id}", so they would share a translation.`,
        });
      seen.add(id);
    }
  const texts = project.languages ? translatable(project) : [];
  for (const [id, language] of rows(project.languages ?? {})) {
    const stale = texts.filter((text) => standingIn(language, text) === "stale").map((text) => text.id);
    const named =
      stale.slice(0, MOST_NAMED).join(", ") +
      (stale.length > MOST_NAMED ? ` and ${stale.length - MOST_NAMED} more` : "");
    if (stale.length > 0)
      problems.push({
        severity: "warning",
        place: `languages.${id}`,
        message: `These have changed since they were put into ${language.label}: ${named}.`,
      });
    for (const source of texts) {
      const fault = faultInTranslation(project, source, lookup(language.texts, source.id)?.text ?? "", language.label);
      if (fault)
        problems.push({
          severity: "warning",
          place: `languages.${id}.texts.${source.id}`,
          message: `The ${language.label} for “${source.text}” cannot be used, so the original is shown. ${fault}`,
        });
    }
  }
  return problems;
}
