import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise, describeState } from "../../../engine/logic/describe";
import type { Literal } from "../../../engine/logic/formula";
import type { State } from "../../../engine/logic/state";
import type { World } from "../../../engine/logic/world";

/** What is different. That someone has left a place goes without saying where they have arrived in another. */
export function Changes({ world, before, after }: { world: World; before: State; after: State }): ReactNode {
  const changes = after
    .changesSince(before, world.predicates)
    .filter(({ predicate, args, value }) => value || !after.occupant(predicate, args));
  if (changes.length === 0) return <p className="muted">Nothing changes.</p>;
  return (
    <ul>
      {describeState(world, changes, after).map((change, i) => (
        <li key={i} className="note">
          <ArrowRight size={13} aria-hidden /> {capitalise(change)}
        </li>
      ))}
    </ul>
  );
}

export function factsIn({ predicates }: World, state: State): Literal[] {
  return predicates.flatMap((predicate) =>
    [...state.rows(predicate)].map((args) => ({ predicate, args, value: true })),
  );
}
