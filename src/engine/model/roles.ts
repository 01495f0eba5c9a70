import type { Role, StoryEvent } from "./project";

/** The slot of the role that does the deed. */
export const doerIn = (roles: Role[]): number =>
  Math.max(
    0,
    roles.findIndex(({ acts }) => acts),
  );

/** The slots of those who act in an event, even by accident. */
export function actingIn({ roles }: { roles: Role[] }): number[] {
  const doer = doerIn(roles);
  return roles.flatMap(({ acts, agrees }, slot) => (slot === doer || acts || agrees ? slot : []));
}

/** The slots of those who must agree to an operator. Its roles are not always its event's: in a player's deed, the player's is the one that acts. */
export const agreeingIn = (operator: { event: StoryEvent; roles: Role[] }): number[] =>
  operator.event.happens ? [] : actingIn(operator);
