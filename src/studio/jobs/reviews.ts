/** What is amiss with the arc on the board. It is read in a worker, and until that answers it keeps the remarks that it had. */
import { useEffect, useState } from "react";
import { create } from "zustand";
import type { Move, ReadThrough, Start } from "../../engine/conversation/read-through";
import { WORLD_PARTS } from "../../engine/logic/world";
import type { Id } from "../../engine/model/ids";
import type { Aftermath } from "../../engine/story/aftermath";
import { amended, type BeatRemarks, type Remarks, remarksOn } from "../../engine/story/remarks";
import { blank, type CardReview, reviewArc } from "../../engine/story/review";
import type { Passed, RouteReport } from "../../engine/story/route-report";
import type { RouteWish } from "../../engine/story/routes";
import type { ReviewerApi } from "../../workers/reviewer.worker";
import { useDocument } from "../document/document";
import { playedEdition } from "../document/editions";
import { PacedJob } from "./paced-job";
import { currentStory, type Story, watchStory } from "./story";
import { WorkerLink } from "./worker-link";

/** The remarks on a card or a beat are the same object until they say something else. */
export interface Review extends Remarks {
  isPending: boolean;
  /** Of what was played when it was made. Absent until the arc has been read. */
  edition?: string;
}

const PARTS = [...WORLD_PARTS, "arcs"] as const;
const UNREAD = { ...blank(""), ofWays: [] };
const NONE: Review = {
  cards: new Map(),
  beats: new Map(),
  links: [],
  isFaulty: false,
  isPlayable: false,
  isPending: true,
};

export const useReview = create<Review>(() => NONE);

export const useCardRemarks = (id: Id): CardReview => useReview(({ cards }) => cards.get(id) ?? UNREAD);
export const useBeatRemarks = (id: Id): BeatRemarks => useReview(({ beats }) => beats.get(id) ?? UNREAD);

/** The story that the review is of, and the key of its project. */
let read: { story: Story; key?: string } | undefined;
/** What the worker last said, which its next answer amends. */
let heard: Remarks | undefined;

const reviewer = new WorkerLink<ReviewerApi>(
  () => new Worker(new URL("../../workers/reviewer.worker.ts", import.meta.url), { type: "module" }),
  () => (heard = undefined),
);

async function review(story: Story): Promise<void> {
  const { id, arc } = story;
  const remarks = await reviewer
    .call((remote) => remote.remarks({ ...reviewer.updateFor(PARTS), arc: id }, id))
    .then((amendment) => (heard = amended(heard, amendment)))
    .catch(() => remarksOn(reviewArc(story.world, id, arc)));
  if (story !== currentStory()) return;
  read = { story, key: useDocument.getState().key };
  useReview.setState({ ...remarks, isPending: false, edition: playedEdition(id) });
}

const job = new PacedJob(() => (useReview.getState().isPending ? review(currentStory()) : undefined));

function followStory(): void {
  const story = currentStory();
  if (story === read?.story && !useReview.getState().isPending) return;
  if (story.id !== read?.story.id || useDocument.getState().key !== read.key) {
    read = undefined;
    useReview.setState(NONE, true);
  } else if (!useReview.getState().isPending) useReview.setState({ isPending: true });
  job.soon();
}

/** Reviews the arc on the board until the returned function is called. */
export function keepReviewing(): () => void {
  const stop = watchStory(followStory);
  followStory();
  return () => {
    stop();
    job.cancel();
  };
}

/** Undefined until the latest edit has been reviewed. */
export function latestReview(): Review | undefined {
  const known = useReview.getState();
  return known.isPending || read?.story !== currentStory() ? undefined : known;
}

/** Resolves once the latest edit has been reviewed, also if the board was not on screen when it was made. */
export async function reviewed(): Promise<Review> {
  followStory();
  while (useReview.getState().isPending) await job.now();
  return useReview.getState();
}

export const askAftermath = (id: Id, beat: Id, withFixed: boolean): Promise<Aftermath | undefined> =>
  reviewer.call((remote) => remote.aftermath({ ...reviewer.updateFor(PARTS), arc: id }, id, beat, withFixed));

export const askReadThrough = (id: Id, start: Start, moves: Move[]): Promise<ReadThrough> =>
  reviewer.call((remote) => remote.readThrough({ ...reviewer.updateFor(PARTS), arc: id }, id, start, moves));

export const askRoute = (id: Id, wish: RouteWish): Promise<RouteReport> =>
  reviewer.call((remote) => remote.route({ ...reviewer.updateFor(PARTS), arc: id }, id, wish));

export const askRoutesTo = (id: Id, beat: Id): Promise<Passed | undefined> =>
  reviewer.call((remote) => remote.routesTo({ ...reviewer.updateFor(PARTS), arc: id }, id, beat));

/** The answer to a question about the arc as it was last reviewed. The last one stays until the next has come. */
export function useAnswer<Question, Found>(
  question: Question | undefined,
  ask: (question: Question) => Promise<Found>,
): { question: Question; found: Found } | undefined {
  const edition = useReview((review) => (question === undefined || review.isPending ? undefined : review.edition));
  const [answer, setAnswer] = useState<{ question: Question; found: Found }>();
  useEffect(() => {
    if (question === undefined || edition === undefined) return;
    let isWanted = true;
    ask(question).then(
      (found) => isWanted && setAnswer({ question, found }),
      () => setAnswer(undefined),
    );
    return () => void (isWanted = false);
  }, [question, ask, edition]);
  return answer;
}
