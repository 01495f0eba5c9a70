/** Edits to the tree of the event or affordance that is open. */
import type { Action, Behavior } from "../../engine/model/project";
import { type Ref, rowAt } from "../../engine/model/tables";
import {
  childrenOf,
  indexIn,
  insertNode,
  mapSayings,
  moveNode,
  nodeAt,
  parentName,
  replaceNode,
  ROOT,
  sequenceOf,
} from "../../engine/model/trees";
import { currentProject } from "../document/derived";
import { randomId } from "../document/random-id";
import { screenOf, useView } from "../view/view";
import { setFields } from "./row-edits";

export type ActionRef = Ref<"events" | "affordances">;

export function actionRef([ref]: Ref[]): ActionRef | undefined {
  return ref?.table === "events" || ref?.table === "affordances" ? { table: ref.table, id: ref.id } : undefined;
}

function opened(): { ref?: ActionRef; tree?: Action["tree"] } {
  const ref = actionRef(useView.getState().picked.events);
  return { ref, tree: ref && rowAt(currentProject(), ref)?.tree };
}

export const chooseStep = (node: string | undefined): void => useView.setState({ node });

export function chosenStep(): { name: string; node: Behavior } | undefined {
  const { node: name = "" } = useView.getState();
  const node = screenOf() === "events" ? nodeAt(opened().tree, name) : undefined;
  return node && { name, node };
}

function editTree(edit: (tree: Behavior) => Behavior | undefined, chosen?: string): void {
  const { ref, tree = sequenceOf([]) } = opened();
  if (ref) setFields(ref, { tree: edit(tree) });
  chooseStep(chosen);
}

export const setStep = (name: string, node: Behavior): void =>
  editTree((tree) => replaceNode(tree, name, [node]), name);

/** Adds a step at the end of a node. One that has no list of steps is first put in a sequence. */
export function addStep(parent: string, node: Behavior): void {
  const host = nodeAt(opened().tree ?? sequenceOf([]), parent);
  if (!host) return;
  if (!("children" in host))
    return editTree((tree) => replaceNode(tree, parent, [sequenceOf([host, node])]), `${parent}.1`);
  const name = `${parent}.${host.children.length}`;
  editTree((tree) => insertNode(tree, name, node), name);
}

/** A copy's words are its own, to be translated apart from the original's. */
const copyOf = (node: Behavior): Behavior => mapSayings(node, (step) => ({ ...step, id: randomId() }));

/** Into the chosen list, after the chosen step, or else at the end of the tree. */
export function addStepHere(copied: Behavior): void {
  const node = copyOf(copied);
  const step = chosenStep();
  if (!step || "children" in step.node) addStep(step?.name ?? ROOT, node);
  else editTree((tree) => replaceNode(tree, step.name, [step.node, node]), step.name);
}

export function moveStep(from: string, to: string): void {
  const { tree } = opened();
  const moved = tree && moveNode(tree, from, to);
  if (moved && moved.name !== from) editTree(() => moved.tree, moved.name);
}

export function nudgeStep(by: -1 | 1): void {
  const { name = ROOT } = chosenStep() ?? {};
  const parent = nodeAt(opened().tree, parentName(name));
  const index = indexIn(name) + by;
  if (parent && index >= 0 && index < childrenOf(parent).length)
    moveStep(name, `${parentName(name)}.${index + Math.max(0, by)}`);
}

/** No step is chosen afterwards, or deleting again would take the whole list that it was in. */
export function deleteStep(): void {
  const step = chosenStep();
  if (step) editTree((tree) => (step.name === ROOT ? undefined : replaceNode(tree, step.name, [])));
}

export function duplicateStep(): void {
  const step = chosenStep();
  if (step) editTree((tree) => replaceNode(tree, step.name, [step.node, copyOf(step.node)]), step.name);
}
