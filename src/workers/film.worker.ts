/** Directs a story, and makes its stills and its video. To cancel, the studio ends the worker. */
import { expose } from "comlink";
import { capitalise } from "../engine/logic/describe";
import type { Id } from "../engine/model/ids";
import { oneTown } from "../engine/model/life-options";
import type { Arc } from "../engine/model/project";
import type { RouteWish } from "../engine/story/routes";
import { endingCalled, endingMs } from "../engine/writing/endings";
import { type Section, storyboardOf } from "../exports/storyboard";
import { navigatorFor } from "../navigation/nav-meshes";
import { extentOf } from "../scenery/diorama";
import { directedView, type KeyShot, subjectsOf, type View, viewOf, WIDE } from "../scenery/director";
import { Film } from "../scenery/film";
import { loadModels, takeModelsFrom } from "../scenery/models";
import { Photographer } from "../scenery/photographer";
import { project, type ShownUpdate, update, world } from "./mirrored-world";

export interface VideoOptions {
  format: "webm" | "mp4";
  height: number;
  hasCaptions: boolean;
}

const ASPECT = 16 / 9;
const FRAMES_A_SECOND = 24;
const CLOSING_MS = 800;
const MOST_CAPTIONS = 2;

const photographer = new Photographer();
let story: { id: Id; arc: Arc; route?: RouteWish } | undefined;
/** By the beat that each goes through. That of the chosen route has none. */
const films = new Map<Id | undefined, Film>();

takeModelsFrom(() => project().assets);

function loaded(): { id: Id; arc: Arc } {
  if (!story) throw new Error("There is no story to film.");
  return story;
}

function film(through?: Id): Film {
  const { id, arc } = loaded();
  const route = through === undefined ? story?.route : { through };
  const made = films.get(through) ?? new Film(world(), id, arc, navigatorFor(world()), oneTown(project()), route);
  films.set(through, made);
  return made;
}

/** In an arc that branches, a card may be on another route than the one that is shown. */
function filmWith(card: Id): Film {
  const known = [film(), ...films.values()].find((each) => each.plays(card));
  return known ?? film(story?.arc.beats.find(({ cards }) => cards.some(({ id }) => id === card))?.id);
}

const wholeWorld = (): View => viewOf([...extentOf(world()), [0, 0]], WIDE, ASPECT);
const sizeFor = (height: number): { width: number; height: number } => ({
  width: Math.round((height * ASPECT) / 2) * 2,
  height,
});

const filmer = {
  load(changes: ShownUpdate, id: Id, route?: RouteWish): void {
    update(changes);
    story = { id, arc: project().arcs[id], route };
    films.clear();
  },

  directions: (): Map<Id, KeyShot> => film().directions,

  storyboard: (route?: RouteWish): Section[] => storyboardOf(project(), world(), loaded().id, loaded().arc, route),

  /** A card's key moment. Undefined for a card that is never played. */
  async still(card: Id, height: number): Promise<Blob | undefined> {
    await loadModels();
    const showing = filmWith(card);
    const direction = showing.directionOf(card);
    if (!direction) return undefined;
    const moment = showing.frameAt(direction.time);
    // A line that takes several parts is shown by its first.
    const speech = moment.speech
      .filter(({ entity = -1 }) => direction.cast.includes(entity))
      .map((line) => ({ ...line, start: moment.time }));
    const frame = { ...moment, speech };
    const points = subjectsOf(world(), frame, direction.cast).map(({ point }) => point);
    const view = points.length > 0 ? viewOf(points, direction, ASPECT) : wholeWorld();
    photographer.take(world(), frame, view, {
      ...sizeFor(height),
      lettering: height < 300 ? 0.085 : 0.055,
      lighting: project().lighting,
    });
    return photographer.canvas.convertToBlob({ type: "image/jpeg", quality: 0.88 });
  },

  /** `report` is told the share that is done. */
  async video(
    { format, height, hasCaptions }: VideoOptions,
    report: (share: number) => void,
  ): Promise<Blob | { error: string }> {
    const [media] = await Promise.all([import("mediabunny"), loadModels()]);
    const container = format === "mp4" ? new media.Mp4OutputFormat() : new media.WebMOutputFormat();
    const codec = await media.getFirstEncodableVideoCodec(
      format === "mp4" ? ["avc", "vp9"] : ["vp9", "vp8"],
      sizeFor(height),
    );
    if (!codec) return { error: `This browser cannot encode ${format === "mp4" ? "MP4" : "WebM"} video.` };
    const output = new media.Output({ format: container, target: new media.BufferTarget() });
    const source = new media.CanvasSource(Object.assign(photographer.canvas, sizeFor(height)), {
      codec,
      bitrate: media.QUALITY_HIGH,
    });
    output.addVideoTrack(source, { frameRate: FRAMES_A_SECOND });
    await output.start();

    const shown = film();
    const setting = world();
    const { length, ending: id } = shown.schedule;
    const ending = id === undefined ? undefined : endingCalled(project().endings, id);
    const last = length + CLOSING_MS;
    const count = Math.ceil(((last + (ending ? endingMs(ending) : 0)) / 1000) * FRAMES_A_SECOND);
    let view = wholeWorld();
    for (let i = 0; i < count; i++) {
      const time = Math.round((i * 1000) / FRAMES_A_SECOND);
      const frame = shown.frameAt(time);
      const captions = frame.running
        .slice(0, hasCaptions ? MOST_CAPTIONS : 0)
        .map(({ caption, start, end }) => ({ text: capitalise(caption, project().writtenIn), start, end }));
      view = directedView(setting, frame, shown.directions, ASPECT) ?? view;
      photographer.take(setting, frame, view, {
        ...sizeFor(height),
        lettering: 0.04,
        lighting: project().lighting,
        captions,
        ending: ending && time >= last ? { words: ending, share: (time - last) / endingMs(ending) } : undefined,
      });
      await source.add(i / FRAMES_A_SECOND, 1 / FRAMES_A_SECOND);
      if (i % 4 === 0) report(i / count);
    }
    await output.finalize();
    return new Blob([output.target.buffer ?? new ArrayBuffer(0)], { type: container.mimeType });
  },
};

export type FilmerApi = typeof filmer;
expose(filmer);
