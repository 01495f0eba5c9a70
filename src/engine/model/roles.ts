import type { Role, StoryEvent } from "./project";

/** The slot of the role that does the deed. */
export const doerIn = (roles: Role[]): number =>
  Math.max(
    0,
    roles.findIndex(({ acts }) => acts),
  );

/** The slots of those who act in an event, even by accident. */
export function actingIn({ roles }: StoryEvent): number[] {
  const doer = doerIn(roles);
  return roles.flatMap(({ acts, agrees }, slot) => (slot === doer || acts || agrees ? slot : []));
}

/** The slots of those who must agree to an event. */
export const agreeingIn = (event: StoryEvent): number[] => (event.happens ? [] : actingIn(event));
