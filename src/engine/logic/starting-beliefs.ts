/** Everyone starts out believing the truth, but for secrets and mistakes. */
import { rows } from "../model/ids";
import { InputError } from "../model/problem";
import { beliefAbout, truthOf } from "./beliefs";
import { outcomeOf } from "./evaluate";
import type { Effect, Literal } from "./formula";
import { parseCondition } from "./parse";
import { reporting, resolveAssignment, resolveTerm, type Scope, scopeOf } from "./resolve";
import { startingFactOf, withCompanions } from "./start";
import type { State } from "./state";
import { scopeOfSelf, writtenFor } from "./wants";
import type { CompiledSecret, Setting, World, WorldSource } from "./world";

/** One fact, which may be a fixed one or a belief. */
export function readClaim(text: string, scope: Scope): Effect[] {
  const statement = parseCondition(text);
  if (!startingFactOf(statement))
    throw new InputError('This must be one fact, such as "locked(vault)", "not holds(ann, key)" or "coins(ann) = 5".');
  return resolveAssignment(statement, scope);
}

function readStatement(text: string, scope: Scope, start: State, self = 0): Literal[] {
  const literals = outcomeOf(readClaim(text, scope), [self], start);
  // It may be otherwise in someone's mind, where events are tried too.
  for (const { predicate } of literals) truthOf(predicate).changes = true;
  return literals;
}

function secretsOf(setting: Setting & { source: WorldSource }, start: State): CompiledSecret[] {
  const { problems } = setting;
  const scope = scopeOf(setting, []);
  function readFact(text: string): Literal[] {
    const literals = readStatement(text, scope, start);
    if (literals[0].predicate.believed) throw new InputError("A secret is about a fact, and not about a belief.");
    return literals;
  }
  return rows(setting.source.secrets).flatMap(([id, { fact, instead, knownBy }]) => {
    const place = `secrets.${id}`;
    if (fact === "") {
      problems.push({ severity: "warning", place, message: "It does not say yet what is secret." });
      return [];
    }
    const truth = reporting(problems, `${place}.fact`, () => {
      const [literal] = readFact(fact);
      if (start.valueAt(literal.predicate, literal.args) === literal.value) return literal;
      throw new InputError("This is not so at the start, so it cannot be a secret.");
    });
    const told = instead === undefined ? [] : reporting(problems, `${place}.instead`, () => readFact(instead));
    const knowers = reporting(problems, `${place}.knownBy`, () => knownBy.map((who) => resolveTerm(who, scope)));
    if (!truth || !told || !knowers) return [];
    const opposite = withCompanions({ ...truth, value: truth.predicate.range?.initial ?? !truth.value });
    return { id, truth, cover: [...opposite, ...told], knownBy: new Set(knowers) };
  });
}

export function startingBeliefs(
  setting: Setting & { source: WorldSource },
  start: State,
): Pick<World, "secrets" | "mistakes"> {
  const mistakes = setting.entities.flatMap((entity) =>
    (entity.character ? writtenFor(setting, entity, "mistakes") : [])
      .flatMap(
        ({ place, text }) =>
          reporting(setting.problems, place, () => readStatement(text, scopeOfSelf(setting), start, entity.index)) ??
          [],
      )
      .map(({ predicate, args, value }) => ({
        predicate: beliefAbout(predicate, setting),
        args: [entity.index, ...args],
        value,
      })),
  );
  return { secrets: secretsOf(setting, start), mistakes };
}
