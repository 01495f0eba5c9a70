import { type ReactNode, useEffect, useState } from "react";
import type { Point } from "../../engine/model/project";
import type { DetailSettings } from "../../engine/model/viewing";
import { radians, stepFrom } from "../../engine/space/geometry";
import { extentOf } from "../../scenery/diorama";
import { directedView, type KeyShot, subjectsOf, type View } from "../../scenery/director";
import { askFilmer, useFilmEdition } from "../jobs/filming";
import { useOfStory } from "../jobs/story";
import { live, usePlayback } from "../run/playback";
import { tellsBoard, usePlayedWorld } from "../run/preview";
import { seek } from "../run/run";
import { CameraRig } from "../stage/camera-rig";
import { whereIs } from "../stage/performance";
import { selectedCards, useView } from "../view/view";

const EYE_HEIGHT = 1.7;

function observerView({ fieldOfView }: DetailSettings, aspect: number): View {
  const [{ position, heading }] = live.viewing.observers;
  const [x, z] = stepFrom(position, radians(heading), 10);
  const fov = (Math.atan(Math.tan(radians(Math.min(fieldOfView, 120)) / 2) / aspect) * 360) / Math.PI;
  return { eye: [position[0], EYE_HEIGHT, position[1]], target: [x, 0.4, z], fov };
}

/** The preview's camera, in whichever mode has been chosen. */
export function Lens({ settings, framing }: { settings: DetailSettings; framing: number }): ReactNode {
  const world = usePlayedWorld();
  const camera = usePlayback((playback) => playback.camera);
  const edition = useFilmEdition();
  const directedEdition = camera === "director" ? edition : undefined;
  const quest = useOfStory(({ arc }) => arc.quest);
  const framed = useOfStory(({ id, arc }) => ((arc.template ?? arc.quest) ? id : ""));
  const followed = useView(({ selection }) => (selection.type === "entity" ? selection.id : ""));
  const [directions, setDirections] = useState(new Map<string, KeyShot>());

  useEffect(() => {
    if (directedEdition === undefined) return undefined;
    let isWanted = true;
    void askFilmer(
      directedEdition,
      (remote) => remote.directions(),
      () => isWanted,
    ).then((found) => isWanted && found && setDirections(found));
    return () => void (isWanted = false);
  }, [directedEdition]);

  // A card that is chosen, or is given another shot, is shown as it will be filmed.
  const card = useView((view) => selectedCards(view).at(-1) ?? "");
  useEffect(() => {
    const { phase, running } = usePlayback.getState();
    const time = directions.get(card)?.time;
    const isShown = running.some((event) => event.card === card);
    if (camera === "director" && phase !== "playing" && time !== undefined && !isShown && tellsBoard()) seek(time);
  }, [camera, card, directions]);

  /** The selected character, or else those together in the first event. */
  function actors(): Point[] {
    const chosen = world.entityById.get(followed)?.index;
    const [event] = usePlayback.getState().running;
    if (chosen !== undefined) return [whereIs(chosen)].filter((point) => point !== undefined);
    const isCurrent = live.setting === world && event !== undefined;
    return isCurrent && live.frame ? subjectsOf(world, live.frame, event.performers).map(({ point }) => point) : [];
  }
  const directed = (aspect: number): View | undefined =>
    live.setting === world && live.frame ? directedView(world, live.frame, directions, aspect) : undefined;
  const view =
    camera === "director"
      ? directed
      : camera === "observer"
        ? (aspect: number) => observerView(settings, aspect)
        : undefined;
  // A generated quest takes up little of its world.
  const sites = Object.values(quest?.cast ?? {}).flatMap((id) => world.entityById.get(id)?.area?.outline ?? []);
  return (
    <CameraRig
      extent={() => (sites.length > 0 ? sites : extentOf(world))}
      framing={`${framing} ${framed}`}
      follow={camera === "follow" ? actors : undefined}
      view={view}
    />
  );
}
