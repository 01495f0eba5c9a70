import type { ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import { capitalise } from "../../engine/logic/describe";
import type { Setting } from "../../engine/logic/world";
import { findCard, fullCast } from "../../engine/model/arcs";
import type { Id } from "../../engine/model/ids";
import type { Arc } from "../../engine/model/project";
import { POSE, STRIDE } from "../../engine/simulation/frame";
import { useOfStory } from "../jobs/story";
import { live, usePlayback } from "../run/playback";
import { Anchored } from "../stage/anchored";
import { above } from "../stage/performance";
import type { Viewpoint } from "../stage/viewpoint";
import { type Selection, useView } from "../view/view";

interface Props {
  world: Setting;
  viewpoint: Viewpoint;
}

function namedBy(selection: Selection, arc: Arc): Id[] {
  if (selection.type === "entity") return [selection.id];
  const cards = selection.type === "cards" ? selection.ids.flatMap((id) => findCard(arc, id)?.card ?? []) : [];
  return cards.flatMap((card) => Object.values(fullCast(card)));
}

/** Names over whoever is selected or acting. Whoever speaks has a bubble instead. */
export function Tags({ world, viewpoint }: Props): ReactNode {
  const selection = useView((view) => view.selection);
  const running = usePlayback((playback) => playback.running);
  const speech = usePlayback((playback) => playback.speech);
  const ids = useOfStory(useShallow(({ arc }) => namedBy(selection, arc)));
  const named = ids.flatMap((id) => world.entityById.get(id)?.index ?? []);
  // A thing in someone's hands would put its name on top of theirs.
  const selected = named.filter((entity) => !named.includes(live.frame?.poses[entity * STRIDE + POSE.holder] ?? -1));
  const acting = running.flatMap(({ cast }) => cast).filter((entity) => world.entities.at(entity)?.character);
  return [...new Set([...selected, ...acting])].map((index) => {
    const entity = world.entities.at(index);
    return (
      entity &&
      !speech.some((line) => line.entity === index) && (
        <Anchored key={index} viewpoint={viewpoint} at={() => above(index, entity.character ? 2.3 : 1.5)}>
          <span className="tag" data-selected={selected.includes(index)}>
            {selected.includes(index) && capitalise(entity.label)}
          </span>
        </Anchored>
      )
    );
  });
}
