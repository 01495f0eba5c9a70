/** Finds the author's deeds and lines that use what their character cannot know. */
import type { CompiledLine, Words } from "../../dialogue/words";
import { misleads } from "../../logic/beliefs";
import { capitalise, describeLiteral, listOf } from "../../logic/describe";
import { could, holds, outcomeOf, supportOf } from "../../logic/evaluate";
import { type Effect, type Env, type Formula, type Literal } from "../../logic/formula";
import type { Mind } from "../../logic/mind";
import type { Occurrence } from "../../logic/script";
import { isTally } from "../../logic/tallies";
import type { World } from "../../logic/world";
import { cardsOf } from "../../model/arcs";
import type { Id } from "../../model/ids";
import type { Arc } from "../../model/project";
import { doerIn } from "../../model/roles";

import { routesOver } from "./route-steps";

/** What some words are worked out from. */
const readIn = (words: Words): Formula[] =>
  words.flatMap((part): Formula[] => {
    if (typeof part === "string" || part.type === "name") return [];
    if (part.type === "if") return [part.when, ...readIn([...part.then, ...part.otherwise])];
    const own = "value" in part ? [{ op: "compare", sign: "=", left: part.value, right: part.value } as const] : [];
    return [
      ...own,
      ...readIn("cases" in part ? [...part.cases.values()].flat() : "branches" in part ? part.branches.flat() : []),
    ];
  });

/** Of the facts that make some conditions as they are, those that someone has wrong. */
const unknownIn = (formulas: Formula[], env: Env, truth: Mind, own: Mind): Literal[] =>
  formulas
    .flatMap((formula) => {
      const isSo = could(formula, true, [...env], truth);
      const isEvident = formula.op !== "compare" && could(formula, true, [...env], own) === isSo;
      return isEvident ? [] : supportOf(formula, isSo, [...env], truth);
    })
    .filter(
      ({ predicate, args }) =>
        !isTally(predicate) &&
        !predicate.believed &&
        !Object.is(own.state.valueAt(predicate, args), truth.state.valueAt(predicate, args)),
    );

/** The truths that some effects tell to others, and that the teller does not have. */
const untoldIn = (effects: Effect[], env: Env, who: number, truth: Mind): Literal[] =>
  outcomeOf(effects, [...env], truth).flatMap(({ predicate: { believed }, args: [hearer, ...args], value }) => {
    if (!believed || believed.believed || hearer === who) return [];
    const isNews =
      truth.state.valueAt(believed, args) === value && truth.of(who).state.valueAt(believed, args) !== value;
    return isNews ? { predicate: believed, args, value } : [];
  });

function speakerOf(world: World, { operator, cast }: Occurrence, { line }: CompiledLine): number | undefined {
  return cast[operator.roles.findIndex(({ id }) => id === line.who)] ?? world.entityById.get(line.who ?? "")?.index;
}

function flagsOn(world: World, event: Occurrence, before: Mind): string[] {
  const { operator, cast, speech } = event;
  const flag = (who: number | undefined, what: string, find: (who: number) => Literal[]): string[] => {
    if (who === undefined || !world.entities[who].character) return [];
    const facts = new Set(find(who).map((literal) => describeLiteral(world, literal)));
    return facts.size > 0
      ? [
          `${capitalise(world.entities[who].label)} cannot know that ${listOf([...facts].slice(0, 2))}, and ${what} uses it.`,
        ]
      : [];
  };
  const lines = (speech?.runs ?? []).flat().filter(({ when }) => !when || holds(when, [...cast], before));
  const doer = operator.event.happens || operator.id === "" ? undefined : cast[doerIn(operator.roles)];
  // People can look for one another, and that is no secret.
  const isWhereabouts = ({ predicate }: Literal): boolean => predicate === world.builtIn.location;
  return [
    ...flag(doer, "this deed", (who) => [
      ...unknownIn(operator.needs, cast, before, before.of(who)).filter((literal) => !isWhereabouts(literal)),
      ...untoldIn(speech?.closing.flat() ?? operator.effects, cast, who, before),
    ]),
    ...lines.flatMap((line) =>
      flag(speakerOf(world, event, line), `the line “${line.line.text}”`, (who) => [
        ...unknownIn(
          [...(line.line.when && line.when ? [line.when] : []), ...readIn(line.words)],
          cast,
          before,
          before.of(who),
        ),
        ...untoldIn(line.effects, cast, who, before),
      ]),
    ),
  ];
}

/** By card, on the shortest route to it. Nothing in a world that has no secrets, mistakes or lies. */
export function ignoranceIn(world: World, id: Id, arc: Arc): Map<Id, string[]> {
  const flags = new Map<Id, string[]>();
  const wanted = new Set(misleads(world) ? cardsOf(arc).flatMap((card) => (card.origin ? [] : card.id)) : []);
  for (const steps of routesOver(world, id, arc, wanted))
    for (const { event, before, isPossible } of steps) {
      const own = !event.folded && wanted.delete(event.card ?? "") && isPossible ? flagsOn(world, event, before) : [];
      if (own.length > 0) flags.set(event.card ?? "", own);
    }
  return flags;
}
