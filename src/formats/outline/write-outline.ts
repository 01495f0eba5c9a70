import { OPEN } from "../../engine/logic/formula";
import { writtenOut } from "../../engine/logic/repetition";
import type { Occurrence, Script } from "../../engine/logic/script";
import type { World } from "../../engine/logic/world";
import type { Table } from "../../engine/model/ids";
import type { Arc } from "../../engine/model/project";

export interface EventJson {
  event: string;
  participants: string[];
  /** Those that are not the event's usual ones. */
  amounts?: Table<number>;
  fails?: true;
}

export function eventJson({ entities }: World, { operator, cast }: Pick<Occurrence, "operator" | "cast">): EventJson {
  const { id, event, amounts = {}, fails } = operator;
  const own = (event.amounts ?? []).flatMap(({ id: name, usual }) =>
    amounts[name] === usual ? [] : [[name, amounts[name]]],
  );
  return {
    event: id,
    participants: cast.map((entity) => (entity === OPEN ? "?" : entities[entity].id)),
    ...(own.length > 0 && { amounts: Object.fromEntries(own) }),
    ...(fails && { fails }),
  };
}

export function eventText({ event, participants, amounts = {}, fails }: EventJson): string {
  const given = Object.entries(amounts).map(([name, amount]) => `${name} = ${amount}`);
  return `${fails ? "[fails] " : ""}${event}(${[...participants, ...given].join(", ")})`;
}

/** `script` is that of `arc`. Moves are listed like any event, and the planner's lines are marked by a comment. */
export function writeOutline(world: World, arc: Arc, script: Script): string {
  const conditions = new Map(arc.beats.map(({ id, until }) => [id, until]));
  const lines = writtenOut(script.beats).flatMap(({ id = "", events, until }) => {
    const line = events.map((event) => eventText(eventJson(world, event)));
    const mark = events.every(({ inserted }) => inserted) ? "  # added" : "";
    return [
      ...(line.length > 0 ? [line.join(" | ") + mark] : []),
      ...(until ? [`until: ${conditions.get(id)?.replace(/\s+/g, " ")}`] : []),
    ];
  });
  return lines.map((line) => `${line}\n`).join("");
}
