import { OPEN } from "../../engine/logic/formula";
import { writtenOut } from "../../engine/logic/repetition";
import type { Occurrence, Script } from "../../engine/logic/script";
import type { World } from "../../engine/logic/world";
import type { Arc } from "../../engine/model/project";

export interface EventJson {
  event: string;
  participants: string[];
}

export function eventJson({ entities }: World, { operator, cast }: Pick<Occurrence, "operator" | "cast">): EventJson {
  return { event: operator.id, participants: cast.map((entity) => (entity === OPEN ? "?" : entities[entity].id)) };
}

export const eventText = ({ event, participants }: EventJson): string => `${event}(${participants.join(", ")})`;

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
