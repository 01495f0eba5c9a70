/** What Back and Forward return to. The steps themselves are the browser's history, which `storage/address.ts` keeps. */
import { create } from "zustand";
import type { Id } from "../../engine/model/ids";
import type { Ref } from "../../engine/model/tables";
import {
  type GenerateView,
  type Lens,
  pick,
  pickedRows,
  type Screen,
  screenOf,
  type Selection,
  showArc,
  useView,
} from "./view";

/** Whether the step before this one, and the step after it, are in the open project. */
export interface Trail {
  hasEarlier: boolean;
  hasLater: boolean;
}

export const useTrail = create<Trail>(() => ({ hasEarlier: false, hasLater: false }));

/** Plain data, since the browser stores it. */
export interface Stop {
  screen: Screen;
  arc: Id;
  lens?: Lens;
  generateView: GenerateView;
  symbol?: string;
  rows: Ref[];
  node?: string;
  selection: Selection;
}

export function currentStop(): Stop {
  const { arc, lens, generateView, symbol, node, selection } = useView.getState();
  return { screen: screenOf(), arc, lens, generateView, symbol, rows: pickedRows(), node, selection };
}

/** Whether two stops differ in more than what is selected. */
export const isElsewhere = (one: Stop, other: Stop): boolean =>
  (["screen", "arc", "lens", "generateView"] as const).some((part) => one[part] !== other[part]);

export function returnTo({ screen, arc, rows, selection, lens, generateView, symbol, node }: Stop): void {
  showArc(arc);
  pick(rows, screen);
  const id = selection.type === "cards" ? selection.ids[0] : selection.type === "beat" ? selection.id : undefined;
  const reveal = screen === "story" && id !== undefined ? { id } : undefined;
  useView.setState({ selection, reveal, lens, generateView, symbol, node, tool: "select", dialog: undefined });
}
