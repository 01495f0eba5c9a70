/** Every way of handing a story on, for the studio and the command line alike. */
import { playbookOf } from "../engine/interaction/playbook";
import { compileWorld } from "../engine/logic/compile";
import { listOf } from "../engine/logic/describe";
import type { Limits } from "../engine/logic/grounding/budget";
import type { World } from "../engine/logic/world";
import { playedArcs, storiesOf } from "../engine/model/arcs";
import type { Id } from "../engine/model/ids";
import { InputError } from "../engine/model/problem";
import type { Project } from "../engine/model/project";
import { reasonOf, withGapsFilled, withOnly } from "../engine/story/ready";
import { localeOf } from "../engine/writing/language";
import { languageOf, standingIn, translatable, translated } from "../engine/writing/translation";
import { writeSheet } from "../formats/csv";
import { writeFountain } from "../formats/fountain";
import { gamebookOf } from "../formats/gamebook/gamebook";
import { writeInk } from "../formats/ink";
import { writeTwee } from "../formats/twee";
import { type ExportFormat, Unfinished } from "./formats";
import { writePage } from "./page";

export interface Order {
  format: ExportFormat;
  /** Without one: every arc of a screenplay, the whole game of what can be played, and the first arc of an animation. */
  arc?: Id;
  language?: Id;
  /** What can be played is otherwise refused while an arc cannot be completed, or is undecided. */
  takesUnfinished?: boolean;
}

export interface Means {
  /** The script of the stand-alone player. */
  player: () => Promise<string>;
  limits?: Limits;
  report?: (phase: string, share?: number) => void;
}

export interface Exported {
  contents: string | Uint8Array<ArrayBuffer>;
  /** What it could not carry, and what was done to carry the rest. */
  notes: string[];
}

const quoted = (project: Project, ids: Id[]): string => listOf(ids.map((id) => `“${project.arcs[id].label}”`));

function untranslated(project: Project, id: Id | undefined): string[] {
  const language = id === undefined ? undefined : languageOf(project, id);
  const standings = language ? translatable(project).map((text) => standingIn(language, text)) : [];
  const [missing, stale] = ["missing", "stale"].map((each) => standings.filter((standing) => standing === each).length);
  return missing + stale > 0
    ? [`Of the project's texts, ${missing} are not yet in ${language?.label}, and ${stale} are stale.`]
    : [];
}

async function written(
  { format, language }: Order,
  project: Project,
  world: World,
  ids: Id[],
  means: Means,
): Promise<Exported> {
  const arcs = storiesOf(project).filter(([id]) => ids.includes(id));
  if (format === "html") return writePage(project, language, await means.player());
  if (format === "gltf") return (await import("./scene")).writeScene(project, world, ...arcs[0], means.report);
  if (format === "fountain") {
    const { text, notes } = writeFountain(project, world, arcs);
    return { contents: text, notes };
  }
  const book = gamebookOf(playbookOf(project, world));
  return { contents: format === "ink" ? writeInk(book) : writeTwee(book, localeOf(project)), notes: book.notes };
}

/** Throws an InputError for a world with errors, or an arc or a language that it lacks. The project is not changed. */
export async function exportProject(source: Project, order: Order, means: Means): Promise<Exported> {
  const { format, arc, language } = order;
  if (format === "csv") {
    const { text, notes } = writeSheet(source, language);
    return { contents: text, notes };
  }
  // A page keeps every language, and only opens in this one.
  const notes = untranslated(source, language);
  const project = withOnly(format === "html" ? source : translated(source, language), arc);
  const world = compileWorld(project);
  const error = world.problems.find(({ severity }) => severity === "error");
  if (error) throw new InputError(error.message, error.place);
  const stories = storiesOf(project).filter(
    ([id, { beats }]) => (arc ?? id) === id && (beats.length > 0 || arc !== undefined),
  );
  const arcs = format === "fountain" ? stories : format === "gltf" ? stories.slice(0, 1) : playedArcs(project);
  if (arcs.length === 0) throw new InputError("The project has no story yet.");
  means.report?.("Completing");
  const { project: whole, completed, unfinished } = withGapsFilled(project, world, arcs, () => means.limits ?? {});
  const ids = arcs.map(([id]) => id);
  const left = arc === undefined ? stories.map(([id]) => id).filter((id) => !ids.includes(id)) : [];
  if (completed.length > 0)
    notes.push(`The planner filled the gaps in ${quoted(project, completed)}, for this export alone.`);
  for (const answer of unfinished) {
    const name = quoted(project, [answer.id]);
    const isUndecided = answer.status === "undecided";
    const verdict = isUndecided ? `It is undecided whether ${name} can be completed` : `${name} could not be completed`;
    if (format !== "fountain" && !order.takesUnfinished)
      throw new Unfinished(isUndecided ? "undecided" : "impossible", `${verdict}. ${reasonOf(answer)}`);
    notes.push(`${verdict}, and ${isUndecided ? "it may have gaps" : "has its gaps"}. ${reasonOf(answer)}`);
  }
  if (left.length > 0) {
    const reason = format === "gltf" ? "as it plays one arc" : "for want of a trigger";
    const more = left.length > 10 ? ", and more" : "";
    notes.push(`Left out, ${reason}: ${quoted(project, left.slice(0, 10))}${more}.`);
  }
  means.report?.("Writing");
  const made = await written(order, whole, world, ids, means);
  return { contents: made.contents, notes: [...notes, ...made.notes] };
}
