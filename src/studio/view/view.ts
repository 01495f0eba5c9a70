/** What the author is looking at. None of it is part of the document, or of undo. */
import { create, type StateCreator } from "zustand";
import type { Id } from "../../engine/model/ids";
import type { Ref } from "../../engine/model/tables";
import type { Lead } from "../../engine/model/way-edits";
import type { RouteWish } from "../../engine/story/routes";
import { finishTyping } from "./typing";

export type Selection =
  | { type: "none" }
  | { type: "cards"; ids: Id[] }
  | { type: "beat"; id: Id }
  | { type: "entity"; id: Id }
  | { type: "note" | "frame"; id: Id }
  /** A line of the story, and a tie between two cards. */
  | { type: "way"; lead: Lead }
  | { type: "line"; from: Id; to: Id };

export const WORKSPACES = ["story", "world", "facts", "events", "play", "generate"] as const;
export type Workspace = (typeof WORKSPACES)[number];
export type StoryView = "board" | "outline" | "text";
export type Lens = "game" | "levels" | "people" | "crowds" | "map" | "tree" | "analysis" | "playtests";
export type WorldView = "things" | "life";
export type GenerateView = "map" | "scene" | "grammar" | "rules" | "quests" | "statistics";
export type Tool = "select" | "room" | "outdoors" | "door" | "passage";

interface ViewState {
  workspace: Workspace;
  /** The rows chosen in each workspace. */
  picked: Record<Workspace, Ref[]>;
  /** Counts the pages opened, so that a page can tell being replaced from its row being given another id. */
  page: number;
  /** The chosen step of the open tree. */
  node?: string;
  /** The card from which the author went to the builder. */
  cameFrom?: { arc: Id; card: Id };
  tool: Tool;
  /** Through which Play shows the run. Until one is chosen, it is the one that suits the project. */
  lens?: Lens;
  worldView: WorldView;
  generateView: GenerateView;
  /** The open symbol of the grammar. */
  symbol?: string;
  isTopDown: boolean;
  snaps: boolean;
  showsProblems: boolean;
  arc: Id;
  selection: Selection;
  /** In an arc that branches, the route that the preview shows. Unless it is kept, it follows the selection. */
  route?: RouteWish;
  keepsRoute: boolean;
  showsLinks: boolean;
  showsStills: boolean;
  storyView: StoryView;
  /** Beside the text, the 3D preview is shown in place of the playthrough. */
  showsStage: boolean;
  /** The keys of what is folded, in every arc. */
  folded: string[];
  /** Counts the times that the board has been asked to fill its rows afresh. */
  tidyings: number;
  /** The arc whose name is being typed in its tab. */
  naming?: Id;
  /** What the story is played in, if not as it was written. */
  language?: Id;
  /** A card or beat for the board to scroll to. A new object asks again. The text goes to one of a card's lines. */
  reveal?: { id: Id; line?: Id; toRead?: boolean };
  dialog?:
    | "commands"
    | "rename-arc"
    | "rename-project"
    | "steering"
    | "alternatives"
    | "trace"
    | "condition"
    | "reach"
    | "pddl"
    | "outline"
    | "print"
    | "video"
    | "packs"
    | "export-pack"
    | "export"
    | "search"
    | "versions"
    | "conflicts"
    | "words"
    | "languages";
}

const NOTHING: Selection = { type: "none" };
const NO_CARDS: Id[] = [];

/** These decide what the fields on screen are about. */
const SUBJECTS = ["workspace", "picked", "node", "symbol", "arc", "selection", "storyView", "worldView"] as const;

/** Settles what is being typed before any of those changes, whoever changes it. */
const finishingTyping =
  (initial: ViewState): StateCreator<ViewState> =>
  (set, get, store) => {
    store.setState = (
      change: Partial<ViewState> | ((view: ViewState) => Partial<ViewState>),
      replace?: boolean,
    ): void => {
      const next = typeof change === "function" ? change(get()) : change;
      if (SUBJECTS.some((name) => name in next && next[name] !== get()[name])) finishTyping();
      if (replace) set({ ...initial, ...next }, true);
      else set(change);
    };
    return initial;
  };

export const useView = create<ViewState>(
  finishingTyping({
    workspace: "story",
    picked: { story: [], world: [], facts: [], events: [], play: [], generate: [] },
    page: 0,
    tool: "select",
    worldView: "things",
    generateView: "map",
    isTopDown: false,
    snaps: true,
    showsProblems: false,
    arc: "",
    selection: NOTHING,
    showsLinks: false,
    showsStills: true,
    storyView: "board",
    showsStage: false,
    folded: [],
    tidyings: 0,
    keepsRoute: false,
  }),
);

export const resetView = (arc: Id, workspace: Workspace): void =>
  useView.setState({ ...useView.getInitialState(), arc, workspace }, true);

export type Whereabouts = Pick<
  ViewState,
  "arc" | "workspace" | "picked" | "node" | "worldView" | "generateView" | "symbol"
>;

export function whereabouts(): Whereabouts {
  const { arc, workspace, picked, node, worldView, generateView, symbol } = useView.getState();
  return { arc, workspace, picked, node, worldView, generateView, symbol };
}

export const showWorkspace = (workspace: Workspace): void => useView.setState({ workspace, tool: "select" });

export const pickedRows = ({ picked, workspace }: ViewState = useView.getState()): Ref[] => picked[workspace];

export function pick(refs: Ref[], workspace = useView.getState().workspace): void {
  const table = refs.at(0)?.table;
  useView.setState(({ picked, page, lens, worldView, generateView }) => ({
    workspace,
    // In Play, a person is looked into, and any other row is edited on the map.
    lens: workspace === "play" && table ? (table === "objects" ? "people" : "map") : lens,
    worldView: workspace === "world" && (table === "intentions" || table === "facts") ? "life" : worldView,
    generateView: workspace === "generate" && table === "history" ? "rules" : generateView,
    picked: { ...picked, [workspace]: refs },
    page: page + 1,
    node: undefined,
  }));
}

export function showWorldView(worldView: WorldView, refs: Ref[] = []): void {
  pick(refs, "world");
  useView.setState({ worldView });
}

export const showLens = (lens: Lens): void => useView.setState({ workspace: "play", lens });

/** Each view of the Generate workspace has rows of its own, so none stays chosen. */
export function showGenerateView(generateView: GenerateView, refs: Ref[] = []): void {
  pick(refs, "generate");
  useView.setState({ generateView });
}

export function showArc(arc: Id): void {
  if (arc !== useView.getState().arc)
    useView.setState({
      arc,
      selection: NOTHING,
      reveal: undefined,
      route: undefined,
      keepsRoute: false,
      naming: undefined,
    });
}

export function select(selection: Selection = NOTHING): void {
  useView.setState({ selection: selection.type === "cards" && selection.ids.length === 0 ? NOTHING : selection });
}

/** With `toRead`, a board that shows only its shape zooms in on it. */
export function revealCard(id: Id, toRead = false): void {
  useView.setState({ selection: { type: "cards", ids: [id] }, reveal: { id, toRead } });
}

export const selectedCards = ({ selection }: ViewState = useView.getState()): Id[] =>
  selection.type === "cards" ? selection.ids : NO_CARDS;

export const openDialog = (dialog: ViewState["dialog"]): void => useView.setState({ dialog });

export function toggleFold(key: string, folds = !useView.getState().folded.includes(key)): void {
  useView.setState(({ folded }) => ({ folded: [...folded.filter((each) => each !== key), ...(folds ? [key] : [])] }));
}
