/** Faults in the facts that last for a while, that compiling them does not meet. */
import type { World } from "../logic/world";
import type { Problem } from "../model/problem";

export function checkTimedFacts({ predicates, timedFacts }: World): Problem[] {
  return predicates.flatMap((predicate): Problem[] => {
    const { lasts, afterwards = [] } = predicate.fact;
    const warning = (message: string): Problem[] => [
      { severity: "warning", place: `facts.${predicate.id}.afterwards`, message },
    ];
    if (lasts === undefined && afterwards.length > 0)
      return warning("What follows its running out never happens, since it is not said how long it lasts.");
    const renews = timedFacts
      .get(predicate)
      ?.some(
        ({ predicate: set, args, value, when }) =>
          set === predicate && value && !when && args.every((term, slot) => term === ~slot),
      );
    return renews ? warning("It is made so again as it runs out, so it never ends.") : [];
  });
}
