/** Stills and camera directions for the story on the board, made in a worker when they are first wanted. */
import type { Remote } from "comlink";
import { WORLD_PARTS } from "../../engine/logic/world";
import type { Id } from "../../engine/model/ids";
import type { RouteWish } from "../../engine/story/routes";
import type { FilmerApi } from "../../workers/film.worker";
import { performing } from "../document/derived";
import { playedEdition } from "../document/editions";
import { editsPaused } from "../document/pause";
import { selectedCards, useView } from "../view/view";
import { useReview } from "./reviews";
import { currentStory } from "./story";
import { WorkerLink } from "./worker-link";

const PARTS = [...WORLD_PARTS, "assets", "lighting", "life", "endings", "arcs", "languages"] as const;

export const newFilmer = (): WorkerLink<FilmerApi> =>
  new WorkerLink(() => new Worker(new URL("../../workers/film.worker.ts", import.meta.url), { type: "module" }));

export function loadStory(filmer: WorkerLink<FilmerApi>): Promise<void> {
  const { id } = currentStory();
  const changes = { ...filmer.updateFor(PARTS), ...performing() };
  return filmer.call((remote) => remote.load(changes, id, useView.getState().route));
}

const shared = newFilmer();
let loaded: { edition: string; route?: RouteWish; stills: Map<Id, Blob | undefined> } | undefined;
let queue: Promise<unknown> = Promise.resolve();

const inLanguage = (edition: string | undefined, language: Id = ""): string => `${edition} ${language}`;

/** What there is to film, which changes only when what is played does. Undefined while the story cannot be played. */
export function useFilmEdition(): string | undefined {
  const edition = useReview((review) => (review.isPlayable ? review.edition : undefined));
  const language = useView((view) => view.language);
  return edition && inLanguage(edition, language);
}

/**
 * One question at a time, so that one which is not wanted by its turn, or is about an edition that has passed, costs
 * nothing. That, or a failure, answers undefined.
 */
export function askFilmer<T>(
  edition: string,
  ask: (remote: Remote<FilmerApi>, stills: Map<Id, Blob | undefined>) => Promise<T>,
  isWanted: () => boolean,
): Promise<T | undefined> {
  async function inTurn(): Promise<T | undefined> {
    const { route, language } = useView.getState();
    if (!isWanted() || edition !== inLanguage(playedEdition(currentStory().id), language)) return undefined;
    try {
      let known = loaded;
      if (known?.edition !== edition || known.route !== route) {
        loaded = known = { edition, route, stills: known?.edition === edition ? known.stills : new Map() };
        await loadStory(shared);
      }
      const { stills } = known;
      return await shared.call((remote) => ask(remote, stills));
    } catch {
      shared.stop();
      return (loaded = undefined);
    }
  }
  const answer = queue.then(inTurn);
  queue = answer;
  return answer;
}

const STILL_HEIGHT = 216;
const HEAD_START_MS = 50;

/** Drawing would slow the edits, and the next of them would put the picture out of date, so it waits for a pause. */
export async function stillOf(edition: string, card: Id, isWanted: () => boolean): Promise<Blob | undefined> {
  await editsPaused();
  // Many cards are in sight, and the one that is being worked on comes first.
  if (!selectedCards().includes(card)) await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
  return askFilmer(
    edition,
    async (remote, stills) => {
      if (!stills.has(card)) stills.set(card, await remote.still(card, STILL_HEIGHT));
      return stills.get(card);
    },
    isWanted,
  );
}
