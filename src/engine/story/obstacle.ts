/** Follows an unmet need back, through the events that would meet it and the doors on the way, to what stops them. */
import { eachCompared } from "../logic/arithmetic";
import { capitalise, describeEvent, describeFormula, describeLiteral, listOf, withVerb } from "../logic/describe";
import { could } from "../logic/evaluate";
import { atomKey, type Env, type Formula, type Literal, needsAll, valueOf, valuesOf, type Way } from "../logic/formula";
import type { Budget } from "../logic/grounding/budget";
import type { Occurrence } from "../logic/script";
import type { Facts } from "../logic/state";
import { holderOf } from "../logic/whereabouts";
import type { Operator, World } from "../logic/world";
import { type Attempt, canServe, NearestWay } from "./prospects";

/** What an event would have to do, where the sentence before has just said the need or its opposite. */
const MEET = "make that true";
const UNDO = "change that";
const MOST_EVENTS = 6;

/** Such as "there is no key in the world", for a role that nothing can fill. */
export function missingKind({ roles }: Operator): string | undefined {
  const label = roles.find(({ domain }) => domain.members.length === 0)?.domain.label.toLowerCase();
  return label && `there is no ${label} in the world`;
}

class Trail {
  readonly sentences: string[] = [];
  private readonly nearest: NearestWay;
  private readonly literals = new Set<string>();
  readonly doorways = new Set<number>();

  constructor(
    private readonly world: World,
    private readonly facts: Facts,
    budget: Budget,
  ) {
    this.nearest = new NearestWay(facts, budget);
  }

  private name = (entity: number): string => this.world.entities[entity]?.label;

  private tell(formula: Formula, env: Env, wanted = true): string {
    return describeFormula(this.world, formula, env.map(this.name), wanted);
  }

  private say(sentence: string): void {
    this.sentences.push(capitalise(`${sentence}.`));
  }

  start(needs: Formula[], event?: Occurrence): void {
    const env = event ? this.nearest.cast(event.operator, event.cast, needs)?.env : [];
    const unmet = env && needs.find((need) => !could(need, true, env, this.facts));
    if (env && unmet) this.follow(unmet, true, env, needs.length === 1 ? MEET : undefined);
  }

  /** The formula cannot be `wanted`. Without a `remedy`, it has not been spoken of by itself. */
  private follow(formula: Formula, wanted: boolean, env: Env, remedy?: string): void {
    const { builtIn } = this.world;
    const wish = (): string => remedy ?? `make it so that ${this.tell(formula, env, wanted)}`;
    if (formula.op === "atom") {
      const { predicate } = formula;
      const args = valuesOf(formula.args, env);
      if (!predicate.definition) return this.bringAbout({ predicate, args, value: wanted }, wish());
      if (wanted && predicate === builtIn.together) return this.bringTogether(args, wish());
      if (wanted && predicate === builtIn.route) return this.findWay(args[0], args[1]);
      if (!predicate.fact.builtIn) return this.follow(predicate.definition, wanted, args);
    }
    if (formula.op === "compare") {
      const ways: Literal[] = [];
      eachCompared(formula, wanted, {
        value: ({ predicate, args }, slope) =>
          predicate.changes && slope !== 0 && ways.push({ predicate, args: valuesOf(args, env), value: slope > 0 }),
        when: () => undefined,
      });
      if (ways.length > 0) return this.bringAbout(ways[0], wish());
    }
    if (formula.op === "route" && wanted) return this.findWay(valueOf(formula.who, env), valueOf(formula.to, env));
    if ("domain" in formula && "of" in formula && formula.domain.members.length === 0)
      return this.say(`there is no ${formula.domain.label.toLowerCase()} in the world`);
    const parts = this.nearest.partsOf(formula, wanted, env);

    const [part] = parts
      .map((each) => ({ ...each, distance: this.nearest.distanceOf(each.formula, each.wanted, each.env) }))
      .filter(({ distance }) => distance > 0)
      .sort((a, b) => (needsAll(formula, wanted) ? b.distance - a.distance : a.distance - b.distance));
    if (part) this.follow(part.formula, part.wanted, part.env, parts.length === 1 ? remedy : undefined);
    else this.say(`nothing can ${wish()}`);
  }

  private bringAbout(literal: Literal, remedy: string): void {
    const { operators, interactions } = this.world;
    if (this.literals.has(atomKey(literal))) return this.say("that is where this began");
    if (this.literals.add(atomKey(literal)).size > MOST_EVENTS) return this.say(`nothing can ${remedy}`);
    this.nearest.explained.add(literal.predicate);
    const attempt = this.nearest.attemptAt(literal, operators.values());
    if (attempt) return this.fallShort(attempt, remedy);
    const uncast = [...operators.values()].find((operator) => canServe(operator, literal) && missingKind(operator));
    if (uncast) return this.say(`“${uncast.event.label}” could ${remedy}, but ${missingKind(uncast)}`);
    const own = this.nearest.attemptAt(
      literal,
      [...interactions.values()].map(({ operator }) => operator),
    );
    this.say(`no event can ${remedy}`);
    if (own) this.say(`the player can, with “${own.operator.event.label}”, but the planner does not count on that`);
  }

