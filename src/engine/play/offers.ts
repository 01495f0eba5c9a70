/** What a player is offered: by the story, and by whatever they point at. */
import { captionOf, labelOf } from "../dialogue/said";
import { capitalise, describeEvent } from "../logic/describe";
import { castOf } from "../logic/script";
import type { Id } from "../model/ids";
import { possibilitiesIn } from "../story/interactions";
import type { Order } from "./inputs";
import type { Playthrough } from "./playthrough";

export interface Offer {
  label: string;
  order: Order;
  tags?: string[];
}

export interface Prompt {
  arc: Id;
  offers: Offer[];
  /** When the story will go on by itself. */
  deadline?: number;
}

/** The choices that the story has put to the player, and the deeds that it waits for. */
export function promptsOf({ board, simulation: { world, state } }: Playthrough): Prompt[] {
  return board.threads.flatMap(({ id: arc, flow, ways, awaited, deadline, blocked }) => {
    const choices = ways.flatMap(({ id: way, choice, label, to, exit }): Offer[] =>
      choice === undefined
        ? []
        : [
            {
              label: labelOf(world, { label }, state),
              order: { type: "choose", arc, to: flow.stops[to].beat.id, choice, way },
              ...(exit?.tags && { tags: [...exit.tags] }),
            },
          ],
    );
    const deeds = awaited.slice(0, 1).map((event): Offer => ({
      label: capitalise(captionOf(world, event, state)),
      order: { type: "act", arc },
    }));
    const offers = [...choices, ...deeds];
    return offers.length > 0 ? { arc, offers, deadline: blocked || deadline === Infinity ? undefined : deadline } : [];
  });
}

/** The interactions that can be had now, or with `about`, those with one thing. */
export function offersOf({ board, simulation: { world, state } }: Playthrough, about?: number): Offer[] {
  return (board.ending === undefined ? possibilitiesIn(world, state.copy(), about) : []).map((deed) => ({
    label: capitalise(describeEvent(world, deed.operator, deed.cast, state)),
    order: { type: "interact", interaction: deed.operator.id, cast: castOf(world, deed) },
  }));
}
