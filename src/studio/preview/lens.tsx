import { type ReactNode, useEffect, useState } from "react";
import type { DetailSettings, Point } from "../../engine/model/project";
import { radians, stepFrom } from "../../engine/space/geometry";
import { extentOf } from "../../scenery/diorama";
import { type Direction, directedView, type View } from "../../scenery/director";
import { CameraRig } from "../stage/camera-rig";
import { whereIs } from "../stage/performance";
import { useStory } from "../store/derived";
import { askFilmer } from "../store/filming";
import { live, usePlayback } from "../store/playback";
import { useView } from "../store/view";

const EYE_HEIGHT = 1.7;

function observerView({ fieldOfView }: DetailSettings, aspect: number): View {
  const { position, heading } = live.observer;
  const [x, z] = stepFrom(position, radians(heading), 10);
  const fov = (Math.atan(Math.tan(radians(Math.min(fieldOfView, 120)) / 2) / aspect) * 360) / Math.PI;
  return { eye: [position[0], EYE_HEIGHT, position[1]], target: [x, 0.4, z], fov };
}

/** The preview's camera, in whichever mode has been chosen. */
export function Lens({ settings, framing }: { settings: DetailSettings; framing: number }): ReactNode {
  const story = useStory();
  const camera = usePlayback((playback) => playback.camera);
  const followed = useView(({ selection }) => (selection.type === "entity" ? selection.id : ""));
  const [directions, setDirections] = useState(new Map<string, Direction>());
  const { world } = story;

  useEffect(() => {
    let isWanted = camera === "director" && story.review.isPlayable;
    void askFilmer(
      (remote) => remote.directions(),
      () => isWanted,
    ).then((found) => isWanted && found && setDirections(found));
    return () => void (isWanted = false);
  }, [camera, story]);

  /** The selected character, or else whoever is acting. */
  function actors(): Point[] {
    const chosen = world.entityById.get(followed)?.index;
    const cast =
      chosen === undefined
        ? usePlayback
            .getState()
            .running.flatMap((event) => event.cast)
            .filter((entity) => world.entities[entity].character)
        : [chosen];
    return cast.map(whereIs).filter((point) => point !== undefined);
  }
  const directed = (aspect: number): View | undefined =>
    live.setting === world && live.frame ? directedView(world, live.frame, directions, aspect) : undefined;
  const view =
    camera === "director"
      ? directed
      : camera === "observer"
        ? (aspect: number) => observerView(settings, aspect)
        : undefined;
  return (
    <CameraRig
      extent={() => extentOf(world)}
      framing={framing}
      follow={camera === "follow" ? actors : undefined}
      view={view}
    />
  );
}
