/** Renaming a role, in all the conditions, steps, sentences, cards and translations that name it. */
import { symbolsUsedBy, withSymbolRenamed } from "../generation/grammar-syntax";
import { HERE, namesIn, rolesOfTemplate } from "../model/generation";
import { rulesOf, withRules } from "../model/grammar-rules";
import { freeId, type Id, lookup, rows } from "../model/ids";
import type { Project } from "../model/project";
import { addRow, keyOf, type Ref, refsIn, rolesOf, type Row, rowAt, withRow } from "../model/tables";
import { textsOf } from "../writing/texts";
import { rewriteAndTidy, rewriteRows } from "./references";
import { Rewriter } from "./rewrite";
import { namesOf, type Renaming } from "./rewrite-text";
import { withRewordedTranslations, withTranslations } from "./rewrite-translations";
import { WordRewriter } from "./rewrite-words";
import { symbolsOf, unchanged, usagesOf } from "./usages";

function roleIdsOf(row: Row | undefined): Id[] {
  if (row && "stage" in row) return [HERE, ...namesIn(row)];
  if (row && "template" in row && row.template) return [HERE, ...rolesOfTemplate(row.template)];
  const amounts = (row && "amounts" in row && row.amounts) || [];
  return [...rolesOf(row), ...amounts].map(({ id }) => id);
}

const withUsers = (project: Project, owner: Ref): Ref[] => [
  owner,
  ...usagesOf(project, [owner]).filter((ref) => keyOf(ref) !== keyOf(owner)),
];

/** A name for a role that hides nothing wherever the row's roles are in sight: no role, object or word in braces. */
export function roleIdFor(project: Project, owner: Ref, wanted: Id): Id {
  const taken = new Set(roleIdsOf(rowAt(project, owner)));
  const key = keyOf(owner);
  rewriteRows(project, withUsers(project, owner), unchanged, {
    meet(name, { roles, owners }) {
      if (!owners.some((each) => keyOf(each) === key)) return;
      taken.add(name);
      // A line's speaker is looked for among two rows' roles at once.
      const role = roles.get(name);
      if (role && keyOf(role) === key) for (const other of roles.keys()) taken.add(other);
    },
  });
  const variations = symbolsOf(project, [owner]).flatMap((symbol) => lookup(project.grammar, symbol) ?? []);
  const listing = new WordRewriter(project, unchanged, { meet: (name) => taken.add(name) });
  for (const rule of variations) listing.words(namesOf(owner))(rule);
  return freeId(wanted, (id) => taken.has(id));
}

/** An event's amounts are named and renamed as its roles are, and hide no fact either. */
export function amountIdFor(project: Project, event: Id, wanted: Id): Id {
  const isBareFact = (id: Id): boolean => lookup(project.facts, id) !== undefined && !project.facts[id].roles?.length;
  return freeId(wanted, (id) => isBareFact(id) || roleIdFor(project, { table: "events", id: event }, id) !== id);
}

/** A rule about several events names a role that they share. Where one of them is to differ, it gets a rule of its own. */
function withOwnRules(start: Project, event: Id, rename: Renaming): Project {
  return rows(start.rules).reduce((project, [id, rule]) => {
    if (!("avoid" in rule) || rule.avoid.length < 2 || !rule.avoid.includes(event)) return project;
    const own = { ...rule, avoid: [event] };
    if (new Rewriter(project, rename).row({ table: "rules", id }, own) === own) return project;
    const others = withRow(project, "rules", id, { ...rule, avoid: rule.avoid.filter((each) => each !== event) });
    return addRow(others, "rules", `${id} ${event}`, own).project;
  }, start);
}

/** Rewords the variations that a row draws on. Where other rows draw on one too, this row gets a copy of its own. */
function withOwnVariations(project: Project, owner: Ref, reword: (text: string) => string): Project {
  const { grammar = {} } = project;
  const changes = (symbol: string): boolean => (lookup(grammar, symbol) ?? []).some((rule) => reword(rule) !== rule);
  const symbols = symbolsOf(project, [owner]).filter((symbol) =>
    [...symbolsUsedBy(grammar, [`#${symbol}#`])].some(changes),
  );
  if (symbols.length === 0) return project;
  const others = refsIn(project).filter((ref) => keyOf(ref) !== keyOf(owner));
  const shared = new Set(symbolsOf(project, others));
  const copies = new Map<string, string>();
  for (const symbol of symbols.filter((each) => shared.has(each))) {
    const isTaken = (name: string): boolean => Object.hasOwn(grammar, name) || [...copies.values()].includes(name);
    copies.set(symbol, freeId(symbol, isTaken));
  }
  const rephrase = (text: string): string =>
    [...copies].reduce((rule, [from, to]) => withSymbolRenamed(rule, from, to), text);
  const reworded = (text: string): string => rephrase(reword(text));
  const next = withRules(
    project,
    symbols.map((symbol) => [
      copies.get(symbol) ?? symbol,
      rulesOf(project, symbol).map(({ id, text }) => ({ id, text: reworded(text) })),
    ]),
  );
  const translated = withTranslations(next, (id, translation) => {
    const [part, symbol, rule] = id.split(".");
    const copy = part === "grammar" ? copies.get(symbol) : undefined;
    const { source, text } = translation;
    const isChanged = part === "grammar" && symbols.includes(symbol);
    if (copy === undefined) return [[id, isChanged ? { source: reworded(source), text: reworded(text) } : translation]];
    return [
      [id, translation],
      [`grammar.${copy}.${rule}`, { source: reworded(source), text: reworded(text) }],
    ];
  });
  const own = new Set(
    textsOf(project).flatMap(({ id, place }) => (`${place}.`.startsWith(`${keyOf(owner)}.`) && id) || []),
  );
  const { project: rephrased } = rewriteRows(translated, [owner], unchanged, { rephrase });
  return withRewordedTranslations(rephrased, (id, text) => (own.has(id) ? rephrase(text) : text));
}

/**
 * The new id must be free: see `roleIdFor`. Without one, it removes the role, and whatever in the row, its calls and its
 * cards turns on it. A fact's uses go by position, so its roles are removed by `removeRole`.
 */
export function renameRole(start: Project, owner: Ref, role: Id, id: Id | undefined): Project {
  const rename: Renaming = (ref, each) => (each === role && keyOf(ref) === keyOf(owner) ? id : unchanged(ref, each));
  const reword = new WordRewriter(start, rename).words(namesOf(owner, [{ id: role }]));
  const ruled = owner.table === "events" ? withOwnRules(start, owner.id, rename) : start;
  const project = withOwnVariations(ruled, owner, reword);
  return rewriteAndTidy(project, withUsers(project, owner), rename);
}
