import { redirected } from "./arcs";
import type { IdSource } from "./new-ids";
import type { Arc, Beat } from "./project";
import { withVisitsRenamed } from "./visits";

export const isOnlySteering = ({ cards, until, label }: Beat): boolean =>
  cards.length === 0 && (until ?? label) === undefined;

/**
 * Where a beat has cards, a condition or a name, and also leads away, moves that into a beat of its own. Whatever is then put after the cards is
 * played, and not left behind a jump. The arc is a copy, and is changed.
 */
export function makeRoomAfterCards({ arc, newId }: { arc: Arc; newId: IdSource }, row: number): void {
  const beat = arc.beats.at(row);
  if (!beat || isOnlySteering(beat)) return;
  const { exits, picks, calls, returns, ending, ...content } = beat;
  if ((exits ?? calls ?? ending) === undefined && !returns) return;
  const steering = Object.entries({ exits, picks, calls, returns, ending, indent: beat.indent });
  const junction: Beat = {
    id: newId(),
    cards: [],
    ...Object.fromEntries(steering.filter(([, value]) => value !== undefined)),
  };
  arc.beats.splice(row, 1, content, junction);
  if (!exits?.some(({ choice }) => choice !== undefined)) return;
  // The translations of choices go by their beat's id, so the cards are the ones to take the new id.
  const { id } = beat;
  content.id = junction.id;
  junction.id = id;
  const beats = arc.beats.map((each) => redirected(each, (to) => (to === id ? content.id : to)));
  arc.beats = withVisitsRenamed({ ...arc, beats }, new Map([[id, content.id]])).beats;
  for (const response of arc.responses ?? []) if (response.at?.includes(id)) response.at = [content.id, ...response.at];
}
