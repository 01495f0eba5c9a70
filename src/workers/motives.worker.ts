/** Works out why the characters of the arc on the board do what they do, a little at a time. */
import { expose } from "comlink";
import type { Id } from "../engine/model/ids";
import { ignoranceIn } from "../engine/story/motives/ignorance";
import { type Outlook, outlookAfter } from "../engine/story/motives/outlook";
import { type CardReasons, reasonsOn } from "../engine/story/motives/reasons";
import { project, type ShownUpdate, update, world } from "./mirrored-world";

const SLICE_MS = 150;

let cards: Iterator<CardReasons> = [].values();

const motives = {
  /** Begins afresh. It answers at once with what each card uses that its character cannot know. */
  begin(changes: ShownUpdate, id: Id): Map<Id, string[]> {
    update(changes);
    cards = reasonsOn(world(), id, project().arcs[id]);
    return ignoranceIn(world(), id, project().arcs[id]);
  },
  /** The reasons for some more cards. None once there are no more. */
  more(): CardReasons[] {
    const found: CardReasons[] = [];
    for (const until = performance.now() + SLICE_MS; performance.now() < until;) {
      const { done, value } = cards.next();
      if (done) break;
      found.push(value);
    }
    return found;
  },
  outlook(changes: ShownUpdate, id: Id, beat: Id, character: Id): Outlook | undefined {
    update(changes);
    return outlookAfter(world(), id, project().arcs[id], beat, character);
  },
};

export type MotivesApi = typeof motives;
expose(motives);
