import type { ReactNode } from "react";
import { Section } from "../../forms/fields";
import { useIsRepeated } from "../../run/hooks";
import { clock } from "../../stage/clock";
import { Hint } from "../../ui/hint";
import { useInsight } from "./insight";

const WIDTH = 200;
const HEIGHT = 70;

const COUNTS = [
  ["computed", "Actions that are known in full detail, because they were seen or have been refined."],
  ["delayed", "Actions whose details are put off. They are worked out if an observer comes."],
  ["avoided", "Actions whose details will never be worked out: they ran as one step, or have been folded together."],
] as const;

export function Costs(): ReactNode {
  const costs = useInsight((insight) => insight.costs);
  const counts = useInsight((insight) => insight.counts);
  const isRepeated = useIsRepeated();
  const [time, actual, full] = costs.at(-1) ?? [0, 0, 0];
  const most = Math.max(actual, full, 1) * 1.05;
  const line = (series: 1 | 2): string =>
    [[0, 0, 0], ...costs]
      .map((cost) => `${(cost[0] / Math.max(1, time)) * WIDTH},${HEIGHT * (1 - cost[series] / most)}`)
      .join(" ");
  const ms = (value: number): string => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
  return (
    <Section title="Cost so far" aside={<span className="muted">{clock(Math.floor(time / 1000))}</span>}>
      <svg
        className="cost-chart"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`Processor time: ${ms(actual)} with levels, and ${ms(full)} always in full`}
      >
        <polyline className="full" points={line(2)} />
        <polyline className="actual" points={line(1)} />
      </svg>
      <dl className="cost-key">
        <dt className="actual">With levels</dt>
        <dd>{ms(actual)}</dd>
        <dt className="full">Always in full</dt>
        <dd>{ms(full)}</dd>
      </dl>
      {isRepeated && <p className="muted">A repeated world is too large to be run in full beside this one.</p>}
      {actual > full && actual > 5 && (
        <p className="muted">
          Each jump is a refinement. With so little to leave out, one can cost more than the absence saved.
        </p>
      )}
      <p className="eyebrow">The details of actions</p>
      <div className="counts" role="group" aria-label="Details">
        {COUNTS.map(([name, hint]) => (
          <Hint key={name} text={hint}>
            <p tabIndex={0}>
              <b>{counts[name].toLocaleString("en")}</b> <span className="muted">{name}</span>
            </p>
          </Hint>
        ))}
      </div>
    </Section>
  );
}
