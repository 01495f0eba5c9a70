import type { ReactNode } from "react";
import { headsOf } from "../../engine/detail/membrane";
import { capitalise } from "../../engine/logic/describe";
import type { Setting } from "../../engine/logic/world";
import type { Triple } from "../../scenery/batch";
import { fogOver } from "../../scenery/fog";
import { usePlayback } from "../run/playback";
import { Anchored } from "./anchored";
import { onMap } from "./performance";
import type { Viewpoint } from "./viewpoint";

/** Among so many, an area is named only while it looks at least `LEAST_PIXELS` wide. */
const MANY_AREAS = 24;
const LEAST_PIXELS = 110;

export function LevelPips({ level, topLevel }: { level: number; topLevel: number }): ReactNode {
  return (
    <span className="pips" aria-hidden>
      {Array.from({ length: Math.min(topLevel, 6) }, (_, pip) => (
        <i key={pip} data-on={pip < level} style={{ height: 4 + pip * 2.5 }} />
      ))}
    </span>
  );
}

export function AreaLabels({
  world,
  viewpoint,
  topLevel,
  showsLevels = true,
}: {
  world: Setting;
  viewpoint: Viewpoint;
  topLevel: number;
  showsLevels?: boolean;
}): ReactNode {
  const levels = usePlayback((playback) => playback.levels);
  const points = usePlayback((playback) => playback.points);
  const heads = headsOf(world.space);
  const fogged = fogOver(world.space.places);
  const isCrowded = world.space.places.length > MANY_AREAS || fogged.includes(true);
  return world.space.places.map(({ id, area, centre, depth, children, bounds: { min, max } }, index) => {
    const level = points[index] === index ? levels.at(index) : undefined;
    const isWrapper = depth > 0 && !area.walled && children.some((child) => points[child] === child);
    if (level === undefined || fogged[index] || (isCrowded && (isWrapper || heads[index] !== index))) return null;
    function shown([x, y, z]: Triple): Triple | undefined {
      const [east, south] = onMap([x, z]);
      const pixels = viewpoint.pixelsPerMetre([east, y, south]) * (max[0] - min[0]);
      return isCrowded && pixels < LEAST_PIXELS ? undefined : [east, y, south];
    }
    // In the front left corner, clear of the wall, where it is least likely to hide a door.
    const width = max[0] - min[0];
    const isNarrow = width < 6;
    // On a small open area, it would hide whoever stands there.
    const isPad = isNarrow && !area.walled && max[1] - min[1] < 6;
    const corner: Triple = [
      isNarrow ? centre[0] : min[0] + (width > 12 ? 2 : 0.3),
      isPad ? 0 : 0.9,
      max[1] + (isPad ? 0.6 : -0.2),
    ];
    const name = capitalise(area.label.replace(/^the /i, ""));
    if (heads[index] !== index) {
      return (
        <Anchored key={id} viewpoint={viewpoint} at={() => shown([centre[0], 0, max[1]])}>
          <span className="inner-label">{name}</span>
        </Anchored>
      );
    }
    return (
      <Anchored key={id} viewpoint={viewpoint} at={() => shown(corner)}>
        <span
          className="area-label"
          role="img"
          aria-label={capitalise(area.label) + (showsLevels ? `: level ${level} of ${topLevel}` : "")}
          data-coarse={showsLevels && level === 1}
          data-centred={isNarrow}
        >
          {name}{" "}
          {showsLevels && (
            <>
              <LevelPips level={level} topLevel={topLevel} /> <b>{level}</b>
            </>
          )}
        </span>
      </Anchored>
    );
  });
}
