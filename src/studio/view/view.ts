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

export const WORKSPACES = ["story", "world", "play", "generate"] as const;
export type Workspace = (typeof WORKSPACES)[number];
export const SECTIONS = ["scene", "kinds", "facts", "events", "routines", "crowds"] as const;
export type Section = (typeof SECTIONS)[number];
/** What fills the window: a section of World, or one of the other workspaces. */
export type Screen = Exclude<Workspace, "world"> | Section;
/** These sections stand beside the 3D scene. */
export const WITH_SCENE: Screen[] = ["scene", "kinds", "routines", "crowds"];
export type StoryView = "board" | "outline" | "text";
export const LENS_NAMES = ["game", "levels", "people", "crowds", "map", "tree", "analysis", "playtests"] as const;
export type Lens = (typeof LENS_NAMES)[number];
export type GenerateView = "map" | "scene" | "grammar" | "rules" | "quests" | "statistics";
export type Tool = "select" | "room" | "outdoors" | "door" | "passage";

interface ViewState {
  workspace: Workspace;
  /** The section that World shows. */
  section: Section;
  /** The rows chosen on each screen. */
  picked: Record<Screen, Ref[]>;
  /** Counts the pages opened, so that a page can tell being replaced from its row being given another id. */
  page: number;
  /** The chosen step of the open tree. */
  node?: string;
  /** Counts the links followed, so that Back can tell them from plain selecting. */
  jumps: number;
  tool: Tool;
  /** Through which Play shows the run. Until one is chosen, it is the one that suits the project. */
  lens?: Lens;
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
  /** The arc whose name is being typed in the list of arcs. */
  naming?: Id;
  /** The same, for the key of a folder. */
  namingFolder?: string;
  /** The keys of the folders of arcs that are collapsed. */
  closedFolders: string[];
  /** Pages also show the settings that the project does not use. */
  showsUnused: boolean;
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
    | "knowledge"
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
const SUBJECTS = ["workspace", "picked", "node", "symbol", "arc", "selection", "storyView", "section"] as const;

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
    section: "scene",
    picked: {
      story: [],
      scene: [],
      kinds: [],
      facts: [],
      events: [],
      routines: [],
      crowds: [],
      play: [],
      generate: [],
    },
    jumps: 0,
    page: 0,
    tool: "select",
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
    closedFolders: ["templates", "quests"],
    showsUnused: false,
    tidyings: 0,
    keepsRoute: false,
  }),
);

export const resetView = (arc: Id, workspace: Workspace): void =>
  useView.setState({ ...useView.getInitialState(), arc, workspace }, true);

export type Whereabouts = Pick<
  ViewState,
  "arc" | "workspace" | "picked" | "node" | "section" | "generateView" | "symbol"
>;

export function whereabouts(): Whereabouts {
  const { arc, workspace, picked, node, section, generateView, symbol } = useView.getState();
  return { arc, workspace, picked, node, section, generateView, symbol };
}

export const showWorkspace = (workspace: Workspace): void => useView.setState({ workspace, tool: "select" });

export const screenOf = (
  { workspace, section }: Pick<ViewState, "workspace" | "section"> = useView.getState(),
): Screen => (workspace === "world" ? section : workspace);

/** The part of the view that puts a screen in the window. */
const showing = (screen: Screen): Partial<ViewState> =>
  screen === "story" || screen === "play" || screen === "generate"
    ? { workspace: screen }
    : { workspace: "world", section: screen };

export const showScreen = (screen: Screen): void => useView.setState({ ...showing(screen), tool: "select" });

export const pickedRows = (view: ViewState = useView.getState()): Ref[] => view.picked[screenOf(view)];

export function pick(refs: Ref[], screen = screenOf()): void {
  const table = refs.at(0)?.table;
  useView.setState(({ picked, page, lens, generateView }) => ({
    ...showing(screen),
    // In Play, a person is looked into, and any other row is edited on the map.
    lens: screen === "play" && table ? (table === "objects" ? "people" : "map") : lens,
    generateView: screen === "generate" && table === "history" ? "rules" : generateView,
    picked: { ...picked, [screen]: refs },
    page: page + 1,
    node: undefined,
  }));
}

/** Makes the change of view that goes with it one that Back returns from. Going to another screen or arc always is. */
export const markJump = (): void => useView.setState(({ jumps }) => ({ jumps: jumps + 1 }));

/** Picks rows by way of a link. */
export function jumpTo(refs: Ref[], screen = screenOf()): void {
  markJump();
  pick(refs, screen);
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
