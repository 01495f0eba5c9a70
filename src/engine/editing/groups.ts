/** Groups, their members, and ready-made events for their mixes. */
import { compileWorld } from "../logic/compile";
import { whyNotAmbient } from "../logic/mixes";
import { startingState } from "../logic/start";
import type { Setting } from "../logic/world";
import { type Id, lookup, rows } from "../model/ids";
import { inherited } from "../model/kinds";
import type { Behavior, Project, StoryEvent } from "../model/project";
import { addRow, type Made, withRow } from "../model/tables";
import { sequenceOf } from "../model/trees";
import { placeAt } from "../space/space";
import { addObject, builtInKind, plainestCharacter } from "./kinds";
import { factsToStartWith, setStartingFacts } from "./starting-facts";

/** Each group's members at the start. */
export function groupsIn(setting: Setting): Map<Id, Id[]> {
  const {
    entities,
    builtIn: { membership },
  } = setting;
  const kind = membership?.fact.roles?.at(1)?.kind;
  const groups = new Map<Id, Id[]>();
  for (const { id, index, object } of entities)
    if (object && (object.mix ?? (kind !== undefined && membership?.domains[1].has.has(index)))) groups.set(id, []);
  for (const [member, group] of membership ? startingState(setting, [], membership.id).rows(membership) : []) {
    const { id, object } = entities[group];
    if (object && !groups.get(id)?.push(entities[member].id)) groups.set(id, [entities[member].id]);
  }
  return groups;
}

/** A world's first group brings a kind for groups, and a fact for belonging to one. */
export function addGroup(start: Project): Made {
  const known = builtInKind(start, "membership", 1);
  const kind =
    known === undefined
      ? addRow(start, "kinds", "group", { label: "Group", look: { icon: "users" } })
      : { project: start, id: known };
  const hasFact = Object.values(start.facts).some(({ builtIn }) => builtIn === "membership");
  const fact = hasFact
    ? kind
    : addRow(kind.project, "facts", "member of", {
        sentence: "{who} is one of {group}",
        opposite: "{who} is not one of {group}",
        roles: [{ id: "who" }, { id: "group", kind: kind.id }],
        builtIn: "membership",
      });
  const { project, id, refs } = addObject(fact.project, kind.id, undefined);
  return { project: withRow(project, "objects", id, { ...project.objects[id], mix: {} }), refs };
}

/** A group that is nowhere yet goes where its first member stands, so that events can happen beside it. */
export function setMembers(project: Project, setting: Setting, group: Id, members: Id[], value: boolean): Project {
  const {
    entityById,
    space,
    builtIn: { membership, location },
  } = setting;
  const index = entityById.get(group)?.index;
  if (!membership || index === undefined) return project;
  const start = startingState(setting, []);
  const entities = members.flatMap((id) => entityById.get(id) ?? []);
  const literals = entities.map((member) => ({ predicate: membership, args: [member.index, index], value }));
  const position = entities.find(({ object }) => object?.position)?.object?.position;
  const area = position && placeAt(space, position);
  const isNowhere = location && ![...start.rows(location)].some(([thing]) => thing === index);
  if (
    value &&
    isNowhere &&
    area !== undefined &&
    location.domains[0].has.has(index) &&
    location.domains[1].has.has(area)
  )
    literals.push({ predicate: location, args: [index, area], value });
  return setStartingFacts(
    project,
    literals.flatMap((literal) => factsToStartWith(setting, start, literal)),
  );
}

/** Without a weight, the event leaves the mix. */
export function setWeight(project: Project, group: Id, event: Id, weight: number | undefined): Project {
  const row = project.objects[group];
  const others = Object.entries(row.mix ?? {}).filter(([id]) => id !== event);
  return withRow(project, "objects", group, {
    ...row,
    mix: Object.fromEntries(weight === undefined ? others : [...others, [event, weight]]),
  });
}

/** An event that no character does any longer leaves every mix. */
export function withoutUnfitInMixes(project: Project, event: Id): Project {
  const groups = rows(project.objects).filter(([, { mix }]) => mix && lookup(mix, event) !== undefined);
  if (groups.length === 0) return project;
  const world = compileWorld(project);
  const operator = world.operators.get(event);
  if (!operator || whyNotAmbient(world, operator) === undefined) return project;
  return groups.reduce((rest, [group]) => setWeight(rest, group, event, undefined), project);
}

export function ambientEvent(project: Project, label: string, more: Partial<StoryEvent> = {}): StoryEvent {
  return {
    label,
    category: "Ambient",
    ...more,
    roles: [{ id: "actor", kind: plainestCharacter(project) }, ...(more.roles ?? [])],
  };
}

/** Events that suit most worlds, and one for each kind that has spots, leaving out those that the world has by that name. */
export function ambientIdeas(project: Project): StoryEvent[] {
  const gesture = (who: Id, name: "talk" | "reach" | "look-around", seconds: number): Behavior => ({
    type: "gesture",
    who,
    gesture: name,
    seconds,
  });
  const chat = sequenceOf([
    { type: "go-to", who: "actor", to: "other" },
    { type: "face", who: "other", to: "actor" },
    { type: "loop", until: 2, child: sequenceOf([gesture("actor", "talk", 2), gesture("other", "talk", 2)]) },
  ]);
  const uses = rows(project.kinds).flatMap(([kind, { label, spots, character }]) => {
    if (!spots?.length || (character ?? inherited(project.kinds, kind, "character"))) return [];
    const isSeat = spots[0].seat !== undefined;
    const noun = label.toLowerCase();
    const steps: Behavior[] = isSeat
      ? [
          { type: "sit", who: "actor", to: "thing" },
          { type: "wait", seconds: 8 },
        ]
      : [{ type: "go-to", who: "actor", to: "thing" }, gesture("actor", "reach", 3)];
    return ambientEvent(project, `${isSeat ? "Sit on" : "Use"} the ${noun}`, {
      icon: lookup(project.kinds, kind)?.look?.icon,
      sentence: `{actor} ${isSeat ? "sits on" : "uses"} {thing}`,
      roles: [{ id: "thing", kind }],
      tree: sequenceOf(steps),
    });
  });
  const taken = new Set(Object.values(project.events).map(({ label }) => label));
  return [
    ambientEvent(project, "Pass the time of day", {
      icon: "messages-square",
      sentence: "{actor} passes the time of day with {other}",
      roles: [{ id: "other", kind: plainestCharacter(project) }],
      tree: chat,
    }),
    ambientEvent(project, "Look about", {
      icon: "eye",
      sentence: "{actor} looks about",
      tree: gesture("actor", "look-around", 3),
    }),
    ...uses,
  ].filter(({ label }) => !taken.has(label));
}
