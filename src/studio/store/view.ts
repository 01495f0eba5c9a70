/** What the author is looking at. None of it is part of the document, or of undo. */
import { create } from "zustand";
import type { Id } from "../../engine/model/ids";

export type Selection =
  | { type: "none" }
  | { type: "cards"; ids: Id[] }
  | { type: "beat"; id: Id }
  | { type: "entity"; id: Id }
  | { type: "line"; from: Id; to: Id };

interface ViewState {
  arc: Id;
  selection: Selection;
  showsLinks: boolean;
  /** A card or beat for the board to scroll to. A new object asks again. */
  reveal?: { id: Id };
  dialog?: "commands" | "rename-arc" | "rename-project" | "steering" | "alternatives" | "trace" | "condition" | "pddl";
}

const NOTHING: Selection = { type: "none" };
const NO_CARDS: Id[] = [];

export const useView = create<ViewState>(() => ({ arc: "", selection: NOTHING, showsLinks: false }));

export function showArc(arc: Id): void {
  if (arc !== useView.getState().arc) useView.setState({ arc, selection: NOTHING, reveal: undefined });
}

export function select(selection: Selection = NOTHING): void {
  useView.setState({ selection: selection.type === "cards" && selection.ids.length === 0 ? NOTHING : selection });
}

export function revealCard(id: Id): void {
  useView.setState({ selection: { type: "cards", ids: [id] }, reveal: { id } });
}

export const selectedCards = ({ selection }: ViewState = useView.getState()): Id[] =>
  selection.type === "cards" ? selection.ids : NO_CARDS;

export const openDialog = (dialog: ViewState["dialog"]): void => useView.setState({ dialog });
