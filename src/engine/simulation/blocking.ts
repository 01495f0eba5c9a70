/** Works out where people walk, and where things come to rest. */
import type { State } from "../logic/state";
import type { StagedLook, World } from "../logic/world";
import { inherited } from "../model/kinds";
import type { Point } from "../model/project";
import { between, distance, headingTo, radians, turned } from "../space/geometry";
import { placeAt } from "../space/space";
import { type Body, ELBOW_ROOM, freeSpot } from "./bodies";
import { type Journey, placeOf } from "./task";

const TALKING_DISTANCE = 1.15;

export class Blocking {
  constructor(
    private readonly world: World,
    readonly bodies: Body[],
    readonly stagedLooks = new Map<number, StagedLook>(),
  ) {}

  private takenFrom(self: number): Point[] {
    return this.bodies.flatMap(({ position }, entity) =>
      position && entity !== self && this.world.entities[entity].object ? [position] : [],
    );
  }

  /** The members of a group, or else just the entity. */
  performers(entity: number, state: State): number[] {
    const { membership } = this.world.builtIn;
    const members = [...(membership ? state.rows(membership) : [])].filter(([, group]) => group === entity);
    return members.length > 0 ? members.map(([member]) => member).sort((a, b) => a - b) : [entity];
  }

  /** Where to look for something: at its holder if it is carried, and in their midst if it is a group. */
  positionOf(entity: number, state: State): Point | undefined {
    const { carrying } = this.world.builtIn;
    const holder = carrying && state.occupant(carrying, [0, entity])?.[0];
    const points = this.performers(holder ?? entity, state)
      .map((each) => this.bodies[each].position)
      .filter((point) => point !== undefined);
    return points.length > 0 ? points.reduce((mean, point, i) => between(mean, point, 1 / (i + 1))) : undefined;
  }

  /** The nearest free spot that an object has for standing at it, or for sitting on it, in the user's own area. */
  spotAt(who: number, target: number, isSeat: boolean): Body | undefined {
    const { world, bodies } = this;
    const [from, { position: origin, heading }] = [bodies[who].position, bodies[target]];
    if (!from || !origin) return undefined;
    const others = bodies.filter((_, entity) => entity !== who && world.entities[entity].character);
    return (inherited(world.source.kinds, world.entities[target].object?.kind, "spots") ?? [])
      .filter(({ seat }) => (seat !== undefined) === isSeat)
      .map((spot) => ({
        position: turned(spot.position, heading, origin),
        heading: heading + radians(spot.heading),
        seat: spot.seat,
      }))
      .filter(({ position }) => placeAt(world.space, position) === placeAt(world.space, from))
      .filter(({ position }) =>
        others.every((other) => !other.position || distance(other.position, position) > ELBOW_ROOM / 2),
      )
      .sort((a, b) => distance(a.position, from) - distance(b.position, from))
      .at(0);
  }

  /** A walk up to something, which never leaves the walker's area. */
  approach(who: number, target: Point): Point[] | undefined {
    const { space } = this.world;
    const from = this.bodies[who].position;
    if (!from || distance(from, target) <= TALKING_DISTANCE + 0.1) return undefined;
    const area = placeAt(space, from);
    const spot = freeSpot(space, area, target, TALKING_DISTANCE, headingTo(target, from), this.takenFrom(who));
    return distance(spot, target) < distance(from, target) ? [from, spot] : undefined;
  }

  /** A walk through each doorway on the way, to a free spot a few steps inside the last. */
  travel({ who, to, route }: Journey): Point[] {
    const { space } = this.world;
    const { centre } = space.places[to];
    const through = (route?.ways ?? []).flatMap((way) => {
      const { sides, thresholds } = space.doorways[way.doorway];
      return sides[0] === way.from ? thresholds : thresholds.toReversed();
    });
    const entry = through.at(-1) ?? centre;
    const inside = between(entry, centre, Math.min(1, 2 / Math.max(0.1, distance(entry, centre))));
    const spot = freeSpot(space, to, inside, 0.01, headingTo(entry, centre), this.takenFrom(who));
    const from = this.bodies[who].position;
    return route && from ? [from, ...through, spot] : [spot];
  }

  /** Brings bodies into line with the facts: the carried leave the floor, and the rest are in the area that they are at. */
  settle(entities: Iterable<number>, before: State, after: State): void {
    const { world, bodies } = this;
    const { carrying, membership } = world.builtIn;
    const groups = new Set([...(membership ? after.rows(membership) : [])].map(([, group]) => group));
    for (const entity of entities) {
      if (groups.has(entity)) continue;
      const { position, heading } = bodies[entity];
      const area = placeOf(world, after, entity);
      const wasHeldBy = carrying && before.occupant(carrying, [0, entity])?.[0];
      if (carrying && after.occupant(carrying, [0, entity])) bodies[entity] = { heading };
      else if (
        area !== undefined &&
        area < world.ways.length &&
        (!position || placeAt(world.space, position) !== area)
      ) {
        const dropper = wasHeldBy === undefined ? undefined : bodies[wasHeldBy];
        const near =
          dropper?.position && placeAt(world.space, dropper.position) === area ? dropper.position : undefined;
        const centre = near ?? world.space.places[area].centre;
        bodies[entity] = {
          position: freeSpot(world.space, area, centre, 0.9, (dropper?.heading ?? 0) + 1, this.takenFrom(entity)),
          heading,
        };
      }
    }
  }
}
