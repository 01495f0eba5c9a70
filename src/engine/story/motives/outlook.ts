/** What characters believe, in the author's words. Each is told for one route. */
import { capitalise, describeLiteral } from "../../logic/describe";
import { describeWant } from "../../logic/describe-wants";
import { evaluate } from "../../logic/evaluate";
import { type Literal, possibleResults } from "../../logic/formula";
import { historyOf } from "../../logic/history";
import type { Mind } from "../../logic/mind";
import { isTally } from "../../logic/tallies";
import type { World } from "../../logic/world";
import type { Id } from "../../model/ids";
import type { Arc } from "../../model/project";
import type { RouteWish } from "../routes";
import { doersOf, reasonsOn, sentenceFor, type ToldReason } from "./reasons";
import { type RouteStep, stepsOn } from "./route-steps";

export interface Outlook {
  /** Their wants, the strongest first, and whether they take each to be met. */
  wants: { text: string; isMet: boolean }[];
  /** What they believe that is not so. All else they have right. */
  mistakes: string[];
  /** The secrets that they know. */
  secrets: string[];
  /** The next thing that they do on this route, and why. Unless it `isHeld`, they learn something first. */
  intention?: { text: string; reason?: ToldReason; isHeld: boolean };
}

function mistakesOf(world: World, truth: Mind, own: Mind): string[] {
  const differences = own.state
    .changesSince(truth.state, world.predicates)
    .filter(({ predicate }) => !isTally(predicate));
  // That Ann is in the hall says already that she is not in the yard.
  const isImplied = ({ predicate, args, value }: Literal): boolean =>
    value === false && predicate.single >= 0 && own.state.occupant(predicate, args) !== undefined;
  return differences
    .filter((literal) => !isImplied(literal))
    .map((literal) =>
      capitalise(describeLiteral(world, Number.isNaN(literal.value) ? { ...literal, value: "?" } : literal)),
    );
}

const isSo = ({ state }: Mind, { predicate, args, value }: Literal): boolean =>
  state.valueAt(predicate, args) === value;
const knows = (mind: Mind, who: number, secret: Literal): boolean => isSo(mind.of(who), secret);

/** What a character makes of the world once a beat is over. Nothing where the story does not get that far. */
export function outlookAfter(world: World, id: Id, arc: Arc, beat: Id, character: Id): Outlook | undefined {
  const steps = stepsOn(world, id, arc, { through: beat });
  const who = world.entityById.get(character);
  const row = arc.beats.findIndex((each) => each.id === beat);
  const later = new Set(arc.beats.slice(row + 1).map((each) => each.id));
  const first = steps.findIndex((step) => step.beat === beat);
  const next = steps.findIndex(
    (step, at) => at > first && step.beat !== beat && (first >= 0 || later.has(step.beat ?? "")),
  );
  const end = next < 0 ? steps.length : next;
  if (!who || (first < 0 && arc.beats[row].cards.length > 0)) return undefined;
  const mind = steps[end - 1]?.after ?? historyOf(world).mind;
  const own = mind.of(who.index);
  const step = steps.slice(end).find(({ event }) => !event.folded && doersOf(world, event).includes(who.index));
  const deed = step?.event;
  const news = step?.before.of(who.index).state.changesSince(own.state, world.predicates) ?? [];
  const [found] = deed?.card === undefined ? [] : reasonsOn(world, id, arc, [deed.card]);
  return {
    wants: (world.wants.get(who.index) ?? []).map(({ text, amount }) => ({
      text: capitalise(describeWant(world, text, who.label)),
      isMet: evaluate(amount, [who.index], own) === possibleResults(amount)[1],
    })),
    mistakes: mistakesOf(world, mind, own),
    secrets: world.secrets.flatMap((secret) =>
      knows(mind, who.index, secret.truth) ? world.source.secrets[secret.id].label : [],
    ),
    intention: deed && {
      text: sentenceFor(world, deed),
      isHeld: news.every(({ predicate }) => isTally(predicate) || predicate === world.builtIn.location),
      reason: found?.reasons.find((reason) => reason.who === character),
    },
  };
}

export interface SecretTrail {
  label: string;
  /** By character: whether they believe it at the start, and then after each of the chart's beats. */
  people: { who: Id; name: string; isPlayer: boolean; knows: boolean[] }[];
}

export interface KnowledgeChart {
  beats: { id: Id; number: number; text: string }[];
  secrets: SecretTrail[];
}

/** Follows each secret along a route. Once it is no longer so, whoever knew it still counts as knowing. */
export function whoKnowsWhat(world: World, id: Id, arc: Arc, wish?: RouteWish): KnowledgeChart {
  const steps = stepsOn(world, id, arc, wish).filter(({ beat }) => beat !== undefined);
  const groups: RouteStep[][] = [];
  for (const step of steps)
    if (groups.at(-1)?.[0].beat === step.beat) groups[groups.length - 1].push(step);
    else groups.push([step]);
  const minds = [steps.at(0)?.before ?? historyOf(world).mind, ...groups.map((group) => group[group.length - 1].after)];
  return {
    beats: groups.map((group) => {
      const { beat = "" } = group[0];
      const told = group.filter(({ event }) => !event.folded).map(({ event }) => sentenceFor(world, event));
      return { id: beat, number: arc.beats.findIndex((each) => each.id === beat) + 1, text: told.join(". ") };
    }),
    secrets: world.secrets.map(({ id: secret, truth }) => ({
      label: world.source.secrets[secret].label,
      people: world.entities
        .filter(({ character }) => character)
        .map(({ id: who, label, index }) => ({
          who,
          name: label,
          isPlayer: index === world.player,
          knows: minds.map((mind, at) =>
            knows(minds.slice(0, at + 1).findLast((each) => isSo(each, truth)) ?? mind, index, truth),
          ),
        })),
    })),
  };
}
