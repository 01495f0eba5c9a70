/**
 * The beats of a long outline that are out of sight, as bare text, so that a screen reader finds the whole story. Reading on
 * into it scrolls there, and the full rows then take its place.
 */
import { memo, type ReactNode, useDeferredValue, useMemo } from "react";
import { describeText } from "../../../engine/logic/describe";
import type { World } from "../../../engine/logic/world";
import type { Id } from "../../../engine/model/ids";
import type { Beat } from "../../../engine/model/project";
import { revealBeat } from "../../commands/board-edits";
import { useCard } from "../../document/use-record";
import { wordsOn } from "./card-words";
import type { Item } from "./outline-items";

export interface Reading {
  arc: Id;
  world: World;
  items: Item[];
}

const CardText = memo(function CardText({ arc, world, id }: Omit<Reading, "items"> & { id: Id }): ReactNode {
  const card = useCard(arc, id);
  if (!card) return null;
  const { caption, said } = wordsOn(world, card);
  const lines = said.map(({ name, text }) => (name === undefined ? text : `${name}: ${text}`));
  return <p>{[caption, ...lines, ...(card.note ? [`Note: ${card.note}`] : [])].join("\n")}</p>;
});

function steeringOf(world: World, { label, when, until, exits = [], ending }: Beat): string {
  const condition = (words: string, text?: string): string | undefined =>
    text?.trim() && `${words} ${describeText(world, text)}`;
  const ways =
    ending === undefined
      ? exits.map((way) => [way.choice && `Choice: ${way.choice}`, condition("If", way.when)])
      : "An ending";
  return [label, condition("Only if", when), condition("By now:", until), ways].flat(2).filter(Boolean).join("\n");
}

const BeatText = memo(function BeatText({
  arc,
  world,
  beat,
  row,
}: Omit<Reading, "items"> & { beat: Beat; row: number }): ReactNode {
  const steering = steeringOf(world, beat);
  return (
    <div>
      <h3 onClick={() => revealBeat(beat.id)}>{`Beat ${row + 1}`}</h3>
      {beat.cards.map(({ id }) => (
        <CardText key={id} arc={arc} world={world} id={id} />
      ))}
      {steering && <p>{steering}</p>}
    </div>
  );
});

/** The items from `from` up to `to`, written in the background. */
export const OutlineText = memo(function OutlineText(props: { reading: Reading; from: number; to: number }): ReactNode {
  const settled = useDeferredValue<typeof props | null>(props, null);
  return useMemo(() => {
    if (!settled) return null;
    const { arc, world, items } = settled.reading;
    return items
      .slice(settled.from, settled.to)
      .map(({ key, beat, act, row }) =>
        beat ? <BeatText key={key} arc={arc} world={world} beat={beat} row={row} /> : <h2 key={key}>{act?.label}</h2>,
      );
  }, [settled]);
});
