/** The lines that can be drawn between cards on the board, as fields. */
import { Plus, X } from "lucide-react";
import { memo, type ReactNode } from "react";
import { capitalise } from "../../../engine/logic/describe";
import { findCard } from "../../../engine/model/arcs";
import { unlink } from "../../../engine/model/card-edits";
import type { Id } from "../../../engine/model/ids";
import type { Card } from "../../../engine/model/project";
import { drawLine, editBoard } from "../../commands/board-edits";
import { Chooser, type Option } from "../../forms/chooser";
import { IconButton } from "../../forms/fields";
import { useReview } from "../../jobs/reviews";
import { currentStory } from "../../jobs/story";

const sentenceOf = (id: Id, review = useReview.getState()): string => capitalise(review.cards.get(id)?.sentence ?? id);

function optionsFor(card: Id): Option[] {
  const { arc } = currentStory();
  const choices = (sort: "after" | "ends", group: string, row: number): Option[] =>
    arc.beats[row].cards
      .filter(({ id }) => id !== card)
      .map(({ id }) => ({
        label: sentenceOf(id),
        note: `Beat ${row + 1}`,
        group,
        choose: () => drawLine(id, card, sort),
      }));
  return [
    ...choices("ends", "It stops when this ends", findCard(arc, card)?.row ?? 0),
    ...arc.beats.flatMap((_, row) => choices("after", "It must come after", row)),
  ];
}

function Tie({ words, from, to }: { words: string; from: Id; to: Id }): ReactNode {
  const sentence = useReview((review) => sentenceOf(from, review));
  return (
    <p className="row">
      <span className="muted">{words}</span> <span className="grow">{sentence}</span>
      <IconButton label="Untie them" onClick={() => editBoard("Delete line", (board) => unlink(board, from, to))}>
        <X size={14} aria-hidden />
      </IconButton>
    </p>
  );
}

export const Order = memo(function Order({ id, after, endsWith }: Pick<Card, "id" | "after" | "endsWith">): ReactNode {
  return (
    <div>
      {after?.map((earlier) => (
        <Tie key={earlier} words="After" from={earlier} to={id} />
      ))}
      {endsWith !== undefined && <Tie words="Stops with" from={endsWith} to={id} />}
      <Chooser label="Tie it to another card" className="button add" options={() => optionsFor(id)}>
        <Plus size={14} aria-hidden /> Tie it to another card
      </Chooser>
    </div>
  );
});
