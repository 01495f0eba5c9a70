/** History rules and quest templates with their names looked up, and the search for casts that fit them. */
import { could, holds } from "../logic/evaluate";
import { conjuncts, type Domain, type Env, type Formula, freeSlots, OPEN, valuesOf } from "../logic/formula";
import { parseCondition } from "../logic/parse";
import { Recursion } from "../logic/recursion";
import { readCondition, reporting, resolveAssignment, resolveKind, type Scope, scopeOf } from "../logic/resolve";
import { type StartingFact, startingFactOf } from "../logic/start";
import type { Facts } from "../logic/state";
import type { Entity, Setting } from "../logic/world";
import {
  HERE,
  type HistoryRule,
  namesIn,
  type Pattern,
  type Site,
  sitesSeenFrom,
  type Template,
} from "../model/generation";
import type { Id } from "../model/ids";
import { inherited } from "../model/kinds";
import { InputError, type Problem } from "../model/problem";
import type { Ledger, Region } from "./ledger";
import { existenceOf, spell } from "./statements";

/** Slot 0 is the area that it is tried in. The names follow, with those of a template's earlier sites first. */
export interface Compiled<Source extends Pattern = Pattern> {
  place: string;
  source: Source;
  names: Id[];
  sought: { slot: number; domain: Domain; within: number }[];
  needs: Formula[];
  /** With names in place of participants. */
  effects: StartingFact[];
}

export type Rule = Compiled<HistoryRule> & { id: Id; explains?: StartingFact };

export function readFact(text: string, scope: Scope): StartingFact {
  const parsed = parseCondition(text);
  const fact = startingFactOf(parsed);
  if (!fact || fact.value === false)
    throw new InputError('This has to be one fact that becomes true, such as "walled(town)" or "coins(who) = 5".');
  const [{ predicate } = { predicate: undefined }] = resolveAssignment(parsed, scope);
  if (predicate?.fact.builtIn === "location") throw new InputError("Where a thing is follows from where it is made.");
  return fact;
}

/** Faults go into `problems`, and make the result unfit for use. */
function compile<Source extends Pattern>(
  setting: Setting,
  place: string,
  source: Source,
  earlier: Id[],
  problems: Problem[],
): Compiled<Source> {
  const names = [HERE, ...earlier, ...namesIn(source)];
  const attempt = <T>(field: string, read: () => T): T[] => {
    const result = reporting(problems, `${place}.${field}`, read);
    return result === undefined ? [] : [result];
  };
  const scopeFor = (known: Id[]): Scope => ({
    ...scopeOf(
      setting,
      known.map((id) => ({ id })),
    ),
    slots: { next: names.length },
  });
  const { roles = [], needs = [], makes = [], effects = [] } = source;
  const found = names.slice(0, names.length - makes.length);
  for (const [i, making] of makes.entries())
    attempt(`makes[${i}]`, () => {
      resolveKind(making.kind, setting);
      const host = makes.find(({ id }) => id === making.in);
      if (making.in !== undefined && !names.slice(0, found.length + i).includes(making.in))
        throw new InputError(`There is no earlier role called "${making.in}" to put it in.`);
      if (host && !inherited(setting.source.kinds, host.kind, "plot"))
        throw new InputError(`"${host.id}" is no area, since its kind has no plot.`);
    });
  if (attempt("roles", () => scopeFor(names)).length === 0)
    return { place, source, names, sought: [], needs: [], effects: [] };
  return {
    place,
    source,
    names,
    sought: roles.flatMap(({ id, kind, within = 0 }, i) =>
      attempt(`roles[${i}]`, () => ({ slot: names.indexOf(id), domain: resolveKind(kind, setting), within })),
    ),
    needs: needs
      .flatMap((text, i) => attempt(`needs[${i}]`, () => readCondition(text, scopeFor(found))))
      .flatMap(conjuncts),
    effects: effects.flatMap((text, i) => attempt(`effects[${i}]`, () => readFact(text, scopeFor(names)))),
  };
}

export function compileRule(setting: Setting, id: Id, rule: HistoryRule, problems: Problem[]): Rule {
  const place = `history.${id}`;
  const compiled = compile(setting, place, rule, [], problems);
  const report = (field: string, message: string): unknown =>
    problems.push({ severity: "error", place: `${place}.${field}`, message });
  if (rule.hint && !compiled.names.includes(rule.hint.who))
    report("hint", `It has no role called "${rule.hint.who}" to give the hint.`);
  if (rule.stage !== "backstory") return { ...compiled, id };
  if (rule.makes?.length) report("makes", "A backstory is in the past, so it cannot make anything.");
  if (!rule.explains?.trim()) report("explains", "A backstory needs a fact to account for.");
  const explains = rule.explains?.trim()
    ? reporting(problems, `${place}.explains`, () =>
        readFact(
          rule.explains ?? "",
          scopeOf(
            setting,
            compiled.names.map((name) => ({ id: name })),
          ),
        ),
      )
    : undefined;
  return { ...compiled, id, explains };
}

