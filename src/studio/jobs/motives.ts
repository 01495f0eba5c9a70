/** The reasons for the cards on the board, and what they use that cannot be known. They come a little after the review. */
import { create } from "zustand";
import { hasMinds } from "../../engine/logic/history";
import { WORLD_PARTS } from "../../engine/logic/world";
import type { Id } from "../../engine/model/ids";
import type { Outlook } from "../../engine/story/motives/outlook";
import type { ToldReason } from "../../engine/story/motives/reasons";
import type { MotivesApi } from "../../workers/motives.worker";
import { PacedJob } from "./paced-job";
import { useReview } from "./reviews";
import { currentStory } from "./story";
import { WorkerLink } from "./worker-link";

interface Motives {
  reasons: Map<Id, ToldReason[]>;
  flags: Map<Id, string[]>;
}

const NONE: Motives = { reasons: new Map(), flags: new Map() };
const NOTHING: never[] = [];
const PARTS = [...WORLD_PARTS, "arcs"] as const;

const useMotives = create<Motives>(() => NONE);

export const useReasons = (card: Id): ToldReason[] => useMotives(({ reasons }) => reasons.get(card) ?? NOTHING);
export const useIgnorance = (card: Id): string[] => useMotives(({ flags }) => flags.get(card) ?? NOTHING);

const worker = new WorkerLink<MotivesApi>(
  () => new Worker(new URL("../../workers/motives.worker.ts", import.meta.url), { type: "module" }),
);

/** The edition and the arc that were last read to the end. */
let read: { id: Id; edition?: string } | undefined;

/** Until a card has been read again, it keeps the reasons that it had. */
async function readMotives(): Promise<void> {
  const story = currentStory();
  const { id } = story;
  const { edition, isPending, isFaulty } = useReview.getState();
  if (isPending || (read?.id === id && read.edition === edition)) return;
  if (read?.id !== id || isFaulty || !hasMinds(story.world)) useMotives.setState(NONE);
  read = { id };
  if (isFaulty || !hasMinds(story.world)) return;
  const flags = await worker.call((remote) => remote.begin({ ...worker.updateFor(PARTS), arc: id }, id));
  const fresh = new Map<Id, ToldReason[]>();
  while (story === currentStory()) {
    useMotives.setState(({ reasons }) => ({ flags, reasons: new Map([...reasons, ...fresh]) }));
    const found = await worker.call((remote) => remote.more());
    for (const { card, reasons } of found) fresh.set(card, reasons);
    if (found.length > 0 || story !== currentStory()) continue;
    read = { id, edition };
    return useMotives.setState({ reasons: fresh });
  }
}

const job = new PacedJob(() => readMotives().catch(() => useMotives.setState(NONE)));

/** Follows the reviews until the returned function is called. */
export function keepReadingMotives(): () => void {
  const stop = useReview.subscribe(({ isPending, edition }) => {
    if (edition === undefined) {
      read = undefined;
      useMotives.setState(NONE);
    } else if (!isPending) job.soon();
  });
  job.soon();
  return () => {
    stop();
    job.cancel();
  };
}

export const askOutlook = ({ id, beat, who }: Record<"id" | "beat" | "who", Id>): Promise<Outlook | undefined> =>
  worker.call((remote) => remote.outlook({ ...worker.updateFor(PARTS), arc: id }, id, beat, who));