  private fallShort({ operator, env, needs }: Attempt, remedy: string): void {
    const event = `“${capitalise(describeEvent(this.world, operator, env))}”`;
    const [unmet] = needs
      .filter((need) => !could(need, true, env, this.facts))
      .sort((a, b) => this.nearest.distanceOf(b, true, env) - this.nearest.distanceOf(a, true, env));
    if (!unmet) {
      const changing = needs.filter((need) => could(need, false, env, this.facts)).map((need) => this.tell(need, env));
      if (changing.length < 2) return this.say(`nothing can ${remedy}, not even ${event}`);
      return this.say(`${event} would ${remedy}, but needs these, which are never so at once: ${listOf(changing)}`);
    }
    // A walk needs no mention where it is the way that is the trouble.
    const isRoute = unmet.op === "atom" && unmet.predicate === this.world.builtIn.route;
    if (!operator.event.move || !isRoute)
      this.say(`${event} would ${remedy}, but needs this: ${this.tell(unmet, env)}`);
    this.follow(unmet, true, env, MEET);
  }

  /** Where something could be. A door is on both its sides, and an area is in itself. */
  private areasOf(entity: number): number[] {
    const { space, builtIn } = this.world;
    const { location } = builtIn;
    const sides = space.doorways.find(({ door }) => door === this.world.entities[entity].id)?.sides;
    if (sides || entity < space.places.length) return sides ?? [entity];
    return [...space.places.keys()].filter((area) => location && this.facts.may(location, [entity, area], true));
  }

  private bringTogether(pair: number[], remedy: string): void {
    const { world } = this;
    const { location, carrying } = world.builtIn;
    const [mover, other] = world.entities[pair[0]].character ? pair : pair.toReversed();
    const lost = [other, mover].find((entity) => this.areasOf(entity).length === 0);
    if (lost !== undefined) {
      const holder = holderOf(world, world.start, lost);
      const held = carrying && holder !== undefined && { predicate: carrying, args: [holder, lost], value: true };
      return this.say(
        held
          ? `${describeLiteral(world, held)}, so it lies in no area`
          : withVerb(world, this.name(lost), "is in no area"),
      );
    }
    const barriersTo = (area: number): number => this.barriersOn(mover, area)?.length ?? Infinity;
    const area = this.areasOf(other).reduce((best, each) => (barriersTo(each) < barriersTo(best) ? each : best));
    if (!location) return this.say(`nothing can ${remedy}`);
    if (other !== area)
      this.say(`${withVerb(world, this.name(other), "is")} ${this.isDoor(other) ? "beyond" : "in"} ${this.name(area)}`);
    const literal = { predicate: location, args: [mover, area], value: true };
    this.bringAbout(literal, `bring ${this.name(mover)} there`);
  }

  private isDoor(entity: number): boolean {
    return this.world.space.doorways.some(({ door }) => door === this.world.entities[entity].id);
  }

  /** The closed ways on the route that has fewest of them. Undefined if no passages lead there at all. */
  private barriersOn(who: number, to: number): Way[] | undefined {
    const reached = new Map(this.areasOf(who).map((area): [number, Way[]] => [area, []]));
    for (let areas = [...reached.keys()]; areas.length > 0 && !reached.has(to);) {
      const closed: Way[] = [];
      for (const area of areas) {
        for (const way of this.world.ways[area]) {
          if (reached.has(way.to)) continue;
          if (!could(way.passable, true, [who], this.facts)) closed.push(way);
          else {
            reached.set(way.to, reached.get(area) ?? []);
            areas.push(way.to);
          }
        }
      }
      areas = [];
      for (const way of closed) {
        if (reached.has(way.to)) continue;
        reached.set(way.to, [...(reached.get(way.from) ?? []), way]);
        areas.push(way.to);
      }
    }
    return reached.get(to);
  }

  private findWay(who: number, to: number): void {
    const from = this.areasOf(who).at(0);
    if (from === undefined) return this.say(withVerb(this.world, this.name(who), "is in no area"));
    const way = this.barriersOn(who, to)?.at(0);
    if (!way) return this.say(`no passage leads from ${this.name(from)} to ${this.name(to)}`);
    const id = this.world.space.doorways[way.doorway].door ?? "";
    const door = this.world.entityById.get(id)?.label ?? id;
    if (this.doorways.has(way.doorway)) return this.say(`the way there leads through ${door} too`);
    this.doorways.add(way.doorway);
    const why = this.tell(way.passable, [who], false);
    const barred = `the way from ${this.name(way.from)} to ${this.name(way.to)} is barred`;
    this.say(why.includes(door) ? `${barred}: ${why}` : `${barred} by ${door}: ${why}`);
    this.follow(way.passable, true, [who], UNDO);
  }
}

export interface Obstacle {
  sentences: string[];
  /** Those that are barred on the way. */
  doorways: number[];
}

export const NO_OBSTACLE: Obstacle = { sentences: [], doorways: [] };

/**
 * Why the `needs` of an event, or of a beat's condition, cannot be met while only `facts` may hold. Empty if each of
 * them could be met by itself.
 */
export function obstacleTo(world: World, facts: Facts, budget: Budget, needs: Formula[], event?: Occurrence): Obstacle {
  const trail = new Trail(world, facts, budget);
  trail.start(needs, event);
  return { sentences: trail.sentences, doorways: [...trail.doorways] };
}
