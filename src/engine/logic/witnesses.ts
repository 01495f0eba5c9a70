/** Who sees an event happen, and what people see just by being there. */
import { isUsuallyObvious } from "../model/facts";
import type { StoryEvent } from "../model/project";
import { doerIn } from "../model/roles";
import { cached } from "../structures/cached";
import { beliefAbout } from "./beliefs";
import { together } from "./definitions";
import { type Formula, type Predicate, type Term, TRUE } from "./formula";
import { ownInteraction } from "./player";
import { readCondition, scopeOf } from "./resolve";
import { domainOf } from "./vocabulary";
import type { Operator, Setting, World } from "./world";

export const WITNESS = "witness";

/** The author's own condition. The witness has the slot after the roles, and hides a role of that name. */
export function readWitnessing({ seenBy, roles }: StoryEvent, setting: Setting): Formula | undefined {
  if (seenBy === undefined) return undefined;
  const scope = scopeOf(setting, [...roles, { id: "" }]);
  return readCondition(seenBy, { ...scope, names: new Map([...scope.names, [WITNESS, ~roles.length]]) });
}

const atom = (predicate: Predicate, ...args: Term[]): Formula => ({ op: "atom", predicate, args });

/** A world need not name this fact itself. One without places is all one place. */
const togetherIn = cached((world: World): Predicate | undefined => {
  const { location, together: own } = world.builtIn;
  if (own ?? !location) return location && own;
  const { everything, predicates } = world;
  const fact = { sentence: "", builtIn: "together" } as const;
  const definition = together(location, world.space, world);
  const index = predicates.length * 1000;
  return { index, id: "", fact, domains: [everything, everything], single: -1, changes: true, definition };
});

function isWith(world: World, who: Term, other: Term): Formula {
  const predicate = togetherIn(world);
  return predicate ? atom(predicate, who, other) : TRUE;
}

const canSee = ({ builtIn: { sight } }: World, who: Term): Formula => (sight ? atom(sight, who) : TRUE);

/** Those who take part, those who are with whoever does the deed, and those who are where it takes anyone. */
function usualWitnesses(world: World, operator: Operator): Formula {
  const { roles, effects } = operator;
  const doer = ownInteraction(world, operator)?.slot ?? doerIn(roles);
  const { location } = world.builtIn;
  const witness = ~roles.length;
  const arrivals = effects.filter(({ predicate, value, each }) => predicate === location && value && each.length === 0);
  const parts: Formula[] = [
    ...roles.flatMap(({ shared }, slot): Formula[] => (shared ? [] : [{ op: "equal", left: witness, right: ~slot }])),
    roles.length > 0 ? isWith(world, witness, ~doer) : TRUE,
    ...arrivals.map(({ predicate, args }) => atom(predicate, witness, args[1])),
  ];
  return { op: "and", parts: [canSee(world, witness), { op: "or", parts }] };
}

/** When the character in the slot after an event's roles witnesses it. That is read before it happens. */
export const witnessingIn = cached((world: World) =>
  cached((operator: Operator): Formula => readWitnessing(operator.event, world) ?? usualWitnesses(world, operator)),
);

/** For each obvious fact, the reactions by which whoever is there sees that it holds, and that it does not. */
export function noticingIn(world: World): Operator[] {
  const { location } = world.builtIn;
  const characters = world.entities.flatMap(({ index, character }) => (character ? index : []));
  const viewer = { id: WITNESS, domain: domainOf("Character", characters, true) };
  const isObvious = ({ fact }: Predicate): boolean => fact.obvious ?? isUsuallyObvious(fact);
  return world.predicates
    .filter((predicate) => predicate.changes && !predicate.definition && isObvious(predicate))
    .flatMap((predicate) => {
      const { domains, range } = predicate;
      const args = domains.map((_, i) => ~(i + 1));
      const belief = { predicate: beliefAbout(predicate, world), args: [~0, ...args] };
      const isThere =
        args.length === 0 ? TRUE : predicate === location ? atom(location, ~0, args[1]) : isWith(world, ~0, args[0]);
      const roles = [viewer, ...domains.map((domain, i) => ({ id: `${i}`, domain }))];
      const reaction = (needs: Formula[], effect: Partial<Operator["effects"][0]>): Operator => ({
        id: `noticing ${predicate.id}`,
        notices: predicate,
        event: { label: "", roles, happens: "by-itself", overlappingRoles: true },
        roles,
        needs: [canSee(world, ~0), isThere, ...needs],
        effects: [{ ...belief, value: true, each: [], ...effect }],
        doubtful: [],
        restraints: [],
        cost: 0,
        ms: 0,
      });
      const truth = atom(predicate, ...args);
      const held: Formula = { op: "atom", ...belief };
      if (!range)
        return [
          reaction([truth, { op: "not", of: held }], {}),
          reaction([held, { op: "not", of: truth }], { value: false }),
        ];
      const amount = { op: "value", predicate, args } as const;
      const differs: Formula = { op: "compare", sign: "!=", left: { op: "value", ...belief }, right: amount };
      return reaction([differs], { change: { sign: "=", amount } });
    });
}
