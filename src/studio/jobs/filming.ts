/** Stills and camera directions for the story on the board, made in a worker when they are first wanted. */
import type { Remote } from "comlink";
import { WORLD_PARTS } from "../../engine/logic/world";
import type { Id } from "../../engine/model/ids";
import type { Project } from "../../engine/model/project";
import type { FilmerApi } from "../../workers/film.worker";
import { performedProject, performing } from "../document/derived";
import { useView } from "../view/view";
import { currentStory, type Story } from "./story";
import { WorkerLink } from "./worker-link";

const PARTS = [...WORLD_PARTS, "assets", "lighting", "life", "endings"] as const;

export const newFilmer = (): WorkerLink<FilmerApi> =>
  new WorkerLink(() => new Worker(new URL("../../workers/film.worker.ts", import.meta.url), { type: "module" }));

export function loadStory(filmer: WorkerLink<FilmerApi>): Promise<void> {
  const { id } = currentStory();
  const changes = { ...filmer.updateFor([...PARTS, "arcs", "languages"]), ...performing() };
  return filmer.call((remote) => remote.load(changes, id, useView.getState().through));
}

const shared = newFilmer();
let loaded: { story: Story; project: Project; through?: Id; stills: Map<Id, Blob | undefined> } | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** One question at a time, so that one which is not wanted by its turn costs nothing. A failure answers undefined. */
export function askFilmer<T>(
  ask: (remote: Remote<FilmerApi>, stills: Map<Id, Blob | undefined>) => Promise<T>,
  isWanted: () => boolean,
): Promise<T | undefined> {
  async function inTurn(): Promise<T | undefined> {
    if (!isWanted()) return undefined;
    const story = currentStory();
    const project = performedProject();
    const { through } = useView.getState();
    try {
      let known = loaded;
      const isSame =
        known?.story === story &&
        known.project.arcs[story.id] === project.arcs[story.id] &&
        PARTS.every((part) => known?.project[part] === project[part]);
      if (!known || !isSame || known.through !== through) {
        loaded = known = { story, project, through, stills: isSame && known ? known.stills : new Map() };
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

export function stillOf(card: Id, isWanted: () => boolean): Promise<Blob | undefined> {
  return askFilmer(async (remote, stills) => {
    if (!stills.has(card)) stills.set(card, await remote.still(card, STILL_HEIGHT));
    return stills.get(card);
  }, isWanted);
}
