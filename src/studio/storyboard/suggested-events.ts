/** The events that the palette puts first, by what is selected on the board. */
import { useDeferredValue, useMemo } from "react";
import {
  eventsEnabledBy,
  eventsFor,
  eventsMeeting,
  eventsThatMatter,
  type Suggestion,
} from "../../engine/editing/suggestions";
import { describeFormula, namesOf } from "../../engine/logic/describe";
import type { World } from "../../engine/logic/world";
import { unlessFaulty } from "../../engine/model/problem";
import type { Beat, Card } from "../../engine/model/project";
import { readCard } from "../../engine/story/read-card";
import { afterSelection, usualPlace, type Where } from "../commands/adding";
import { useReview } from "../jobs/reviews";
import { currentStory, selectedRow, useOfStory } from "../jobs/story";
import { type Selection, useView } from "../view/view";

export interface Suggested {
  title: string;
  events: Suggestion[];
  /** Where a click puts one: as the end of a sentence, and on the board. */
  place: string;
  where: () => Where;
}

const MOST_SUGGESTED = 5;

/** The beat of the selected card, the selected beat, or the one that the selected way leaves. */
function beatInFocus(): Beat | undefined {
  const row = selectedRow();
  return row === undefined ? undefined : currentStory().arc.beats[row];
}

function around(world: World, beat: Beat, cards: Card[], unmet: string[]): Suggested[] {
  const played = cards.flatMap((card) => (card.fails ? [] : (unlessFaulty(() => readCard(world, card)) ?? [])));
  const needs = played.flatMap(({ operator, cast }) =>
    operator.needs
      .filter((need) => unmet.includes(describeFormula(world, need, namesOf(world, operator, cast))))
      .map((need) => ({ need, of: { operator, cast } })),
  );
  const before = needs.length > 0 ? eventsMeeting(world, needs).slice(0, MOST_SUGGESTED) : [];
  const after = eventsEnabledBy(world, played).filter(
    (each) => !before.some(({ operator }) => operator === each.operator),
  );
  return [
    {
      title: "Meets a need",
      events: before,
      place: "before the selection",
      where: () => ({ type: "into", beat: beat.id }),
    },
    {
      title: "Could follow",
      events: after.slice(0, MOST_SUGGESTED),
      place: "after the selection",
      where: afterSelection,
    },
  ];
}

function suggest(world: World, selection: Selection, beat: Beat | undefined, unmet: string[]): Suggested[] {
  const atTheEnd = { place: "to the story", where: usualPlace };
  const entity = selection.type === "entity" ? world.entityById.get(selection.id) : undefined;
  const cards = beat?.cards.filter(({ id }) => selection.type !== "cards" || selection.ids.includes(id)) ?? [];
  const groups = [
    ...(entity ? [{ ...atTheEnd, title: `With ${entity.label}`, events: eventsFor(world, entity.index) }] : []),
    ...(beat ? around(world, beat, cards, unmet) : []),
  ].filter(({ events }) => events.length > 0);
  return groups.length > 0
    ? groups
    : [{ ...atTheEnd, title: "Key moments", events: eventsThatMatter(world).slice(0, MOST_SUGGESTED) }];
}

/** It follows the selection after the board has shown that. No event is in two of the groups. */
export function useSuggested(world: World): Suggested[] {
  const selection = useView((view) => view.selection);
  const beat = useOfStory(beatInFocus);
  // As one text, so that a review that says the same of this beat changes nothing.
  const unmet = useReview(({ cards }) =>
    selection.type === "way" ? "" : (beat?.cards ?? []).flatMap(({ id }) => cards.get(id)?.unmet ?? []).join("\n"),
  );
  const focus = useDeferredValue(useMemo(() => ({ selection, beat, unmet }), [selection, beat, unmet]));
  return useMemo(() => suggest(world, focus.selection, focus.beat, focus.unmet.split("\n")), [world, focus]);
}
