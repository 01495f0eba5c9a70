/** Several domains for one problem, each finer than the last, as one world with levels of detail. */
import { Rewriter } from "../../engine/editing/rewrite";
import { Levels } from "../../engine/detail/levels";
import { withMark } from "../../engine/logic/level-mark";
import { type Id, lookup, rows } from "../../engine/model/ids";
import { inherited } from "../../engine/model/kinds";
import type { Project, StoryEvent } from "../../engine/model/project";
import { type Expression, headOf, placeOf, readTypedNames } from "./expressions";
import { asCall } from "./fluents";
import { type Imported, readDomain } from "./read-pddl";
import { contentsOf, type Definition, isTimedLiteral } from "./sections";

const namesIn = (definition: Definition, section: string): ReturnType<typeof readTypedNames> =>
  contentsOf(definition, section).flatMap(({ items, within }) => readTypedNames(items, within));

function wordsIn(expression: Expression, words = new Set<string>()): Set<string> {
  for (const item of expression.items ?? []) wordsIn(item, words);
  return words.add(expression.word);
}

/** With only the objects and facts that a domain has words for, and no goal. It gains the `finest` domain's constants. */
export function problemFor(domain: Definition, finest: Definition, problem: Definition): Definition {
  const words = wordsIn(domain.whole);
  // A type is a word of the domain's only where it is declared as one, if any are.
  const types = namesIn(domain, ":types")
    .flatMap(({ name, types: parents }) => [name.word, ...parents])
    .map((type) => type.toLowerCase());
  const hasType = (type: string): boolean => types.length === 0 || ["object", ...types].includes(type.toLowerCase());
  const own = new Set(namesIn(domain, ":constants").map(({ name }) => name.word));
  const all = [...namesIn(finest, ":constants"), ...namesIn(problem, ":objects")].filter(
    ({ name }) => !own.has(name.word),
  );
  const kept = all.filter((object) => object.types.every(hasType));
  const known = new Set([...own, ...kept.map(({ name }) => name.word)]);
  const word = (like: Expression, text: string): Expression => ({
    ...like,
    word: text.toLowerCase(),
    items: undefined,
  });
  const section = (name: string, items: Expression[]): Expression[] => [
    { ...problem.whole, items: [word(problem.whole, name), ...items] },
  ];
  const facts = (fact: Expression): Expression[] => {
    if (headOf(fact) === "and") return fact.items?.slice(1).flatMap(facts) ?? [];
    if (isTimedLiteral(fact)) return [fact];
    const [head, ...args] = (headOf(fact) === "=" ? asCall(fact.items?.at(1) ?? fact) : fact).items ?? [];
    return head && words.has(head.word) && args.every((arg) => known.has(arg.word)) ? [fact] : [];
  };
  const typeOf = ({ name, types: options }: (typeof kept)[number]): Expression =>
    options.length > 1
      ? { ...name, word: "", items: ["either", ...options].map((each) => word(name, each)) }
      : word(name, options.at(0) ?? "object");
  const sections: Partial<Record<string, Expression[]>> = {
    ":objects": section(
      ":objects",
      kept.flatMap((object) => [object.name, word(object.name, "-"), typeOf(object)]),
    ),
    ":init": section(
      ":init",
      contentsOf(problem, ":init").flatMap(({ items }) => items.flatMap(facts)),
    ),
    ":goal": section(":goal", []),
  };
  return { ...problem, all: (name) => sections[name] ?? [] };
}

/** A coarser version of an event, in the finest one's names. Parameters are matched by name, or else by place. */
function inNamesOf(finest: StoryEvent, project: Project, id: Id): StoryEvent | undefined {
  const event = lookup(project.events, id);
  const ids = finest.roles.map((role) => role.id);
  if (!event || event.roles.every((role) => ids.includes(role.id))) return event;
  const rename = (role: Id): Id => ids.at(event.roles.findIndex((each) => each.id === role)) ?? role;
  return new Rewriter(project, (ref, role) => (role === undefined ? ref.id : rename(role))).row(
    { table: "events", id },
    event,
  );
}

const sizeOf = (domain: Definition): number => {
  const count = ({ items }: Expression): number => (items ?? []).reduce((sum, item) => sum + count(item), 1);
  return count(domain.whole);
};

/** The domains may come in any order: the one that says least is level 1. */
export function readStack(domains: Definition[], problem: Definition): Imported {
  const coarser = domains.toSorted((a, b) => sizeOf(a) - sizeOf(b));
  const finest = coarser.pop() ?? domains[0];
  const imported = readDomain(finest, problem);
  if (coarser.length === 0) return imported;
  const { project, notes } = imported;
  const lower = coarser.map((domain) => readDomain(domain, problemFor(domain, finest, problem)).project);
  const note = (level: number, text: string): number =>
    notes.push(`${placeOf(coarser[level].whole)}: Not carried over: ${text}, which the finest domain lacks.`);
  /** The level from which every domain has something. */
  const from = (has: (level: number) => unknown): number => lower.findLastIndex((_, level) => !has(level)) + 2;
  const mark = (part: { level?: number }, level: number, implied = 1): unknown =>
    level > implied && (part.level = level);

  for (const table of ["kinds", "facts", "events"] as const) {
    for (const [id, row] of rows<{ level?: number }>(project[table]))
      mark(
        row,
        from((level) => Object.hasOwn(lower[level][table], id)),
      );
    for (const [level, world] of lower.entries())
      for (const id of Object.keys(world[table])) if (!Object.hasOwn(project[table], id)) note(level, `"${id}"`);
  }
  for (const [id, event] of rows(project.events)) {
    const versions = lower.map((world) => inNamesOf(event, world, id));
    const levels = new Levels(project);
    const least = event.level ?? 1;
    const subject = event.roles.at(0)?.kind ?? "object";
    if (subject !== "object") project.kinds[subject].character = true;
    for (const role of event.roles) {
      const level = from((each) => versions[each]?.roles.some((other) => other.id === role.id));
      mark(role, level, Math.max(least, levels.ofKind(role.kind)));
    }
    for (const [level, version] of versions.entries())
      if (version && JSON.stringify([version.tree, version.duration]) !== JSON.stringify([event.tree, event.duration]))
        note(level, `the length of "${id}" or the order of its steps`);
    for (const field of ["needs", "effects"] as const) {
      const texts = event[field] ?? [];
      for (const [level, version] of versions.entries())
        for (const text of version?.[field] ?? [])
          if (!texts.includes(text)) note(level, `"${text}" among the ${field} of "${id}"`);
      event[field] = texts.map((text) => {
        const level = from((each) => versions[each]?.[field]?.includes(text));
        return level > Math.max(least, levels.ofStatement(text, event.roles)) ? withMark(text, level) : text;
      });
    }
  }
  for (const object of Object.values(project.objects))
    if (inherited(project.kinds, object.kind, "character")) object.autonomy = "free";
  if (domains.length > 3)
    project.detail = { thresholds: coarser.map((_, i) => Math.round(((i + 1) / domains.length) * 100) / 100) };
  return imported;
}
