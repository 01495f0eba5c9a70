import { lookup } from "../../engine/model/ids";
import type { Card, Project } from "../../engine/model/project";
import { Counts } from "../../engine/story/counts";
import { arcOf, settingOf, stagedProject } from "../document/derived";
import type { Context } from "./fitting";

let last: { project: Project; id: string; counts: Counts } | undefined;

/** What a condition or an effect of the open arc may name. On a card, that includes its event's roles and amounts. */
export function arcContext(card?: Pick<Card, "event">): Context {
  const project = stagedProject();
  const setting = settingOf(project);
  const [id, arc] = arcOf(project);
  if (last?.project !== project || last.id !== id) last = { project, id, counts: new Counts(setting, id, arc) };
  const { roles = [], amounts = [] } = lookup(project.events, card?.event ?? "") ?? {};
  return {
    setting,
    names: roles,
    amounts: Object.fromEntries(amounts.map((amount) => [amount.id, amount.usual])),
    visits: last.counts.scope().visits,
  };
}
