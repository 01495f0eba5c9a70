/** The tree of areas, outermost at the top, with the membrane as a line under the last of them that exist. */
import type { ReactNode } from "react";
import { capitalise } from "../../../engine/logic/describe";
import type { Space } from "../../../engine/space/space";
import { addressOf, withAddress } from "../../forms/area-list";
import { colorOfLevel } from "../../forms/colors";
import { useTopLevel } from "../../forms/level-picker";
import { usePlayback } from "../../run/playback";
import { useRun } from "../../run/run";
import { onMap } from "../../stage/performance";
import { flyTo } from "../../stage/run-stage";
import { counted } from "../../ui/counted";
import { useCensus } from "./census";

interface Cell {
  area: number;
  /** As shares of the whole width. */
  left: number;
  width: number;
  isPoint: boolean;
}

const MOST_CELLS = 1500;

/** What is in more detail gets more room. */
function layOut({ places }: Space, points: number[], levels: number[]): Cell[] {
  const isPoint = (area: number): boolean =>
    points[area] === area && places[area].children.every((child) => points[child] !== child);
  const sum = (areas: number[]): number => areas.reduce((total, area) => total + weightOf(area), 0);
  const weights: number[] = [];
  function weightOf(area: number): number {
    const { children, depth } = places[area];
    const own =
      points[area] !== area ? 1 : (levels[area] >= 4 ? levels[area] : 1) * (depth === 0 && children.length > 0 ? 9 : 1);
    return (weights[area] ??= isPoint(area) || children.length === 0 ? own : sum(children));
  }
  const cells: Cell[] = [];
  function spread(areas: number[], from: number, room: number): void {
    const total = sum(areas);
    let left = from;
    for (const area of areas) {
      const width = (room * weightOf(area)) / total;
      cells.push({ area, left, width, isPoint: isPoint(area) });
      if (points[area] === area || places.length <= MOST_CELLS) spread(places[area].children, left, width);
      left += width;
    }
  }
  spread(
    [...places.keys()].filter((area) => places[area].parent < 0),
    0,
    1,
  );
  return cells;
}

export function MembraneDiagram(): ReactNode {
  const loaded = useRun((run) => run.loaded);
  const headcount = useCensus((census) => census.report?.headcount);
  const top = useTopLevel();
  const levels = usePlayback((playback) => playback.levels);
  const points = usePlayback((playback) => playback.points);
  const copy = usePlayback((playback) => playback.copy);
  const places = loaded?.setting.space.places ?? [];
  const cells = loaded && points.length === places.length ? layOut(loaded.setting.space, points, levels) : [];
  const depths = places.reduce((most, { depth }) => Math.max(most, depth + 1), 1);
  const percent = (share: number): string => `${(share * 100).toFixed(2)}%`;
  const line = cells
    .filter(({ isPoint }) => isPoint)
    .flatMap(({ area, left, width }) =>
      [left, left + width].map((x) => `${x.toFixed(4)},${(places[area].depth + 1) / depths}`),
    );
  return (
    <section className="pane" aria-label="The membrane">
      <div className="bar">
        <h2 className="grow clip">
          The membrane{loaded && loaded.copies > 1 && <span className="muted"> of copy {copy + 1}</span>}
        </h2>
        <small className="muted clip">Below the line, nothing exists</small>
      </div>
      <div className="membrane">
        {cells.map(({ area, left, width }) => {
          const {
            id,
            depth,
            area: { label, outline },
          } = places[area];
          const style = {
            left: percent(left),
            width: percent(width),
            top: percent(depth / depths),
            height: percent(1 / depths),
          };
          const name = capitalise(label.replace(/^the /i, ""));
          const people = headcount ? `, ${counted(headcount[area] ?? 0, "person", "people")}` : "";
          const title = `${withAddress(name, loaded ? addressOf(loaded.setting.space, area) : "")}: level ${levels[area]}${people}`;
          return points[area] === area ? (
            <button
              key={id}
              style={{ ...style, background: colorOfLevel(levels[area], top) }}
              title={title}
              aria-label={title}
              tabIndex={depth === 0 ? 0 : -1}
              onClick={() => flyTo({ points: () => outline.map(onMap), span: 8 })}
            >
              <span>{name}</span>
            </button>
          ) : (
            <i key={id} style={style} />
          );
        })}
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden>
          <polyline points={line.join(" ")} />
        </svg>
      </div>
    </section>
  );
}