export function compileSites(setting: Setting, id: Id, { sites }: Template, problems: Problem[]): Compiled<Site>[] {
  const report = (place: string, message: string): unknown => problems.push({ severity: "error", place, message });
  if (sites.length === 0) report(`arcs.${id}.template`, "A quest template needs a site to begin at.");
  const all = sites.flatMap((site) => [site.id, ...namesIn(site)]);
  const twice = all.find((name, i) => all.indexOf(name) < i);
  if (twice !== undefined) report(`arcs.${id}.template`, `Two of its roles are called "${twice}".`);
  return sites.map((site, i) => {
    const place = `arcs.${id}.template.sites[${i}]`;
    reporting(problems, `${place}.kind`, () => resolveKind(site.kind, setting));
    if (i > 0 && site.promised && site.roles?.length)
      report(`${place}.roles`, "Nothing can be looked for in an area that is only promised. Make it there instead.");
    const earlier = [...sitesSeenFrom(sites, i).flatMap((other) => [other.id, ...namesIn(other)]), site.id];
    return compile(setting, place, site, twice === undefined ? earlier : [], problems);
  });
}

export const envFor = ({ names }: Compiled, region: Region): Env =>
  names.map((_, slot) => (slot === 0 ? region.things[0].index : OPEN));

/** The casts that meet `needs`, in the order of their ids. Roles that `given` fills stay. `spend` is told of each try. */
export function castsOf(
  ledger: Ledger,
  { sought, names }: Compiled,
  needs: Formula[],
  region: Region,
  given: Env,
  spend: () => void,
): Env[] {
  const open = sought.filter(({ slot }) => given[slot] === OPEN);
  const due = (need: Formula): number => open.findLastIndex(({ slot }) => freeSlots(need).includes(slot)) + 1;
  const tests = needs.map((need) => [due(need), need] as const);
  const env = [...given];
  const casts = new Array<Env>();
  const options: Entity[][] = [];
  function fill(depth: number): void {
    spend();
    if (!tests.every(([at, need]) => at !== depth || holds(need, env, ledger.state))) return;
    if (depth === open.length) return void casts.push(env.slice(0, names.length));
    const { slot, domain, within } = open[depth];
    options[depth] ??= [...ledger.everywhere, ...ledger.around(region.at, within).flatMap(({ things }) => things)]
      .filter(({ index }) => domain.has.has(index))
      .sort((a, b) => (a.id < b.id ? -1 : 1));
    for (const { index } of options[depth]) {
      if (sought.some((other) => env[other.slot] === index)) continue;
      env[slot] = index;
      fill(depth + 1);
      env[slot] = OPEN;
    }
  }
  fill(0);
  return casts;
}

/** Fills roles so that a fact written with names is a given one. Undefined if none could. */
export function unify(
  ledger: Ledger,
  { names, sought }: Compiled,
  written: StartingFact,
  wanted: StartingFact,
  given: Env,
): Env | undefined {
  if (written.fact !== wanted.fact || written.value !== wanted.value) return undefined;
  const env = [...given];
  for (const [i, name] of written.args.entries()) {
    const slot = names.indexOf(name);
    const index = ledger.entity(wanted.args[i])?.index ?? OPEN;
    if (slot < 0 ? name === wanted.args[i] : env[slot] === index) continue;
    if (slot < 0 || env[slot] !== OPEN || !sought.find((role) => role.slot === slot)?.domain.has.has(index))
      return undefined;
    env[slot] = index;
  }
  return env;
}

export const groundIn = ({ world }: Ledger, { names }: Compiled, fact: StartingFact, env: Env): StartingFact => ({
  ...fact,
  args: fact.args.map((name) => (names.includes(name) ? world.entities[env[names.indexOf(name)]].id : name)),
});

export const existence = ({ id, area, object }: Entity): string => existenceOf(id, (area ?? object)?.kind);

/** The statements by which a condition holds. What holds by something's absence rests on nothing. */
export function groundsOf(ledger: Ledger, formula: Formula, env: Env, facts: Facts = ledger.state): string[] {
  const { entities, source } = ledger.world;
  if (!holds(formula, env, facts)) return [];
  if (formula.op === "is") return [existence(entities[valuesOf([formula.term], env)[0]])];
  if (formula.op === "atom" || formula.op === "recursion") {
    const { definition, id, fact, circle } = formula.predicate;
    const args = valuesOf(formula.args, env);
    if (circle) {
      const known = Recursion.over(facts, could);
      return known.reasons(formula.predicate, args, true, (meaning, own) => groundsOf(ledger, meaning, own, known));
    }
    if (definition) return groundsOf(ledger, definition, args, facts);
    const names = args.map((index) => entities[index].id);
    return fact.builtIn === "location" ? [] : [spell(source.facts, { fact: id, args: names, value: true })];
  }
  if (formula.op === "some") {
    const envs = formula.domain.members.map((member) => Object.assign([...env], { [formula.slot]: member }));
    const [witness] = envs
      .filter((each) => holds(formula.of, each, facts))
      .sort((a, b) => (entities[a[formula.slot]].id < entities[b[formula.slot]].id ? -1 : 1));
    return [existence(entities[witness[formula.slot]]), ...groundsOf(ledger, formula.of, witness, facts)];
  }
  if (formula.op !== "and" && formula.op !== "or") return [];
  const parts =
    formula.op === "and" ? formula.parts : formula.parts.filter((part) => holds(part, env, facts)).slice(0, 1);
  return parts.flatMap((part) => groundsOf(ledger, part, env, facts));
}
