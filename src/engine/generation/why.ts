/** Answers "why?" of any statement, and makes up deeper causes when they are asked for. */
import { capitalise, describeText, withVerb } from "../logic/describe";
import type { Setting } from "../logic/world";
import type { Cause } from "../model/generation";
import { type Id, lookup, rows, type Table } from "../model/ids";
import { ancestry } from "../model/kinds";
import type { Problem } from "../model/problem";
import type { Project } from "../model/project";
import { wordsFor } from "./history";
import { Ledger } from "./ledger";
import { castsOf, compileRule, envFor, groundIn, groundsOf, unify } from "./patterns";
import { existenceOf, readStatement, spell } from "./statements";

const indexes = new WeakMap<Table<Cause>, { giving: Map<string, Cause>; deepening: Map<string, Cause> }>();

function indexOf(causes: Table<Cause>): NonNullable<ReturnType<typeof indexes.get>> {
  const known = indexes.get(causes);
  if (known) return known;
  const index = { giving: new Map<string, Cause>(), deepening: new Map<string, Cause>() };
  for (const [, cause] of rows(causes)) {
    for (const statement of cause.gives) index.giving.set(statement, cause);
    if (cause.explains !== undefined) index.deepening.set(cause.explains, cause);
  }
  indexes.set(causes, index);
  return index;
}

export const causeOf = ({ causes }: Pick<Project, "causes">, statement: string): Cause | undefined =>
  indexOf(causes).giving.get(statement);

/** That a thing exists, and its own starting facts. */
export function statementsAbout(project: Project, id: Id): string[] {
  const row = lookup(project.areas, id) ?? lookup(project.objects, id);
  const facts = (row?.facts ?? []).flatMap((text) => readStatement(text).fact ?? []);
  return row
    ? [existenceOf(id, row.kind), ...facts.map((fact) => spell(project.facts, { ...fact, args: [id, ...fact.args] }))]
    : [];
}

export function describeStatement(setting: Setting, statement: string): string {
  const { names, fact } = readStatement(statement);
  const entity = setting.entityById.get(names[0]);
  const kind = setting.domainById.get((entity?.area ?? entity?.object)?.kind ?? "")?.label.toLowerCase();
  // "The well is a well" says nothing.
  return !fact && kind && entity?.label.toLowerCase().endsWith(kind)
    ? withVerb(setting, entity.label, "is there")
    : describeText(setting, statement);
}

export interface Answer {
  reasons: string[];
  /** What it rests on, of each of which the same can be asked. */
  because: string[];
}

/** What is known so far. Deeper causes are only ever added to it. */
export function answerTo(project: Project, statement: string): Answer {
  const cause = causeOf(project, statement);
  const deeper = indexOf(project.causes).deepening.get(statement);
  const further = deeper
    ? { reasons: [deeper.label], because: [...deeper.gives, ...(deeper.because ?? [])] }
    : { reasons: [], because: [] };
  // What a backstory gives has been told already, as the reason for something else.
  if (cause?.explains !== undefined)
    return deeper ? further : { reasons: ["Nobody knows any more than that."], because: [] };
  if (cause)
    return {
      reasons: [cause.label, ...further.reasons],
      because: [...new Set([...(cause.because ?? []), ...further.because])],
    };
  const { names, fact } = readStatement(statement);
  const { kind } = lookup(project.areas, names[0] ?? "") ?? lookup(project.objects, names[0] ?? "") ?? {};
  const isTrait = (text: string): boolean => readStatement(text).fact?.fact === fact?.fact;
  const owner = fact && ancestry(project.kinds, kind).find((id) => project.kinds[id].traits?.some(isTrait));
  return owner
    ? {
        reasons: [`That is so of every ${project.kinds[owner].label.toLowerCase()}.`],
        because: [existenceOf(names[0], kind)],
      }
    : { reasons: ["It was put there by hand."], because: [] };
}

/** Makes backstories for a project, as they are asked for. */
export class Storyteller {
  private readonly ledger: Ledger;
  /** The statements that have no backstory yet, each with its area. */
  private readonly unexplained = new Map<string, Id>();

  constructor(project: Project) {
    this.ledger = new Ledger(project);
    for (const { gives, area } of Object.values(project.causes))
      for (const each of gives) this.unexplained.set(each, area);
    for (const { explains = "" } of Object.values(project.causes)) this.unexplained.delete(explains);
    for (const { explains, gives } of Object.values(project.causes))
      for (const { fact } of explains === undefined ? [] : gives.map(readStatement))
        if (fact) this.ledger.set(this.ledger.literalsOf(fact));
  }

  /** A deeper cause of a statement that has none yet. Undefined if no backstory fits, or none could without contradiction. */
  deepen(statement: string): { id: Id; cause: Cause } | undefined {
    const { ledger } = this;
    const { causes } = ledger.rows;
    const { fact } = readStatement(statement);
    const region = ledger.regionOf(ledger.entity(this.unexplained.get(statement) ?? ""));
    if (!fact || !region) return undefined;
    this.unexplained.delete(statement);
    ledger.focus(region);
    const options = rows(ledger.project.history).flatMap(([id, source]) => {
      const problems: Problem[] = [];
      const rule = source.stage === "backstory" ? compileRule(ledger.world, id, source, problems) : undefined;
      const given =
        rule?.explains && problems.length === 0
          ? unify(ledger, rule, rule.explains, fact, envFor(rule, region))
          : undefined;
      return rule && given
        ? castsOf(ledger, rule, rule.needs, region, given, () => undefined).map((env) => ({ rule, env }))
        : [];
    });
    const draw = ledger.stream(region.at, statement);
    const drawn = options.map((option) => ({ ...option, rank: draw() ** (1 / (option.rule.source.chance ?? 1)) }));
    for (const { rule, env } of drawn.filter(({ rank }) => rank > 0).sort((a, b) => b.rank - a.rank)) {
      const past = rule.effects.map((effect) => groundIn(ledger, rule, effect, env));
      const literals = past.flatMap((each) => ledger.literalsOf(each));
      // What is already so has a cause of its own, which could lead back to this.
      if (literals.some(({ predicate, args }) => ledger.state.occupant(predicate, args))) continue;
      const because = rule.needs
        .flatMap((need) => groundsOf(ledger, need, [...env]))
        .filter((each) => each !== statement);
      const label = capitalise(wordsFor(ledger, rule, env, draw)(rule.source.reason ?? rule.source.label));
      ledger.set(literals);
      const id = ledger.addCause(region, {
        label,
        rule: rule.id,
        explains: statement,
        gives: past.map((each) => spell(ledger.project.facts, each)),
        because,
      });
      ledger.commit();
      for (const each of id === undefined ? [] : causes[id].gives) this.unexplained.set(each, region.id);
      return id === undefined ? undefined : { id, cause: causes[id] };
    }
    return undefined;
  }
}
