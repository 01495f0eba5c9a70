/** What a PDDL export leaves out, or says in another way. */
import type { Script } from "../../engine/logic/script";
import type { World } from "../../engine/logic/world";
import type { Focus } from "./focus";
import { reactionsToWrite } from "./write-reactions";

export function notesOn(world: World, script: Script, { mostCost, inCast }: Focus): string[] {
  const hasReluctance = [...world.operators.values()].some(({ restraints }) =>
    restraints.some(({ cost }) => cost !== undefined),
  );
  const hasBeliefs = world.beliefs.size + world.secrets.length > 0;
  const reactions = reactionsToWrite(world);
  return [
    "The scene, staging, sentences and durations have no place in PDDL.",
    world.wants.size > 0 ? "Wants are left out, so a plan may have someone do what they have no reason for." : "",
    hasBeliefs
      ? "Beliefs, secrets, mistakes and witnesses are left out, and so are the effects that change a belief."
      : "",
    reactions.length > 0 ? "Each reaction is an action, which a plan must take before any other." : "",
    reactions.some(({ operator }) => operator.roles.length > 0)
      ? "Where a reaction could happen in several casts at once, a plan may take them in any order."
      : "",
    world.timedFacts.size > 0 ? "Facts that last for a while never run out, and what follows that is left out." : "",
    inCast ? "Look-alike extras that this story does not need are left out of the problem's (in-cast) facts." : "",
    mostCost < Infinity
      ? `Rules that add a cost of more than ${mostCost} are written as bans, as this story needs no last resort.`
      : "",
    hasReluctance ? `${mostCost < Infinity ? "Other rules" : "Rules"} that only add a cost are left out.` : "",
    script.beats.some(({ events }) => events.length > 1)
      ? "The events of a beat are one action, with no check that their order does not matter."
      : "",
  ].filter(Boolean);
}
