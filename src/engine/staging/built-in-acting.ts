/** Acts activities out with the world's own bodies. */
import type { Status } from "../behavior/tree";
import { leavesOf } from "../logic/derive";
import type { Point } from "../model/project";
import { isInside } from "../space/space";
import type { Acting } from "../world/acting";
import type { Activity, Planned } from "../world/activity";
import { atRest, type Body, type Walk } from "../world/body";
import type { Leaf } from "../world/breakdown";
import type { Navigator } from "../world/floor";
import { Queues } from "../world/queues";
import type { RunningWorld } from "../world/running-world";
import { startingBodies } from "../world/scene";
import { spotsIn } from "../world/spots";
import { Blocking } from "./blocking";
import { treeOfEvent } from "./event-trees";
import { drop } from "./handling";
import { claimOn, type Cue, goTo } from "./moves";
import { attend, peopleIn, rehearse, setTree } from "./rehearsal";
import { act, movedBy } from "./steps";
import { Walking } from "./walking";

/** Routines go round furniture only where it is seen in full detail, since a whole town's would be too much to map. */
function inFullDetail({ levels, commons: { navigator, topLevel } }: RunningWorld): Navigator | undefined {
  return (
    navigator && {
      isClear: (area, point) => levels[area] < topLevel || navigator.isClear(area, point),
      corners: (area, from, to) => (levels[area] < topLevel ? [] : navigator.corners(area, from, to)),
    }
  );
}

export class BuiltInActing implements Acting {
  nodes: ReadonlyMap<string, Status> = new Map();
  readonly queues = new Queues();
  private readonly blocking: Blocking;
  private readonly forRoutines: Blocking;
  private readonly walking: Walking;

  constructor(private readonly running: RunningWorld) {
    const { world, bodies, commons } = running;
    this.blocking = new Blocking(world, bodies, commons.navigator);
    this.forRoutines = new Blocking(world, bodies, inFullDetail(running));
    this.walking = new Walking(running, this.forRoutines.navigator);
  }

  private cue(activity: Activity, time: number, isGiant: boolean, blocking?: Blocking): Cue {
    const { running, queues } = this;
    const { showing, choice } = activity;
    return {
      running,
      activity,
      blocking: blocking ?? (choice ? this.forRoutines : this.blocking),
      queues,
      state: showing?.state ?? running.state,
      time,
      tempo: showing?.tempo ?? 1,
      walking: choice && this.walking,
      isGiant,
    };
  }

  act(activity: Activity, leaf: Leaf, time: number, isGiant: boolean): number | "failure" {
    return act(this.cue(activity, time, isGiant), leaf, () => this.running.executor.levelOf(activity));
  }

  halt(activity: Activity, leaf: Leaf, time: number, blocking?: Blocking): void {
    const cue = this.cue(activity, time, false, blocking);
    const { all } = cue.blocking.bodies;
    for (const who of movedBy(cue, leaf)) {
      if (!cue.walking) all[who] = atRest(all[who], time);
      else if (leaf.type === "go-to" || leaf.type === "sit") this.stopWalking(who);
      else if (leaf.type === "gesture") cue.blocking.bodies.change(who, { gesture: undefined });
    }
  }

  /** They act with copies of the bodies, at a level. */
  private understudies(level: number): Pick<Acting, "act" | "halt"> & { blocking: Blocking } {
    const { world, bodies, commons } = this.running;
    const blocking = new Blocking(world, bodies.copy(), commons.navigator);
    return {
      blocking,
      act: (activity, leaf, time) => act(this.cue(activity, time, false, blocking), leaf, () => level),
      halt: (activity, leaf, time) => this.halt(activity, leaf, time, blocking),
    };
  }

  open(activity: Planned, tempo?: number): void {
    const { running } = this;
    const tree = treeOfEvent(running.world, activity.plan);
    const level = running.executor.levelOf(activity);
    setTree(activity, tree, tempo ?? rehearse(running, activity, tree, this.understudies(level)));
    if (tempo === undefined) attend(running, activity);
    this.nodes = activity.showing?.nodes ?? this.nodes;
  }

  leaveLooks(activity: Planned): void {
    const { running } = this;
    const { routine } = activity.operator;
    if (!routine || !leavesOf(routine).some(({ type }) => type === "appear")) return;
    const understudies = this.understudies(0);
    rehearse(running, { ...activity, plan: { ...activity.plan, end: Infinity } }, routine, understudies);
    for (const [entity, { look }] of understudies.blocking.bodies.all.entries())
      if (look !== running.bodies.all[entity].look) running.bodies.change(entity, { look });
  }

  close(activity: Activity, isWhole: boolean): void {
    const { running } = this;
    const { bodies } = running;
    const { actor, choice, claims, breakdown } = activity;
    if (!choice) {
      for (const who of peopleIn(running, activity)) {
        this.stopWalking(who);
        bodies.change(who, { focus: undefined, prop: undefined });
        this.queues.leave(who);
      }
    } else if (isWhole) {
      if (breakdown.placings.some(({ leaf }) => leaf.type === "hold")) bodies.change(actor, { prop: undefined });
    } else {
      if (!activity.outermost.pause) this.stopWalking(actor);
      if (!activity.outermost.pause) bodies.change(actor, { prop: undefined, gesture: undefined, speech: undefined });
      // Whoever is called away puts down what it had them carry.
      const atFirst = startingBodies(running.world, running.world.start);
      for (const item of claims.filter((_, i) => i % 2 === 0))
        if (bodies.all[item].holder !== undefined && bodies.all[item].holder !== atFirst[item].holder)
          drop(running, item);
    }
  }

  approach(activity: Activity, isGiant: boolean): number | undefined {
    const { running, walking } = this;
    const { world, bodies, time } = running;
    const { actor, cast, breakdown } = activity;
    const [owner] = cast;
    if (owner === actor || isInside(world.space, bodies.areaOf(actor), bodies.areaOf(owner))) return 0;
    if (world.entities[owner].area)
      return walking.into(actor, owner, isGiant ? "giant step" : "walk", running.levelAt(owner) >= breakdown.opensAt);
    const claimed = claimOn(activity, owner);
    const isSeat = claimed >= 0 && spotsIn(world)[owner].at(claimed)?.seat !== undefined;
    const ms = goTo(this.cue(activity, time, isGiant), actor, owner, isSeat);
    return ms === "failure" ? undefined : ms;
  }

  returnTo(who: number, { area, position }: Body): number | undefined {
    const { world, bodies } = this.running;
    if (position ?? area < 0) return this.walking.to(who, area, position, "walk");
    return isInside(world.space, bodies.all[who].area, area) ? 0 : this.walking.into(who, area, "walk");
  }

  fetch(who: number, area: number): number {
    const { world } = this.running;
    const built = startingBodies(world, world.start)[who];
    const position = built.area === area && built.position ? built.position : this.forRoutines.endOf({ who, to: area });
    return this.walking.hurry(who, area, position);
  }

  stopWalking(who: number): void {
    this.walking.stop(who);
  }

  reroute(who: number, opened: Set<number>, sharpened: Set<number>): void {
    this.walking.reroute(who, opened, sharpened);
  }

  hurryFrom(who: number, from: Point): void {
    // A game has bodies of its own for what the story does.
    if (!this.running.executor.performer) this.walking.showFrom(who, from, "run");
  }

  steered(who: number, walk: Walk): Walk {
    const [from, to, ...beyond] = walk.path;
    const seen = this.running.bodies.all[who].position ?? from;
    return { ...walk, path: [...this.blocking.walk(who, seen, to), ...beyond] };
  }
}
