/** Compiles groups' mixes of ambient events. An event that could touch the story is reported and left out. */
import { type Id, lookup, rows } from "../model/ids";
import type { Problem } from "../model/problem";
import { doerIn } from "../model/roles";
import { describeEffects, listOf } from "./describe";
import type { Mix, Operator, Setting, WorldSource } from "./world";

/** Undefined for an event that a group's members may do in the background. */
export function whyNotAmbient(setting: Setting, { event, roles, effects }: Operator): string | undefined {
  if (effects.length > 0) {
    const changes = describeEffects(
      setting,
      effects,
      roles.map(({ id }) => `the ${id}`),
    );
    return `“${event.label}” would change the story: afterwards ${listOf(changes)}. An ambient event must have no effects.`;
  }
  const doer = roles.at(doerIn(roles));
  const isForCharacter =
    doer &&
    (doer.kind === undefined ||
      doer.domain.character ||
      doer.domain.members.some((member) => setting.entities[member].character));
  return isForCharacter ? undefined : `“${event.label}” is not something that a character does.`;
}

export function compileMixes(context: Setting & { source: WorldSource }, operators: Map<Id, Operator>): Mix[] {
  const { entities, builtIn, source, problems } = context;
  return entities.flatMap(({ id: group, index, object }): Mix[] => {
    if (!object?.mix) return [];
    const report = (severity: Problem["severity"], place: string, message: string): never[] => {
      problems.push({ severity, place: `objects.${group}.${place}`, message });
      return [];
    };
    const events = rows(object.mix).flatMap(([id, weight]) => {
      if (!lookup(source.events, id)) return report("error", `mix.${id}`, `There is no event called "${id}".`);
      const operator = operators.get(id);
      const refusal = operator && whyNotAmbient(context, operator);
      if (refusal !== undefined) return report("error", `mix.${id}`, refusal);
      return operator && weight > 0 ? [{ operator, weight }] : [];
    });
    if (events.length === 0) return [];
    return builtIn.membership?.domains[1].has.has(index)
      ? [{ group: index, events }]
      : report("warning", "mix", "It has a mix of ambient events, but is not of a kind that has members.");
  });
}
