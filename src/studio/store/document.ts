/** The open project and its history. Every edit goes through `transact`, which is what undo and autosave follow. */
import { produce } from "immer";
import { create } from "zustand";
import type { Id } from "../../engine/model/ids";
import { emptyProject, type Project } from "../../engine/model/project";
import { showArc, useView } from "./view";

/** Versions share whatever an edit left alone, so keeping whole projects costs little. */
interface Version {
  label: string;
  project: Project;
  arc: Id;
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
  useDocument.setState({ key, project, past: [], future: [] });
}

/** Makes one undo step, unless the recipe changes nothing. Returns what the recipe returns, which must not be a draft. */
export function transact<T>(label: string, recipe: (project: Project) => T): T | undefined {
  const { project, past } = useDocument.getState();
  let result: T | undefined;
  const next = produce(project, (draft) => {
    result = recipe(draft);
  });
  if (next !== project) {
    const version = { label, project, arc: useView.getState().arc };
    useDocument.setState({ project: next, past: [...past.slice(1 - UNDO_STEPS), version], future: [] });
  }
  return result;
}

/** Goes one step back or forward, and shows the arc in which that step was made. */
export function travel(towards: "past" | "future"): void {
  const state = useDocument.getState();
  const version = state[towards].at(-1);
  if (!version) return;
  const away = towards === "past" ? "future" : "past";
  useDocument.setState({
    project: version.project,
    [towards]: state[towards].slice(0, -1),
    [away]: [...state[away], { ...version, project: state.project }],
  });
  if (version.project.arcs !== state.project.arcs) showArc(version.arc);
}
