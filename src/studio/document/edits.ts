/** Editing the open project, and undoing that. A step of undo is the inverse of its edit's diff. */
import { produce } from "immer";
import { withConsequences } from "../../engine/editing/consequences";
import { rebased } from "../../engine/merging/rebase";
import { LIMITS } from "../../engine/model/limits";
import type { Project } from "../../engine/model/project";
import { partOf } from "../../engine/model/records/keys";
import { composed, type Diff, inverted, type Write } from "../../engine/model/records/record";
import { toast, useNotices } from "../view/notices";
import { finishTyping, isTyping } from "../view/typing";
import { showArc, useView, whereabouts } from "../view/view";
import { announce, type Step, useDocument } from "./document";
import { Gesture } from "./gesture";
import { randomId } from "./random-id";

const timeAfter = (stack: Step[]): number => Math.max(Date.now(), (stack.at(-1)?.time ?? 0) + 1);

/** Makes a step of a diff that the store has just taken, or adds it to the running gesture's. */
function addStep(label: string, diff: Diff): void {
  if (diff.size === 0) return;
  const { store, project: before, past } = useDocument.getState();
  const gesture = Gesture.running;
  const begun = gesture?.latest === before ? past.at(-1) : undefined;
  const step = begun
    ? { ...begun, diff: composed(inverted(diff), begun.diff) }
    : { id: randomId(), label, diff: inverted(diff), view: whereabouts(), time: timeAfter(past) };
  const earlier = begun ? past.slice(0, -1) : past.slice(1 - LIMITS.undoSteps);
  const isStep = step.diff.size > 0;
  if (gesture) gesture.latest = isStep ? store.project : undefined;
  announce(diff, { past: isStep ? [...earlier, step] : earlier, future: [] });
}

/** Makes one undo step, unless the edit changes nothing. */
export function revise(label: string, edit: (project: Project) => Project): void {
  const { store, project } = useDocument.getState();
  const next = edit(project);
  if (next === project) return;
  const diff = store.commit(next);
  addStep(label, composed(diff, store.commit(withConsequences(project, store.project, diff))));
}

/** The same, for a recipe that changes a draft. Returns what the recipe returns, which must not be a draft. */
export function transact<T>(label: string, recipe: (project: Project) => T): T | undefined {
  let result: T | undefined;
  revise(label, (project) => produce(project, (draft) => void (result = recipe(draft))));
  return result;
}

/** The same, for what is no edit by hand: the generator's work, a merge, or another version of the project. */
export const applyEdit = (label: string, writes: Write[]): void =>
  addStep(label, useDocument.getState().store.apply(writes));

/** Goes one step back or forward, and shows the place in which that step was made. What is being typed is the last step. */
export function travel(towards: "past" | "future"): void {
  const wasTyping = isTyping();
  const before = useDocument.getState().project;
  finishTyping();
  const state = useDocument.getState();
  if (wasTyping && state.project === before) return;
  const step = state[towards].at(-1);
  if (!step) return;
  const away = towards === "past" ? "future" : "past";
  const { arc, ...place } = step.view;
  const { picked, node, symbol } = whereabouts();
  const diff = state.store.apply(rebased(step.diff, state.store));
  const view = { ...step.view, picked, node, symbol };
  const back = { ...step, diff: inverted(diff), view, time: timeAfter(state[away]) };
  announce(diff, { [towards]: state[towards].slice(0, -1), ...(diff.size > 0 && { [away]: [...state[away], back] }) });
  if (diff.size === 0) return toast(`“${step.label}” has since been changed elsewhere, so it is left as it is.`);
  useView.setState(place);
  useNotices.setState({ toast: undefined });
  if ([...diff.keys()].some((key) => ["arcs", "boards"].includes(partOf(key)))) showArc(arc);
}
