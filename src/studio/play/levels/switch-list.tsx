import { ArrowDown, ArrowUp, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Switch } from "../../../engine/detail/switch-log";
import type { Setting } from "../../../engine/logic/world";
import { useSetting } from "../../document/derived";
import { clock } from "../../stage/clock";
import { counted } from "../../ui/counted";
import { shownSwitch, useInsight } from "./insight";
import { areaNameOf } from "./names";

export function titleOf(setting: Setting, { areas }: Switch): string {
  if (areas.length === 0) return "Ahead of the observer";
  return areaNameOf(setting, areas[0]) + (areas.length > 1 ? ` and ${areas.length - 1} more` : "");
}

function summaryOf({ from, to, steps }: Switch): string {
  if (steps.length === 0) return from > to ? "Details dropped" : "Nothing to refine";
  return `${counted(steps.length, "step")} became ${counted(steps.flatMap(({ ticks }) => ticks).length, "tick")}`;
}

export function SwitchList(): ReactNode {
  const setting = useSetting();
  const log = useInsight((insight) => insight.log);
  const shown = useInsight(shownSwitch);
  const choose = (id: number): void =>
    useInsight.setState(({ chosen }) => ({
      chosen: chosen === id ? undefined : id,
      step: undefined,
      tab: "refinement",
    }));
  return (
    <>
      <h3 className="eyebrow log-head" id="switches">
        Switches
      </h3>
      <div className="scroll">
        {log.length === 0 && <p className="muted log-head">None yet. Run the world, then drag the observer nearer.</p>}
        <ol className="switches" aria-labelledby="switches">
          {log.toReversed().map((entry) => {
            const { id, time, from, to, steps } = entry;
            return (
              <li key={id}>
                <button aria-pressed={entry === shown} onClick={() => choose(id)}>
                  {to > from ? <ArrowUp size={14} aria-hidden /> : <ArrowDown size={14} aria-hidden />}
                  <span className="clip">{titleOf(setting, entry)}</span>
                  <b>
                    {from} → {to}
                  </b>
                  <small className="muted clip">
                    {steps.some(({ failures }) => failures.length > 0) && (
                      <TriangleAlert size={11} aria-label="Not all could be refined" />
                    )}{" "}
                    {summaryOf(entry)}
                  </small>
                  <small className="muted">{clock(Math.floor(time / 1000))}</small>
                </button>
              </li>
            );
          })}
        </ol>
      </div>
    </>
  );
}
