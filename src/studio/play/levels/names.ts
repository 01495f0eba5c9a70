import { capitalise } from "../../../engine/logic/describe";
import type { Setting } from "../../../engine/logic/world";
import { addressOf, withAddress } from "../../forms/area-list";

export const nameOf = ({ entities }: Setting, entity: number): string =>
  capitalise(entities.at(entity)?.label.replace(/^the /i, "") ?? "");

export const areaNameOf = (setting: Setting, area: number): string =>
  withAddress(nameOf(setting, area), addressOf(setting.space, area));

/** "6 → 8" for "waypoint 6" and "waypoint 8": the words that both begin with say nothing. */
export function wayText(setting: Setting, [from, to]: [number | undefined, number]): string {
  const [a, b] = [from === undefined ? "" : nameOf(setting, from), nameOf(setting, to)].map((name) => name.split(" "));
  while (a.length > 1 && b.length > 1 && a[0] === b[0]) for (const words of [a, b]) words.shift();
  return `${a.join(" ")} → ${b.join(" ")}`.trim();
}
