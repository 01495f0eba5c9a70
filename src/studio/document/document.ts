/** The open project and its history. Every edit goes through `revise`, which is what undo and autosave follow. */
import { produce } from "immer";
import { create } from "zustand";
import { emptyProject, type Project } from "../../engine/model/project";
import { useNotices } from "../view/notices";
import { finishTyping, isTyping } from "../view/typing";
import { showArc, useView } from "../view/view";

/** Versions share whatever an edit left alone, so keeping whole projects costs little. */
interface Version {
  label: string;
  project: Project;
  /** Where the author was when they made the edit. */
  view: Pick<ReturnType<typeof useView.getState>, "arc" | "workspace" | "picked" | "node" | "generateView" | "symbol">;
}

interface DocumentState {
  /** Its key in the browser's storage. Absent on the start screen. */
  key?: string;
  project: Project;
  past: Version[];
  future: Version[];
}

const UNDO_STEPS = 500;

export const useDocument = create<DocumentState>(() => ({ project: emptyProject(""), past: [], future: [] }));

export function setDocument(key: string | undefined, project: Project = emptyProject("")): void {
  if (key !== useDocument.getState().key) finishTyping();
  useDocument.setState({ key, project, past: [], future: [] });
}

function whereabouts(): Version["view"] {
  const { arc, workspace, picked, node, generateView, symbol } = useView.getState();
  return { arc, workspace, picked, node, generateView, symbol };
}

/** Edits that make one undo step, such as the moves of a drag or of a slider. Any other edit ends it. */
export class Gesture {
  static running?: Gesture;
  latest?: Project;

  run(edits: () => unknown): void {
    const outer = Gesture.running;
    Gesture.running = outer ?? this;
    try {
      edits();
    } finally {
      Gesture.running = outer;
    }
  }

  /** Takes it back without leaving anything to redo. */
  cancel(): void {
    const { project, past } = useDocument.getState();
    const version = this.latest === project ? past.at(-1) : undefined;
    if (version) useDocument.setState({ project: version.project, past: past.slice(0, -1) });
  }
}

/** Makes one undo step, unless the edit returns the project as it was. */
export function revise(label: string, edit: (project: Project) => Project): void {
  const { project, past } = useDocument.getState();
  const next = edit(project);
  if (next === project) return;
  const gesture = Gesture.running;
  const steps =
    gesture?.latest === project ? past : [...past.slice(1 - UNDO_STEPS), { label, project, view: whereabouts() }];
  if (gesture) gesture.latest = next;
  useDocument.setState({ project: next, past: steps, future: [] });
}

/** The same, for a recipe that changes a draft. Returns what the recipe returns, which must not be a draft. */
export function transact<T>(label: string, recipe: (project: Project) => T): T | undefined {
  let result: T | undefined;
  revise(label, (project) => produce(project, (draft) => void (result = recipe(draft))));
  return result;
}

/** Goes one step back or forward, and shows the place in which that step was made. What is being typed is the last step. */
export function travel(towards: "past" | "future"): void {
  const wasTyping = isTyping();
  const before = useDocument.getState().project;
  finishTyping();
  const state = useDocument.getState();
  if (wasTyping && state.project === before) return;
  const version = state[towards].at(-1);
  if (!version) return;
  const away = towards === "past" ? "future" : "past";
  const { arc, ...place } = version.view;
  const { picked, node, symbol } = whereabouts();
  useDocument.setState({
    project: version.project,
    [towards]: state[towards].slice(0, -1),
    [away]: [...state[away], { ...version, project: state.project, view: { ...version.view, picked, node, symbol } }],
  });
  useView.setState(place);
  useNotices.setState({ toast: undefined });
  if (version.project.arcs !== state.project.arcs) showArc(arc);
}
