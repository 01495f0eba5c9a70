import { rolesOfTemplate } from "../model/generation";
import { type Id, lookup, rows } from "../model/ids";
import type { Problem } from "../model/problem";
import type { Project } from "../model/project";
import type { Line } from "../model/writing";
import { listsOfLines } from "../writing/line-ids";
import { faultInTranslation, standingIn, translatable } from "../writing/translation";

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

export function checkWriting(project: Project): Problem[] {
  const problems = strangers(project);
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
      const fault = faultInTranslation(project, source, lookup(language.texts, source.id)?.text ?? "");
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
