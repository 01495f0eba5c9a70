/** Who the player is, and what is theirs to do. */
import type { Id } from "../model/ids";
import type { Affordance } from "../model/project";
import { doerIn } from "./operators";
import type { Occurrence } from "./script";
import type { Interaction, Operator, Setting, World } from "./world";

export function findPlayer({ entities, problems }: Setting): number | undefined {
  const [player, ...others] = entities.filter(({ object }) => object?.player);
  const report = (id: Id, message: string): unknown =>
    problems.push({ severity: "error", place: `objects.${id}.player`, message });
  for (const { id } of others) report(id, `There can be only one player, and "${player.id}" is that already.`);
  if (player && !player.character) report(player.id, "The player must be a character.");
  return player?.character ? player.index : undefined;
}

export function interactionOf(
  operator: Operator,
  { byPlayer }: Affordance,
  { problems }: Setting,
): Interaction | undefined {
  const slot = operator.roles.findIndex(({ id }) => id === byPlayer);
  if (slot >= 0) return { operator, slot };
  const message = `It has no role called "${byPlayer}".`;
  problems.push({ severity: "error", place: `affordances.${operator.id}.byPlayer`, message });
  return undefined;
}

/** In play, the story waits for such an event, and does not make it happen. */
export const isPlayersDeed = ({ player }: World, { operator, cast }: Pick<Occurrence, "operator" | "cast">): boolean =>
  player !== undefined && cast[doerIn(operator.roles)] === player;
