/** Questions about the arc on the board, answered in the planner's worker. */
import { proxy, type Remote } from "comlink";
import { create } from "zustand";
import { describeEvent } from "../../engine/logic/describe";
import type { Progress } from "../../engine/logic/grounding/budget";
import { WORLD_PARTS } from "../../engine/logic/world";
import { changedArc } from "../../engine/model/arc-copy";
import { cardsOf, storiesOf } from "../../engine/model/arcs";
import { withActsOf } from "../../engine/model/authored-work";
import { removeCards } from "../../engine/model/card-edits";
import { isEqual } from "../../engine/model/equal";
import type { Id } from "../../engine/model/ids";
import { unlessFaulty } from "../../engine/model/problem";
import { addRule } from "../../engine/model/rules";
import { type Fix, withFix } from "../../engine/story/fix";
import { readCard } from "../../engine/story/read-card";
import type { Answer, PlannerApi, Report } from "../../workers/planner.worker";
import { staging } from "../document/derived";
import { useDocument } from "../document/document";
import { revise, transact } from "../document/edits";
import { reportFailure, toast } from "../view/notices";
import { isTyping, useTyping } from "../view/typing";
import { select, selectedCards } from "../view/view";
import { currentStory, type Story, watchStory } from "./story";
import { WorkerLink, WorkerStopped } from "./worker-link";

interface Planning {
  /** The story that the rest is about. It is all dropped as soon as the board shows another. */
  story?: Story;
  progress?: Progress;
  answer?: Answer;
  /** For an impossible story. They come a little after the answer. */
  fixes?: Fix[];
  /** Or else, the fixes are for someone who has no reason for one of the author's cards. */
  unmotivated?: { who: Id; card: Id };
}

export const usePlanning = create<Planning>(() => ({}));

const planner = new WorkerLink<PlannerApi>(
  () => new Worker(new URL("../../workers/planner.worker.ts", import.meta.url), { type: "module" }),
);

let questions = 0;

export function stopPlanning(): void {
  if (usePlanning.getState().progress) planner.stop();
  usePlanning.setState({}, true);
}

watchStory(() => {
  const { story, progress, answer } = usePlanning.getState();
  if (!story || story === currentStory()) return;
  if (progress && !answer) toast("Planning stopped, because the story changed.");
  stopPlanning();
});

// An answer would replace the cards under the author's hands.
useTyping.subscribe(() => {
  const { progress, answer } = usePlanning.getState();
  if (!isTyping() || !progress || answer) return;
  toast("Planning stopped, because you began an edit.");
  stopPlanning();
});

function sendWorld(): void {
  planner
    .call((remote) => remote.update({ ...planner.updateFor([...WORLD_PARTS, "arcs"]), ...staging() }))
    .catch((error: unknown) => error instanceof WorkerStopped || planner.stop());
}

/** Gets the worker going while the author is still looking round. */
export function preparePlanner(): void {
  sendWorld();
  const first = storiesOf(useDocument.getState().project).at(0);
  if (first && !currentStory().arc.template) planner.call((remote) => remote.warmUp(first[0])).catch(() => undefined);
}

/** Puts one question about the story on the board. Resolves to undefined if it is cancelled, or fails. */
export async function askPlanner<T>(
  ask: (remote: Remote<PlannerApi>, story: Story, report: Report) => Promise<T>,
): Promise<T | undefined> {
  if (usePlanning.getState().progress) planner.stop();
  const story = currentStory();
  const question = ++questions;
  usePlanning.setState({ story, progress: { phase: "Starting", nodes: 0 } });
  const report: Report = (progress) =>
    question === questions && usePlanning.getState().progress && usePlanning.setState({ progress });
  try {
    sendWorld();
    return await planner.call((remote) => ask(remote, story, proxy(report)));
  } catch (error) {
    if (error instanceof WorkerStopped) return undefined;
    planner.stop();
    reportFailure("The planner failed, and your story is unchanged", error);
    return undefined;
  } finally {
    if (question === questions) usePlanning.setState({ progress: undefined });
  }
}

function askForFixes(ask: Parameters<typeof askPlanner<Fix[]>>[0]): void {
  void askPlanner(ask).then((fixes) => fixes && usePlanning.setState({ fixes }));
}

/** Resolves to whether the story is now complete. */
export async function completeStory(): Promise<boolean> {
  stopPlanning();
  const { id, arc } = currentStory();
  const answer = await askPlanner<Answer>((remote, _, report) => remote.complete(id, arc, report));
  if (!answer) return false;
  if (answer.status === "complete" && !isEqual(answer.arc, arc)) {
    transact("Complete", (project) => void (project.arcs[id] = answer.arc));
  } else if (answer.status === "complete") toast("This story is already complete.");
  select();
  usePlanning.setState({ story: currentStory(), answer });
  const unwilling = "unwilling" in answer ? answer.unwilling : undefined;
  if (unwilling !== undefined) askForFixes((remote, _, report) => remote.motivate(id, unwilling, undefined, report));
  else if (answer.status === "impossible") askForFixes((remote, _, report) => remote.fixes(id, arc, answer, report));
  return answer.status === "complete";
}

export function findWaysToMotivate(who: Id, card: Id): void {
  stopPlanning();
  askForFixes((remote, { id }, report) => remote.motivate(id, who, card, report));
  usePlanning.setState({ unmotivated: { who, card } });
}

export function takeFix(fix: Fix): void {
  const { id } = currentStory();
  revise("Fix", (project) => withFix(project, id, fix));
  void completeStory();
}

/** Makes a rule against the selected inserted events, with just their cast or with any, and completes again. */
export function forbidSelection(withCast: boolean): void {
  const { id, arc, world } = currentStory();
  const cards = cardsOf(arc).filter((card) => card.origin && selectedCards().includes(card.id));
  const ids = cards.map((card) => card.id);
  const [rest] = changedArc(arc, (copy) => removeCards({ arc: copy }, ids));
  transact("Forbid", (project) => {
    for (const card of cards) {
      const { event = "", cast } = card;
      const occurrence = withCast ? unlessFaulty(() => readCard(world, card)) : undefined;
      const label = `The planner may not add “${occurrence ? describeEvent(world, occurrence.operator, occurrence.cast) : world.source.events[event].label}”`;
      addRule(project, { label, arc: id, avoid: [event], ...(withCast && { cast }) }, `no-${event}`);
    }
    project.arcs[id] = withActsOf(arc, rest);
  });
  toast("Forbidden in this arc. Steering lists the rule, and can lift it.");
  void completeStory();
}
