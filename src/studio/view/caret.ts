/** Where the author is to type next. A field takes the caret as soon as it is on screen and its name is asked for. */
import { create } from "zustand";
import type { Id } from "../../engine/model/ids";
import { select } from "./view";

export type Caret =
  | "text"
  | `${"page" | "arc" | "card" | "line" | "act" | "branch" | "ending" | "way" | "role" | "rule" | "note" | "frame" | "folder"} ${Id}`;

export const useCaret = create<{ wanted?: Caret }>(() => ({}));

export const askForCaret = (wanted: Caret | undefined): void => useCaret.setState({ wanted });

export function beginTyping(card: Id): void {
  select({ type: "cards", ids: [card] });
  askForCaret(`card ${card}`);
}

export function beginNaming(beat: Id): void {
  select({ type: "beat", id: beat });
  askForCaret(`branch ${beat}`);
}
