/** Sorts a world's reactions by what they can change. */
import { cached } from "../structures/cached";
import { beliefsIn } from "./beliefs";
import { dependingOn, type Effect, type Formula, type Term } from "./formula";
import { noticingIn } from "./witnesses";
import type { Operator, World } from "./world";

/** A reaction that changes one character's beliefs, and asks about nobody else's. */
export interface Noticing {
  reaction: Operator;
  who: Term;
  /** Its place among all the reactions. Of those that can happen, the first does. */
  place: number;
}

export interface Reactions {
  general: Operator[];
  noticing: Noticing[];
  /** A general one deals in beliefs, so what is so cannot be settled before what is believed. */
  areTangled: boolean;
}

/** What decides whether an effect applies, and by how much. */
export const decidersOf = ({ when, change }: Effect): Formula[] => [
  ...(when ? [when] : []),
  ...(change ? [dependingOn(change.amount)] : []),
];

export const conditionsOf = ({ needs, effects }: Operator): Formula[] => [...needs, ...effects.flatMap(decidersOf)];

function noticerIn(reaction: Operator): Term | undefined {
  const { effects, roles } = reaction;
  const who = effects.at(0)?.args.at(0);
  const isOwn =
    effects.every(({ predicate, args }) => predicate.believed && args[0] === who) &&
    beliefsIn(conditionsOf(reaction)).every(({ believer }) => believer === who);
  return isOwn && who !== undefined && ~who < roles.length ? who : undefined;
}

export const reactionsIn = cached((world: World): Reactions => {
  const general = world.reactions.filter((reaction) => noticerIn(reaction) === undefined);
  const noticing = [...world.reactions, ...noticingIn(world)].flatMap((reaction, place) => {
    const who = noticerIn(reaction);
    return who === undefined ? [] : { reaction, who, place };
  });
  const areTangled = general.some(
    (reaction) =>
      reaction.effects.some(({ predicate }) => predicate.believed) || beliefsIn(conditionsOf(reaction)).length > 0,
  );
  return { general, noticing, areTangled };
});

export const endlessReaction = ({ event }: Operator): string =>
  `“${event.label}” happens by itself again and again. Its effects must put an end to what it needs.`;
