import { withVisits } from "../../engine/conversation/directions";
import { type Id, idFromLabel, lookup } from "../../engine/model/ids";
import { InputError } from "../../engine/model/problem";
import type { Card } from "../../engine/model/project";
import { arcOf, settingOf, stagedProject } from "../document/derived";
import type { Context } from "./fitting";

/** What a condition or an effect of the open arc may name. On a card, that includes its event's roles and amounts. */
export function arcContext(card?: Pick<Card, "event">): Context {
  const project = stagedProject();
  const setting = settingOf(project);
  const event = lookup(project.events, card?.event ?? "");
  const amounts = Object.fromEntries((event?.amounts ?? []).map(({ id, usual }) => [id, usual]));
  const { visits } = withVisits(setting, []);
  const isBeat = (name: Id): boolean =>
    name.includes(".") ||
    arcOf(project)[1].beats.some(({ id, label }) => id === name || (label && idFromLabel(label, id) === name));
  return {
    setting,
    names: event?.roles ?? [],
    amounts,
    visits(name) {
      if (!isBeat(name)) throw new InputError(`This arc has no branch called "${name}" whose visits could be counted.`);
      return visits(name);
    },
  };
}
