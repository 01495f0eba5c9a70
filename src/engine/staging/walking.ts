/** Walks that take the facts with them, from area to area. However long or coarse, one is a single entry on the calendar. */
import { holds } from "../logic/evaluate";
import type { World } from "../logic/world";
import type { Gait } from "../model/look";
import type { Point } from "../model/project";
import { alongPath, distance, headingTo, pathLength } from "../space/geometry";
import { type Path, Routes } from "../space/routes";
import { placeAt } from "../space/space";
import { legAt, OUTSIDE, shareOf } from "../world/body";
import type { Navigator } from "../world/floor";
import type { RunningWorld } from "../world/running-world";
import { put } from "./handling";
import { placeIn } from "./placing";

/** Metres a second, with nobody in a hurry. */
export const LEISURELY: Record<Gait, number> = { walk: 1.4, run: 4, sneak: 0.8 };

/** A giant step takes no time: it is for those who are taken to have been there already. */
export type Pace = Gait | "giant step";

const msFor = (metres: number, gait: Gait): number => Math.round((metres / LEISURELY[gait]) * 10) * 100;

const routers = new WeakMap<World, Routes>();

export class Walking {
  private readonly routes: Routes;

  /** The navigator knows only of the furniture that is worth going round. */
  constructor(
    private readonly running: RunningWorld,
    private readonly navigator?: Navigator,
  ) {
    const { world } = running;
    this.routes = routers.get(world) ?? new Routes(world.space);
    routers.set(world, this.routes);
  }

  /** Without `who`, no door is shut. */
  private pathFor(who: number | undefined, from: number, start: Point, to: number, end: Point): Path | undefined {
    if (from === to) return { points: [start, end], areas: [to] };
    const { world, membrane, levels, state } = this.running;
    return this.routes.find(from, start, to, end, {
      isOpen: (area) => membrane.isOpen(levels, area),
      mayPass: (doorway) =>
        who === undefined ||
        world.ways[world.space.doorways[doorway].sides[0]].every(
          (way) => way.doorway !== doorway || holds(way.passable, [who], state),
        ),
    });
  }

  /** It takes the same time whatever it goes round. */
  private setOut(
    who: number,
    { points, areas }: Path,
    gait: Gait,
    start: number,
    end: number,
    isOnlySeen = false,
  ): void {
    const path = [points[0]];
    const stretches: number[] = [];
    for (const [leg, area] of areas.entries()) {
      const corners = area < 0 ? [] : (this.navigator?.corners(area, points[leg], points[leg + 1]) ?? []);
      for (const point of [...corners, points[leg + 1]]) {
        path.push(point);
        stretches.push(area);
      }
    }
    this.running.bodies.change(who, { walk: { path, areas: isOnlySeen ? undefined : stretches, gait, start, end } });
  }

  stop(who: number): void {
    const { running } = this;
    const walk = running.bodies.walkOf(who);
    if (!walk?.areas) return;
    const { position, heading } = alongPath(walk.path, shareOf(walk, running.time));
    const area = walk.areas[legAt(walk, running.time).leg];
    put(running, who, area, area < 0 || running.membrane.isOpen(running.levels, area) ? position : undefined);
    running.bodies.change(who, { heading, seat: undefined });
  }

  /** Someone who has been put somewhere is seen to get there from a point, if anybody sees. */
  showFrom(who: number, from: Point, gait: Gait): void {
    const { running } = this;
    const { area, position } = running.bodies.all[who];
    if (!position || running.time === 0 || distance(from, position) < 0.01) return;
    const origin = placeAt(running.world.space, from) ?? OUTSIDE;
    if (!running.isSeen(area) && !running.isSeen(origin)) return;
    const path = this.pathFor(undefined, origin, from, area, position) ?? {
      points: [from, position],
      areas: [OUTSIDE],
    };
    const ms = Math.ceil((pathLength(path.points) / LEISURELY[gait]) * 1000);
    this.setOut(who, path, gait, running.time, running.time + ms, true);
  }

