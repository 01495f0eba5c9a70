/** Checks what a host asks of a game, so that what makes no sense is refused with its cause before anything has changed. */
import { withinBounds } from "../logic/bounds";
import { describeFormula, oneOfKind } from "../logic/describe";
import { holds, outcomeOf } from "../logic/evaluate";
import { conjuncts, type Domain, type Literal } from "../logic/formula";
import { readEffects, scopeOf } from "../logic/resolve";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import { InputError } from "../model/problem";
import type { Order } from "../play/inputs";
import type { Playthrough } from "../play/playthrough";

export function entityCalled({ entityById }: World, id: string, place: string): number {
  const entity = entityById.get(id);
  if (!entity) throw new InputError(`There is nothing called "${id}".`, place);
  return entity.index;
}

function refuseMisfit({ entities }: World, entity: number, domain: Domain, place: string): void {
  if (!domain.has.has(entity)) throw new InputError(`"${entities[entity].id}" is not ${oneOfKind(domain)}.`, place);
}

/** What some effects would set. */
export function changesFrom(world: World, state: State, text: string): Literal[] {
  const { location, carrying } = world.builtIn;
  const effects = readEffects(text, scopeOf(world, []));
  const unmet = conjuncts(withinBounds(effects)).find((need) => !holds(need, [], state));
  if (unmet)
    throw new InputError(
      `That would take a value out of its range. It needs this: ${describeFormula(world, unmet, [])}.`,
      "effects",
    );
  const changes = outcomeOf(effects, [], state);
  for (const { predicate, args, value } of changes) {
    if (value === false) continue;
    for (const [slot, entity] of args.entries()) refuseMisfit(world, entity, predicate.domains[slot], "effects");
    if (predicate === location && (world.entities[args[0]].area || args[0] === args[1]))
      throw new InputError(`"${world.entities[args[0]].id}" cannot be put there.`, "effects");
    if (predicate === carrying && args[0] === args[1]) throw new InputError("Nothing can carry itself.", "effects");
  }
  return changes;
}

export function checkOrder(game: Playthrough, order: Order): void {
  const { world, flows } = game.playbook;
  if ("arc" in order && !flows.has(order.arc))
    throw new InputError(`No arc called "${order.arc}" is played.`, "order.arc");
  if (order.type !== "choose" && !game.player) throw new InputError("No character is the player.", "order");
  if (order.type === "choose" && !game.wayFor(order)) throw new InputError("That choice is not on offer.", "order");
  if (order.type === "act" && !game.player?.deedOf(order) && !game.player?.isBusy)
    throw new InputError(`"${order.arc}" is not waiting for a deed of the player's.`, "order.arc");
  if (order.type !== "interact") return;
  const { operator, slot } = world.interactions.get(order.interaction) ?? {};
  if (!operator) throw new InputError(`There is no interaction called "${order.interaction}".`, "order.interaction");
  for (const [id, name] of Object.entries(order.cast)) {
    const entity = entityCalled(world, name, `order.cast.${id}`);
    const role = operator.roles.find((each) => each.id === id);
    if (!role) throw new InputError(`"${operator.id}" has no role called "${id}".`, `order.cast.${id}`);
    if (role === operator.roles[slot ?? -1] && entity !== world.player)
      throw new InputError("That role is the player's.", `order.cast.${id}`);
    refuseMisfit(world, entity, role.domain, `order.cast.${id}`);
  }
  const open = operator.roles.find(({ id }, each) => each !== slot && !Object.hasOwn(order.cast, id));
  if (open) throw new InputError("This field is missing.", `order.cast.${open.id}`);
  if (!game.player?.deedOf(order)) throw new InputError("Nobody and nothing can have two of its roles.", "order.cast");
}
