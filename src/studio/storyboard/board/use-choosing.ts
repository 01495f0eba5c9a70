/** Selecting cards on the board. React Flow knows only the nodes that are rendered, so it cannot let go of the others. */
import { type KeyboardEvent, type PointerEvent, useRef } from "react";
import { cardsOf } from "../../../engine/model/arcs";
import type { Id } from "../../../engine/model/ids";
import { currentStory } from "../../jobs/story";
import { select, selectedCards } from "../../view/view";

interface Choosing {
  /** For every press on the board, before React Flow hears of it. */
  onPress: (press: PointerEvent | KeyboardEvent) => void;
  apply: (changes: { id: Id; selected: boolean }[]) => void;
}

export function useChoosing(rendered: { id: Id }[]): Choosing {
  const startsAfresh = useRef(false);
  return {
    onPress: ({ shiftKey, ctrlKey, metaKey }) => void (startsAfresh.current = !(shiftKey || ctrlKey || metaKey)),
    apply(changes) {
      if (changes.length === 0) return;
      const known = new Set((startsAfresh.current ? rendered : cardsOf(currentStory().arc)).map(({ id }) => id));
      // A box that is being drawn keeps what scrolls out of sight.
      startsAfresh.current = false;
      const chosen = new Set(selectedCards().filter((id) => known.has(id)));
      for (const { id, selected } of changes) chosen[selected ? "add" : "delete"](id);
      if (chosen.size > 0 || selectedCards().length > 0) select({ type: "cards", ids: [...chosen] });
    },
  };
}
