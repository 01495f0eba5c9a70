/**
 * Gives an imported world a scene, so that it can be played at once. It adds no facts and no events: places become
 * areas, and whatever is at a place stands in it, which says what its location fact said.
 */
import { parseCondition } from "../../engine/logic/parse";
import { freeId, type Id, rows } from "../../engine/model/ids";
import { ancestry } from "../../engine/model/kinds";
import type { Look } from "../../engine/model/look";
import type { Point, Project } from "../../engine/model/project";

const SPACING = 1.9;
const MOST_AREAS = 400;
const FLOORS = ["#d9cfb8", "#b9cfb0", "#b8c8d9", "#d9bfb8", "#c9bdd6", "#d6d3a8"];

const LOCATION_NAMES = /^(at|is[-_]at|located|location|loc|in|at[-_].*)$/;
const CHARACTER_NAMES = /person|people|character|actor|agent|creature|human|passenger|animal|robot|player/;
const LOOKS: [RegExp, Look][] = [
  [/truck|^car$|vehicle|plane|aircraft|rover|bike|ship/, { shape: "van", icon: "truck" }],
  [/gun|weapon|sword/, { shape: "gun", icon: "sword" }],
  [/door|gate/, { icon: "door-closed" }],
  [/button|switch|computer/, { shape: "button", icon: "circle-dot" }],
  [/money|valuable|treasure|gold/, { shape: "sack", icon: "gem" }],
];

/** A slot called "A" says nothing, so a role with so short a name is shown by its kind. */
function labelRoles({ kinds, events }: Project): void {
  for (const { roles } of Object.values(events)) {
    for (const role of roles) {
      const isOnlyOne = roles.every((other) => other === role || other.kind !== role.kind);
      if (/^.\d?$/.test(role.id) && role.kind && role.kind !== "object")
        role.label = kinds[role.kind].label + (isOnlyOne ? "" : ` ${role.id}`);
    }
  }
}

interface Hints {
  /** Whether the things of a kind may become areas. */
  isPlace?: (kind: Id | undefined) => boolean;
  /** The files said who the characters are. */
  knowsCharacters?: boolean;
}

function dressKinds({ kinds, events }: Project, { knowsCharacters }: Hints): void {
  const acting = new Set(
    Object.values(events).flatMap(({ roles }) => roles.filter(({ acts }) => acts).map(({ kind }) => kind)),
  );
  for (const [id, kind] of rows(kinds)) {
    const look = LOOKS.find(([names]) => names.test(id))?.[1];
    if (look) kind.look = look;
    if (knowsCharacters) continue;
    if (id !== "object" && (acting.has(id) || CHARACTER_NAMES.test(id) || look?.shape === "van")) kind.character = true;
  }
}

/** Finds the fact that says where things are, the places that it names, and the first place of each thing. */
function findLocations(
  project: Project,
  { isPlace = () => true }: Hints,
): { fact: Id; places: Id[]; homes: Map<Id, { place: Id; text: string }> } | undefined {
  const candidates = rows(project.facts).filter(
    ([id, { roles, means, counter }]) =>
      LOCATION_NAMES.test(id) && roles?.length === 2 && !means && !counter && isPlace(roles[1].kind),
  );
  const [fact, { roles = [] } = {}] = candidates.at(0) ?? [];
  if (fact === undefined) return undefined;
  const homes = new Map<Id, { place: Id; text: string }>();
  const places = new Set<Id>();
  for (const [id, object] of rows(project.objects)) {
    if (roles[1].kind !== "object" && ancestry(project.kinds, object.kind).includes(roles[1].kind ?? ""))
      places.add(id);
    for (const text of object.facts ?? []) {
      const atom = parseCondition(text);
      if (atom.op !== "atom" || atom.fact !== fact) continue;
      places.add(atom.args[0]);
      if (!homes.has(id)) homes.set(id, { place: atom.args[0], text });
    }
  }
  for (const place of places) homes.delete(place);
  return homes.size > 0 && places.size <= MOST_AREAS ? { fact, places: [...places].sort(), homes } : undefined;
}

const square = ([x, z]: Point, side: number): Point[] => [
  [x, z],
  [x + side, z],
  [x + side, z + side],
  [x, z + side],
];

const tenths = (value: number): number => Math.round(value * 10) / 10;

/** Stands objects in rows from a corner, characters first. */
function arrange({ objects, kinds }: Project, ids: Id[], [x, z]: Point, columns: number): void {
  const isCharacter = (id: Id): number =>
    Number(ancestry(kinds, objects[id].kind).some((kind) => kinds[kind].character));
  for (const [i, id] of ids.toSorted((a, b) => isCharacter(b) - isCharacter(a)).entries()) {
    objects[id].position = [
      tenths(x + ((i % columns) + 1) * SPACING),
      tenths(z + (Math.floor(i / columns) + 1) * SPACING),
    ];
  }
}

export function layOut(project: Project, hints: Hints = {}): void {
  const { objects, areas, passages, facts } = project;
  dressKinds(project, hints);
  labelRoles(project);
  const found = findLocations(project, hints);
  const crowds = new Map<Id | undefined, Id[]>(found?.places.map((place) => [place, []]));
  for (const [id] of rows(objects)) {
    const place = found?.homes.get(id)?.place;
    if (!crowds.has(id))
      crowds
        .set(place, crowds.get(place) ?? [])
        .get(place)
        ?.push(id);
  }
  const largest = [...crowds].reduce(
    (most, [place, ids]) => (found && place === undefined ? most : Math.max(most, ids.length)),
    9,
  );
  const columns = Math.ceil(Math.sqrt(largest));
  const side = Math.ceil((columns + 1) * SPACING);
  if (!found) {
    areas[freeId("stage", (id) => Object.hasOwn(objects, id))] = { label: "the stage", outline: square([0, 0], side) };
    return arrange(project, crowds.get(undefined) ?? [], [0, 0], columns);
  }

  facts[found.fact].builtIn = "location";
  for (const [id, { text }] of found.homes) objects[id].facts = objects[id].facts?.filter((each) => each !== text);
  const across = Math.ceil(Math.sqrt(found.places.length));
  for (const [i, id] of found.places.entries()) {
    const x = (i % across) * side;
    const z = Math.floor(i / across) * side;
    const { label, kind, facts: own } = objects[id];
    areas[id] = {
      label,
      kind,
      outline: square([x, z], side),
      color: FLOORS[i % FLOORS.length],
      ...(own && { facts: own }),
    };
    delete objects[id];
    arrange(project, crowds.get(id) ?? [], [x, z], columns);
    if (x > 0) passages[`west-${i}`] = { between: [id, found.places[i - 1]], position: [x, z + side / 2] };
    if (z > 0) passages[`north-${i}`] = { between: [id, found.places[i - across]], position: [x + side / 2, z] };
  }
  // Whatever is nowhere waits behind the areas, where standing says nothing about it.
  const waiting = crowds.get(undefined) ?? [];
  const perRow = Math.floor((across * side) / SPACING) - 1;
  arrange(project, waiting, [0, -(Math.ceil(waiting.length / perRow) + 1) * SPACING], perRow);
}
