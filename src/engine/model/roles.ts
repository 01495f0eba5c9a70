import type { Role, StoryEvent } from "./project";

/** The slot of the role that does the deed. */
export const doerIn = (roles: Role[]): number =>
  Math.max(
    0,
    roles.findIndex(({ acts }) => acts),
  );

/** The slots of those who must agree to an event. */
export function agreeingIn({ roles, happens }: StoryEvent): number[] {
  const doer = doerIn(roles);
  return happens ? [] : roles.flatMap(({ acts, agrees }, slot) => (slot === doer || acts || agrees ? slot : []));
}
