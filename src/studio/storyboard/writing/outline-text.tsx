/**
 * The beats of a long outline that are out of sight, as bare text, so that a screen reader finds the whole story. Reading on
 * into it scrolls there, and the full rows then take its place.
 */
import { memo, type ReactNode, useDeferredValue, useMemo } from "react";
import {
  directionInWords,
  directionsOf,
  endingInWords,
  FAILS,
  goalInWords,
  guardInWords,
} from "../../../engine/conversation/directions";
import type { World } from "../../../engine/logic/world";
import type { Id } from "../../../engine/model/ids";
import type { Arc, Beat } from "../../../engine/model/project";
import { endingCalled } from "../../../engine/writing/endings";
import { revealBeat } from "../../commands/board-edits";
import { currentProject } from "../../document/derived";
import { useCard } from "../../document/use-record";
import { wordsOn } from "./card-words";
import type { Item } from "./outline-items";

export interface Reading {
  arc: Id;
  world: World;
  shape: Arc;
  items: Item[];
}

const CardText = memo(function CardText({ arc, world, id }: Omit<Reading, "items" | "shape"> & { id: Id }): ReactNode {
  const card = useCard(arc, id);
  if (!card) return null;
  const { caption, said, sets } = wordsOn(world, card);
  const lines = said.map(
    ({ name, text, terms }) => `${name === undefined ? "" : `${name}: `}${text}${terms && ` (${terms})`}`,
  );
  const parts = [
    caption,
    card.fails && FAILS,
    card.needed && "Needed",
    ...lines,
    sets,
    card.note && `Note: ${card.note}`,
  ];
  return <p>{parts.filter(Boolean).join("\n")}</p>;
});

const BeatText = memo(function BeatText({
  arc,
  world,
  beat,
  row,
  ways,
}: Omit<Reading, "items" | "shape"> & { beat: Beat; row: number; ways: string }): ReactNode {
  const { label, when, until, note } = beat;
  const above = [label, when && guardInWords(world, when)].filter(Boolean).join("\n");
  const below = [until && goalInWords(world, until), ways, note && `Note: ${note}`].filter(Boolean).join("\n");
  return (
    <div>
      <h3 onClick={() => revealBeat(beat.id)}>{`Beat ${row + 1}`}</h3>
      {above && <p>{above}</p>}
      {beat.cards.map(({ id }) => (
        <CardText key={id} arc={arc} world={world} id={id} />
      ))}
      {below && <p>{below}</p>}
    </div>
  );
});

function waysOn({ world, shape }: Reading, beat: Beat): string {
  if (beat.ending !== undefined) return endingInWords(endingCalled(currentProject().endings, beat.ending)).join(": ");
  return directionsOf(world, beat)
    .map((direction) => directionInWords(shape, direction))
    .join("\n");
}

/** The items from `from` up to `to`, written in the background. */
export const OutlineText = memo(function OutlineText(props: { reading: Reading; from: number; to: number }): ReactNode {
  const settled = useDeferredValue<typeof props | null>(props, null);
  return useMemo(() => {
    if (!settled) return null;
    const { arc, world, items } = settled.reading;
    return items
      .slice(settled.from, settled.to)
      .map(({ key, beat, act, fold, row }) =>
        beat ? (
          <BeatText key={key} arc={arc} world={world} beat={beat} row={row} ways={waysOn(settled.reading, beat)} />
        ) : (
          <h2 key={key}>{fold?.label ?? act?.label}</h2>
        ),
      );
  }, [settled]);
});
