import { create } from "zustand";
import type { TextRemark } from "../../../engine/conversation/text-remark";
import type { Origin } from "../../../engine/conversation/statement";

/** What the panes round the editor show of it. `row` and `origin` are the caret's. */
export const useCaretRow = create<{ row: number; origin?: Origin; remarks: TextRemark[] }>(() => ({
  row: 0,
  remarks: [],
}));
