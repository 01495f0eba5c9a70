/**
 * What is amiss with the arc on the board. A short arc is read at once. A long one is read in a worker, when the edits
 * pause, and until then it keeps the remarks that it had.
 */
import { create } from "zustand";
import { type World, WORLD_PARTS } from "../../engine/logic/world";
import type { Id } from "../../engine/model/ids";
import type { Arc, Project } from "../../engine/model/project";
import { type Aftermath, amended, type Remarks, remarksOn } from "../../engine/story/remarks";
import { reviewArc } from "../../engine/story/review";
import type { ReviewerApi } from "../../workers/reviewer.worker";
import { WorkerLink } from "./worker-link";

export type Review = Remarks & { isPending?: boolean };

interface Subject {
  project: Project;
  world: World;
  id: Id;
  arc: Arc;
}

const MOST_AT_ONCE = 40;
const PAUSE_MS = 300;
const PARTS = [...WORLD_PARTS, "arcs"] as const;
const NONE: Remarks = { cards: new Map(), beats: new Map(), links: [], isFaulty: false, isPlayable: false };

/** It changes whenever the worker has answered. */
export const useReviews = create(() => ({ answers: 0 }));

let known: (Subject & { review: Review }) | undefined;
/** What the worker last said, which its next answer amends. */
let heard: Remarks | undefined;
let timer: number | undefined;
let asking = Promise.resolve();

const reviewer = new WorkerLink<ReviewerApi>(
  () => new Worker(new URL("../../workers/reviewer.worker.ts", import.meta.url), { type: "module" }),
  () => (heard = undefined),
);

const readNow = ({ world, id, arc }: Subject): Remarks => remarksOn(reviewArc(world, id, arc));

async function ask(): Promise<void> {
  const asked = known;
  if (!asked?.review.isPending) return;
  const review = await reviewer
    .call((remote) => remote.remarks({ ...reviewer.updateFor(PARTS), arc: asked.id }, asked.id))
    .then((amendment) => (heard = amended(heard, amendment)))
    .catch(() => readNow(asked));
  if (known !== asked) return;
  known = { ...asked, review };
  useReviews.setState(({ answers }) => ({ answers: answers + 1 }));
}

/** Resolves once the latest edit has been reviewed. */
export async function reviewed(): Promise<void> {
  do await (asking = asking.then(ask));
  while (known?.review.isPending);
}

export function reviewOf(subject: Subject, mayWait: boolean): Review {
  const { world, id, arc } = subject;
  if (known?.world === world && known.id === id && known.arc === arc && (mayWait || !known.review.isPending))
    return known.review;
  const isLong = arc.beats.reduce((sum, { cards }) => sum + cards.length, 0) > MOST_AT_ONCE;
  const earlier = known?.id === id ? known.review : NONE;
  known = { ...subject, review: mayWait && isLong ? { ...earlier, isPending: true } : readNow(subject) };
  clearTimeout(timer);
  if (known.review.isPending)
    timer = window.setTimeout(() => (asking = asking.then(ask)), earlier === NONE ? 0 : PAUSE_MS);
  return known.review;
}

export const askAftermath = (id: Id, beat: Id, withFixed: boolean): Promise<Aftermath | undefined> =>
  reviewer.call((remote) => remote.aftermath({ ...reviewer.updateFor(PARTS), arc: id }, id, beat, withFixed));
