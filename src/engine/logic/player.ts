/** Who the player is, and what is theirs to do. */
import type { Id } from "../model/ids";
import { errorAt } from "../model/problem";
import { doerIn } from "../model/roles";
import type { Occurrence } from "./script";
import type { Interaction, Operator, Setting, World } from "./world";

export function findPlayer({ entities, problems }: Setting): number | undefined {
  const [player, ...others] = entities.filter(({ object }) => object?.player);
  const report = (id: Id, message: string): unknown => problems.push(errorAt(`objects.${id}.player`, message));
  for (const { id } of others) report(id, `There can be only one player, and "${player.id}" is that already.`);
  if (player && !player.character) report(player.id, "The player must be a character.");
  return player?.character ? player.index : undefined;
}

/** Undefined for an event or an affordance that is not for the player, or that cannot be. */
export function interactionOf(
  table: string,
  operator: Operator,
  others: Map<Id, Interaction>,
  { problems }: Setting,
): Interaction | undefined {
  const { id, roles, event } = operator;
  const slot = roles.findIndex((role) => role.id === event.byPlayer);
  if (event.byPlayer === undefined) return undefined;
  if (slot >= 0 && !others.has(id)) return { operator, slot };
  const message =
    slot < 0
      ? `It has no role called "${event.byPlayer}".`
      : `An affordance called "${id}" is for the player too. Give one of them another id.`;
  problems.push(errorAt(`${table}.${id}.byPlayer`, message));
  return undefined;
}

/** In play, the story waits for such an event, and does not make it happen. */
export const isPlayersDeed = ({ player }: World, { operator, cast }: Pick<Occurrence, "operator" | "cast">): boolean =>
  player !== undefined && cast[doerIn(operator.roles)] === player;

/** The interaction that an operator is, unless it is also an event that anyone can do. */
export function ownInteraction({ interactions, operators }: World, operator: Operator): Interaction | undefined {
  const interaction = interactions.get(operator.id);
  return interaction?.operator === operator && operators.get(operator.id) !== operator ? interaction : undefined;
}
