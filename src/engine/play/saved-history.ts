/** What has happened in a game, written down and read back. All that anyone believes follows from it. */
import type { Playbook } from "../interaction/playbook";
import { announcing, History } from "../logic/history";
import { eventsIn, type Occurrence } from "../logic/script";
import type { State } from "../logic/state";
import { applySteps } from "../story/play-through";
import { factsToSave, type SaveReader } from "../world/save-reader";
import type { SavedGame } from "./saved-game";
import { restoreOccurrence, saveOccurrence } from "./saved-threads";

type SavedHistory = SavedGame["history"];

export function saveHistory({ world, flows }: Playbook, { memory }: State): SavedHistory {
  const arcOf = ({ writing, operator }: Partial<Occurrence>): string | undefined =>
    [...flows.values()].find(({ arc, opening, stops }) =>
      writing
        ? arc.beats.some(({ cards }) => cards.some((card) => card === writing))
        : eventsIn([opening, ...stops.flatMap(({ ways }) => ways)].flatMap(({ steps }) => steps)).some(
            (event) => event.operator === operator,
          ),
    )?.id;
  const deeds = memory instanceof History ? memory.deeds : [];
  return deeds.map((deed) =>
    deed.facts
      ? { facts: factsToSave(world, deed.facts), by: deed.by }
      : { arc: arcOf(deed), deed: saveOccurrence(world, { inserted: false, chosen: [], ...deed }) },
  );
}

/** A deed that the story no longer has is left out, so what it changed is known to all. */
export function restoreHistory(
  { world, flows }: Playbook,
  reader: SaveReader,
  saved: SavedHistory = [],
): State["memory"] {
  const state = world.start.copy();
  state.memory = new History(world, state.memory instanceof History ? state.memory.origin : world.start);
  for (const { facts = [], by, arc = "", deed } of saved) {
    const flow = flows.get(arc);
    const event = deed && restoreOccurrence(world, flow, flow?.stops ?? [], deed, []);
    const literals = reader.facts(facts);
    const doer = by === undefined || by < 0 ? by : reader.renumbered[by];
    if (event) applySteps(state, [{ events: [event] }]);
    else if (!deed) state.happen(announcing(literals, Number.isNaN(doer) ? undefined : doer), literals);
  }
  return state.memory;
}
