/** The lines that can be drawn between cards on the board, as fields. */
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise } from "../../../engine/logic/describe";
import { unlink } from "../../../engine/model/card-edits";
import type { Id } from "../../../engine/model/ids";
import type { Card } from "../../../engine/model/project";
import { drawLine, editBoard } from "../../commands/board-edits";
import { Chooser, type Option } from "../../forms/chooser";
import { IconButton } from "../../forms/fields";
import type { Story } from "../../jobs/story";

export function Order({ story: { arc, review }, card, row }: { story: Story; card: Card; row: number }): ReactNode {
  const sentence = (id: Id): string => capitalise(review.cards.get(id)?.sentence ?? id);
  const choices = (sort: "after" | "ends", group: string, beat: number): Option[] =>
    arc.beats[beat].cards
      .filter(({ id }) => id !== card.id)
      .map(({ id }) => ({
        label: sentence(id),
        note: `Beat ${beat + 1}`,
        group,
        choose: () => drawLine(id, card.id, sort),
      }));
  const options = (): Option[] => [
    ...choices("ends", "It stops when this ends", row),
    ...arc.beats.flatMap((_, beat) => choices("after", "It must come after", beat)),
  ];
  const ties = [
    ...(card.after ?? []).map((id) => ["After", id]),
    ...(card.endsWith === undefined ? [] : [["Stops with", card.endsWith]]),
  ];
  return (
    <div>
      {ties.map(([words, id]) => (
        <p key={id} className="row">
          <span className="muted">{words}</span> <span className="grow">{sentence(id)}</span>
          <IconButton
            label="Untie them"
            onClick={() => editBoard("Delete line", (board) => unlink(board, id, card.id))}
          >
            <X size={14} aria-hidden />
          </IconButton>
        </p>
      ))}
      <Chooser label="Tie it to another card" className="button add" options={options}>
        <Plus size={14} aria-hidden /> Tie it to another card
      </Chooser>
    </div>
  );
}
