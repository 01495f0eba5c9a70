import type { ReactNode } from "react";
import { capitalise } from "../../engine/logic/describe";
import type { World } from "../../engine/logic/world";
import { findCard, fullCast } from "../../engine/model/arcs";
import { POSE, STRIDE } from "../../engine/simulation/frame";
import { boundsOf } from "../../engine/space/geometry";
import { useStory } from "../store/derived";
import { live, usePlayback } from "../store/playback";
import { useView } from "../store/view";
import { Anchored } from "../stage/anchored";
import type { Triple } from "../../scenery/batch";
import { above } from "../stage/performance";
import type { Viewpoint } from "../stage/viewpoint";

interface Props {
  world: World;
  viewpoint: Viewpoint;
}

export function LevelPips({ level, topLevel }: { level: number; topLevel: number }): ReactNode {
  return (
    <span className="pips" aria-hidden>
      {Array.from({ length: Math.min(topLevel, 6) }, (_, pip) => (
        <i key={pip} data-on={pip < level} style={{ height: 4 + pip * 2.5 }} />
      ))}
    </span>
  );
}

export function AreaLabels({ world, viewpoint, topLevel }: Props & { topLevel: number }): ReactNode {
  const levels = usePlayback((playback) => playback.levels);
  return world.space.places.map(({ id, area, centre }, index) => {
    const level = levels.at(index);
    const { min, max } = boundsOf(area.outline);
    // In the front left corner, clear of the wall, where it is least likely to hide a door.
    const width = max[0] - min[0];
    const isNarrow = width < 6;
    const corner: Triple = [isNarrow ? centre[0] : min[0] + (width > 12 ? 2 : 0.3), 0.9, max[1] - 0.2];
    return (
      level !== undefined && (
        <Anchored key={id} viewpoint={viewpoint} at={() => corner}>
          <span
            className="area-label"
            role="img"
            aria-label={`${capitalise(area.label)}: level ${level} of ${topLevel}`}
            data-coarse={level === 1}
            data-centred={isNarrow}
          >
            {capitalise(area.label.replace(/^the /i, ""))} <LevelPips level={level} topLevel={topLevel} />{" "}
            <b>{level}</b>
          </span>
        </Anchored>
      )
    );
  });
}

/** Names over whoever is selected or acting, and what they say. */
export function Tags({ world, viewpoint, showsNames }: Props & { showsNames: boolean }): ReactNode {
  const { arc } = useStory();
  const selection = useView((view) => view.selection);
  const running = usePlayback((playback) => playback.running);
  const speech = usePlayback((playback) => playback.speech);
  const cards = selection.type === "cards" ? selection.ids.flatMap((id) => findCard(arc, id)?.card ?? []) : [];
  const ids = selection.type === "entity" ? [selection.id] : cards.flatMap((card) => Object.values(fullCast(card)));
  const named = ids.flatMap((id) => world.entityById.get(id)?.index ?? []);
  // A thing in someone's hands would put its name on top of theirs.
  const selected = named.filter((entity) => !named.includes(live.frame?.poses[entity * STRIDE + POSE.holder] ?? -1));
  const acting = running.flatMap(({ cast }) => cast).filter((entity) => world.entities.at(entity)?.character);
  return [...new Set([...(showsNames ? [...selected, ...acting] : []), ...speech.map(({ entity }) => entity)])].map(
    (index) => {
      const entity = world.entities.at(index);
      const line = speech.find((each) => each.entity === index)?.text;
      return (
        entity && (
          <Anchored key={index} viewpoint={viewpoint} at={() => above(index, entity.character ? 2.3 : 1.5)}>
            <span className="tag" data-selected={selected.includes(index)} data-speaking={line !== undefined}>
              {line ?? (selected.includes(index) && capitalise(entity.label))}
            </span>
          </Anchored>
        )
      );
    },
  );
}