  /**
   * Returns the milliseconds that it takes, or undefined if there is no way. Without a position, it ends nowhere in
   * particular. With `toThreshold`, it ends just inside the last doorway.
   */
  to(who: number, area: number, position: Point | undefined, pace: Pace, toThreshold = false): number | undefined {
    const { running } = this;
    const { bodies, membrane, levels, time } = running;
    this.stop(who);
    const { area: from, position: known } = bodies.all[who];
    const start = bodies.positionOf(who);
    const end = position ?? bodies.positionOf(area);
    const point = from < 0 || area < 0 ? OUTSIDE : membrane.pointOf(levels, area);
    // Within one point there is nowhere to be on the way, so it is a giant step that takes as long as the walk would.
    const isWithinPoint =
      point >= 0 && !position && !membrane.isOpen(levels, point) && point === membrane.pointOf(levels, from);
    const isStep = pace === "giant step" || isWithinPoint;
    const path = isStep ? { points: [start, end], areas: [area] } : this.pathFor(who, from, start, area, end);
    if (!path) return undefined;
    const { points, areas } = path;
    const stopsShort = toThreshold && position !== undefined && points.length > 2 && areas[areas.length - 2] === area;
    if (stopsShort) {
      points.pop();
      areas.pop();
    }
    put(running, who, area, stopsShort ? points[points.length - 1] : position);
    const heading = headingTo(points[points.length - 2], points[points.length - 1]);
    bodies.change(who, { heading, seat: undefined, focus: undefined, gesture: undefined });
    if (pace === "giant step") {
      if (known && (running.isSeen(area) || running.isSeen(from))) this.showFrom(who, start, "walk");
      return 0;
    }
    const ms = msFor(pathLength(points), pace);
    if (ms > 0 && !isStep) this.setOut(who, path, pace, time, time + ms);
    return ms;
  }

  /** One that is closed is entered as a point. In any other, its placing rules say where to stop. */
  into(who: number, area: number, pace: Pace, toThreshold = false): number | undefined {
    const { running } = this;
    if (!running.membrane.isOpen(running.levels, area)) return this.to(who, area, undefined, pace);
    const spot = placeIn(running, who, area);
    return this.to(who, spot.area, spot.position, pace, toThreshold);
  }

  /** At a run, and through any door. The way up to the first area that is seen is a giant step. */
  hurry(who: number, area: number, position: Point): number {
    const { running } = this;
    const { bodies, membrane, levels, time } = running;
    this.stop(who);
    const { area: from } = bodies.all[who];
    const start = running.shownAt(who) ?? position;
    const { points, areas } = this.pathFor(who, from, start, area, position) ??
      this.pathFor(undefined, from, start, area, position) ?? { points: [start, position], areas: [from] };
    const isInView = (each: number): boolean => running.isSeen(each) && membrane.isOpen(levels, each);
    const first = isInView(from) ? 0 : areas.findIndex(isInView);
    const path = { points: points.slice(first), areas: areas.slice(first) };
    const ms = first < 0 ? 0 : msFor(pathLength(path.points), "run");
    put(running, who, area, position);
    bodies.change(who, { seat: undefined, focus: undefined, gesture: undefined });
    if (ms > 0) this.setOut(who, path, "run", time, time + ms);
    return ms;
  }

  /** The walk keeps its end and its time. It goes on from where the walker is, unless that has only now come to exist. */
  reroute(who: number, opened: Set<number>, sharpened: Set<number>): void {
    const { bodies, world, time } = this.running;
    const walk = bodies.walkOf(who);
    const ahead = walk?.areas?.slice(legAt(walk, time).leg) ?? [];
    if (!walk?.areas) return;
    const end = walk.path[walk.path.length - 1];
    const { area, position = end } = bodies.all[who];
    const isStale = (each: number): boolean =>
      opened.has(each) || (this.navigator !== undefined && sharpened.has(each));
    if (!ahead.some(isStale) && distance(end, position) < 0.1) return;
    const isUnseen = opened.has(ahead[0]);
    const start = isUnseen ? walk.path[0] : bodies.positionOf(who);
    const path = this.pathFor(
      who,
      isUnseen ? (placeAt(world.space, start) ?? OUTSIDE) : ahead[0],
      start,
      area,
      position,
    );
    if (path && pathLength(path.points) > 0) this.setOut(who, path, walk.gait, isUnseen ? walk.start : time, walk.end);
  }
}
