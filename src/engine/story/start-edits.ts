/** Works out the edits to a project that make one fact different at the start. */
import type { Literal } from "../logic/formula";
import { parseCondition } from "../logic/parse";
import { printCondition } from "../logic/print";
import { reporting } from "../logic/resolve";
import type { World } from "../logic/world";
import { ancestry } from "../model/kinds";
import type { StartingFactEdit } from "../model/starting-facts";

function editFor({ entities, source }: World, { predicate, args, value }: Literal): StartingFactEdit {
  if (args.length === 0) return { remove: [predicate.id], add: value ? [predicate.id] : [] };
  const [subject, ...others] = args.map((entity) => entities[entity]);
  const text = printCondition({ op: "atom", fact: predicate.id, args: others.map(({ id }) => id) });
  const isAboutIt = (other: string): boolean =>
    [text, `not ${text}`].includes(reporting([], "", () => printCondition(parseCondition(other))) ?? "");
  const { kind, facts = [] } = subject.object ?? subject.area ?? {};
  const isTrait = ancestry(source.kinds, kind).some((each) => source.kinds[each].traits?.some(isAboutIt));
  return { subject: subject.id, remove: facts.filter(isAboutIt), add: value ? [text] : isTrait ? [`not ${text}`] : [] };
}

/** Giving a single-valued fact a new value also takes away the old one. */
export function editsToStartWith(world: World, literal: Literal): StartingFactEdit[] {
  const displaced = literal.value ? world.start.occupant(literal.predicate, literal.args) : undefined;
  return [
    ...(displaced ? [editFor(world, { ...literal, args: displaced, value: false })] : []),
    editFor(world, literal),
  ];
}
