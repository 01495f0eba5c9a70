/** Finds the domains and the problem among the files, and sorts their sections, which may come in any order. */
import { LIMITS } from "../../engine/model/limits";
import { InputError } from "../../engine/model/problem";
import { type Expression, fail, headOf, itemsOf, readExpressions, type Source, spellingOf } from "./expressions";

export interface Definition {
  /** As the file spells it. */
  name: string;
  whole: Expression;
  /** Every section of one sort, such as ":action". */
  all(section: string): Expression[];
}

export class MissingHalf extends InputError {
  constructor(
    readonly half: "domain" | "problem",
    file?: string,
  ) {
    super(`The PDDL ${half} is missing. Give a domain file and a problem file together.`, file);
  }
}

const SECTIONS = {
  domain: [
    ":requirements",
    ":types",
    ":constants",
    ":predicates",
    ":functions",
    ":action",
    ":durative-action",
    ":derived",
    ":axiom",
    ":timeless",
  ],
  problem: [":domain", ":requirements", ":objects", ":init", ":goal", ":metric", ":length"],
};

const UNSUPPORTED = new Map([
  [":process", "Processes"],
  [":event", "Timed events"],
  [":constraints", "Trajectory constraints"],
  [":task", "Hierarchical tasks"],
  [":method", "Hierarchical methods"],
  [":htn", "Hierarchical tasks"],
]);

function definitionOf(whole: Expression, sort: "domain" | "problem"): Definition {
  const [, title, ...sections] = itemsOf(whole, "a definition");
  for (const section of sections) {
    const head = headOf(section);
    if (UNSUPPORTED.has(head)) fail(section, `${UNSUPPORTED.get(head)} (${head}) are not supported.`);
    if (itemsOf(section, "a section").length > 0 && !SECTIONS[sort].includes(head)) {
      fail(section, `"${head}" is not a supported section of a ${sort}. These are: ${SECTIONS[sort].join(", ")}.`);
    }
  }
  return {
    name: (title.items?.[1] && spellingOf(title.items[1])) || sort,
    whole,
    all: (name) => sections.filter((each) => headOf(each) === name),
  };
}

/** The domains are in the order given. */
export function findDefinitions(sources: Source[]): { domains: Definition[]; problem: Definition } {
  const found: Record<"domain" | "problem", Definition[]> = { domain: [], problem: [] };
  for (const source of sources) {
    const expressions = readExpressions(source).filter((each) => headOf(each) !== "in-package");
    if (expressions.length === 0) throw new InputError("The file has no PDDL in it.", source.name);
    for (const whole of expressions) {
      const sort = headOf(whole) === "define" && whole.items?.[1] ? headOf(whole.items[1]) : "";
      if (sort !== "domain" && sort !== "problem") {
        const hint = found.domain.length + found.problem.length > 0 ? " An earlier bracket may close too soon." : "";
        fail(whole, `Expected (define (domain NAME) ...) or (define (problem NAME) ...).${hint}`);
      }
      if (sort === "problem" && found.problem.length > 0) fail(whole, "This is a second problem. Give only one.");
      if (found[sort].length === LIMITS.levels) fail(whole, `There may be at most ${LIMITS.levels} domains.`);
      found[sort].push(definitionOf(whole, sort));
    }
  }
  const domains = found.domain;
  const problem = found.problem.at(0);
  if (domains.length > 0 && problem) return { domains, problem };
  throw new MissingHalf(domains.length > 0 ? "problem" : "domain", sources.at(-1)?.name);
}

/** The contents of every section of one sort, one list for each. */
export const contentsOf = (definition: Definition, section: string): { items: Expression[]; within: Expression }[] =>
  definition.all(section).map((within) => ({ items: itemsOf(within, "a section").slice(1), within }));

export const isTimedLiteral = (fact: Expression): boolean => headOf(fact) === "at" && !!fact.items?.at(2)?.items;

/** Reads `:key value` pairs. */
export function fieldsOf(items: Expression[], known: string[]): Map<string, Expression> {
  const fields = new Map<string, Expression>();
  for (let i = 0; i < items.length; i += 2) {
    const key = items[i].word;
    if (!known.includes(key))
      fail(items[i], `Expected ${known.join(", ")} or a closing bracket, but found "${key || "("}".`);
    if (fields.has(key)) fail(items[i], `${key} is given twice.`);
    fields.set(key, items.at(i + 1) ?? fail(items[i], `Nothing follows ${key}.`));
  }
  return fields;
}
