import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { useDocument } from "../../document/document";
import { useTopLevel } from "../../forms/level-picker";
import { useRun } from "../../run/run";
import { timeOfDay } from "../../stage/clock";
import { colorOfLevel } from "../../forms/colors";
import { type Sample, useCensus } from "./census";

const written = (value: number): string =>
  value < 10 && value % 1 ? value.toFixed(1) : Math.round(value).toLocaleString("en");

/** The scale is logarithmic, as a handful at one level stand beside thousands at another. */
function Chart({
  title,
  history,
  series,
  levels,
}: {
  title: string;
  history: Sample[];
  series: "people" | "turns";
  levels: number[];
}): ReactNode {
  const first = history.at(0)?.time ?? 0;
  const last = history.at(-1)?.time ?? 0;
  const most = Math.log1p(Math.max(10, ...history.map((sample) => Math.max(...sample[series])))) * 1.05;
  const line = (level: number): string =>
    history
      .map(
        (sample) =>
          `${((sample.time - first) / Math.max(1, last - first)).toFixed(3)},${(1 - Math.log1p(sample[series][level]) / most).toFixed(3)}`,
      )
      .join(" ");
  return (
    <figure>
      <figcaption className="muted">{title}</figcaption>
      <svg
        viewBox="0 0 1 1"
        preserveAspectRatio="none"
        role="img"
        aria-label={`${title} by level over time, on a logarithmic scale`}
      >
        {levels.map((level) => (
          <polyline key={level} points={line(level)} style={{ stroke: colorOfLevel(level, levels.length) }} />
        ))}
      </svg>
    </figure>
  );
}

export function Charts(): ReactNode {
  const history = useCensus((census) => census.history);
  const people = useCensus((census) => census.report?.people);
  const hour = useRun(({ loaded }) => loaded?.hour) ?? 0;
  const top = useTopLevel();
  const levels = Array.from({ length: top }, (_, i) => top - i);
  const first = history.at(0);
  const last = history.at(-1);
  const total = last?.turns.reduce((sum, turns) => sum + turns, 0);
  const [before, setBefore] = useState<number>();
  const note = useEffectEvent(() => setBefore(total));
  useEffect(
    () =>
      useDocument.subscribe(
        ({ project }, old) =>
          (project.detail !== old.project.detail || project.markers !== old.project.markers) && note(),
      ),
    [],
  );
  const at = (sample: Sample): string => timeOfDay(hour + sample.time / 3_600_000);
  return (
    <section className="pane" aria-label="People and cost by level">
      <div className="bar">
        <h2 className="grow clip">By level</h2>
        <small
          className="muted clip"
          title={
            first &&
            last &&
            `${at(first)}–${at(last)}. Lately ${written(last.ms)} ms of work a town hour, which is less at a higher speed.`
          }
        >
          {total !== undefined
            ? `${written(total)} steps a minute${before === undefined ? "" : `, and ${written(before)} before the last change`}`
            : "Run it to see the charts"}
        </small>
      </div>
      <div className="by-level">
        <div className="charts">
          <Chart title="People" history={history} series="people" levels={levels} />
          <Chart title="Cost" history={history} series="turns" levels={levels} />
        </div>
        <div className="scroll" tabIndex={0} role="group" aria-label="Now">
          <table>
            <thead className="muted">
              <tr>
                <th scope="col">Level</th>
                <th scope="col">People</th>
                <th scope="col" title="How often someone's next step is worked out, in a minute of town time">
                  Steps/min
                </th>
              </tr>
            </thead>
            <tbody>
              {levels.map((level) => (
                <tr key={level}>
                  <th scope="row">
                    <i className="swatch" style={{ background: colorOfLevel(level, top) }} /> {level}
                  </th>
                  <td>{written(people?.[level] ?? 0)}</td>
                  <td>{last ? written(last.turns[level]) : "–"}</td>
                </tr>
              ))}
              {people && people[0] > 0 && (
                <tr
                  className="muted"
                  title="Those who do not exist at their area's level. They are kept until they do."
                >
                  <th scope="row">Kept</th>
                  <td>{written(people[0])}</td>
                  <td>0</td>
                </tr>
              )}
            </tbody>
          </table>
        </div>
      </div>
    </section>
  );
}
