/** What differs between two versions of a project, in an author's words. */
import { lookup } from "../model/ids";
import { isRecord } from "../model/migrate";
import type { Project } from "../model/project";
import { labelOf, NOUNS, rowAt, TABLES } from "../model/tables";
import { writeValue } from "../model/write-project";

export interface Detail {
  /** Such as "Beat 3 › Pick a lock › cast › actor". */
  place: string;
  before?: string;
  after?: string;
}

export interface Difference {
  noun: string;
  label: string;
  change: "added" | "removed" | "changed";
  details: Detail[];
}

const LONGEST = 160;
const MOST_DETAILS = 30;

const hasIds = (value: unknown): value is { id: string }[] =>
  Array.isArray(value) && value.every((item) => isRecord(item) && typeof item.id === "string");

/** A card goes by its event, a beat by its cards, and a line by its words. */
function wordsFor(project: Project, value: unknown): string {
  if (typeof value === "string") return `“${value}”`;
  if (!isRecord(value)) return writeValue(value);
  const { event, text, cards, label } = value;
  if (typeof event === "string") return lookup(project.events, event)?.label ?? event;
  if (Array.isArray(cards) && cards.length > 0) return cards.map((card) => wordsFor(project, card)).join(", ");
  return typeof (text ?? label) === "string" ? wordsFor(project, text ?? label) : writeValue(value);
}

function detailsOf(projects: [Project, Project], before: unknown, after: unknown, path: string[]): Detail[] {
  if (before === after || writeValue(before) === writeValue(after)) return [];
  const inner = (a: unknown, b: unknown, steps: string[]): Detail[] => detailsOf(projects, a, b, steps);
  if (isRecord(before) && isRecord(after))
    return Object.keys({ ...before, ...after }).flatMap((name) =>
      inner(lookup(before, name), lookup(after, name), [...path, name]),
    );
  if (hasIds(before) && hasIds(after)) {
    const [old, now] = [before, after].map(
      (list) => new Map(list.map((item, i) => [item.id, { item, number: i + 1 }])),
    );
    const kept = [before, after].map((list) => list.flatMap(({ id }) => (old.has(id) && now.has(id) ? id : [])).join());
    const details = [...new Set([...now.keys(), ...old.keys()])].flatMap((id) => {
      const step = `${path.at(-1)?.replace(/s$/, "")} ${(now.get(id) ?? old.get(id))?.number}`;
      return inner(old.get(id)?.item, now.get(id)?.item, path.with(-1, step));
    });
    return kept[0] === kept[1] ? details : [{ place: path.join(" › "), after: "in another order" }, ...details];
  }
  const [was, is] = [before, after].map((value, i) => {
    const words = value === undefined ? value : wordsFor(projects[i], value);
    return words && words.length > LONGEST ? `${words.slice(0, LONGEST)}…` : words;
  });
  return [{ place: path.join(" › "), before: was, after: is }];
}

export function differences(before: Project, after: Project): Difference[] {
  const compare = (a: unknown, b: unknown): Detail[] => {
    const details = detailsOf([before, after], a, b, []);
    return details.length > MOST_DETAILS
      ? [...details.slice(0, MOST_DETAILS), { place: `and ${details.length - MOST_DETAILS} more` }]
      : details;
  };
  const rows = TABLES.flatMap((table) =>
    Object.keys({ ...before[table], ...after[table] }).flatMap((id): Difference[] => {
      const was = rowAt(before, { table, id });
      const is = rowAt(after, { table, id });
      const about = { noun: NOUNS[table], label: labelOf(is ? after : before, { table, id }) };
      const details = was && is && compare(was, is);
      if (!details) return [{ ...about, change: is ? "added" : "removed", details: [] }];
      return details.length > 0 ? [{ ...about, change: "changed", details }] : [];
    }),
  );
  const [was, is] = [before, after].map((project) => ({
    ...project,
    ...Object.fromEntries(TABLES.map((table) => [table, undefined])),
  }));
  const details = compare(was, is);
  const own: Difference[] =
    details.length > 0 ? [{ noun: "project", label: after.name, change: "changed", details }] : [];
  return [...own, ...rows.filter(({ noun }) => noun === NOUNS.arcs), ...rows.filter(({ noun }) => noun !== NOUNS.arcs)];
}
