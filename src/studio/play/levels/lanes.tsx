/** One switch's abstract steps above their refinement, in a lane for each subject. */
import { Route, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { type Act, detourersIn, type RefinedStep } from "../../../engine/detail/switch-log";
import type { Setting } from "../../../engine/logic/world";
import { useSetting } from "../../document/derived";
import { clock } from "../../stage/clock";
import { counted } from "../../ui/counted";
import { useDrawnStep } from "./detours";
import { shownSwitch, useInsight } from "./insight";
import { nameOf, wayText } from "./names";
import { titleOf } from "./switch-list";

const FATES = {
  dropped: "Nobody saw it, so it was dropped.",
  forced: "Its outcome was seen, so it stands, and the finer facts are left as they were.",
};

const widthOf = ({ ticks }: RefinedStep): number => Math.max(1, ticks.length);

function Cell({
  setting,
  act,
  span,
  sort,
}: {
  setting: Setting;
  act: Act | undefined;
  span?: number;
  sort: string;
}): ReactNode {
  return (
    <td colSpan={span} className={act ? sort : "idle"} title={act?.caption}>
      {act
        ? [
            act.label,
            act.way ? wayText(setting, act.way) : act.object !== undefined && `· ${nameOf(setting, act.object)}`,
          ]
            .filter(Boolean)
            .join(" ")
        : "idle"}
    </td>
  );
}

function Lane({
  setting,
  steps,
  subject,
  to,
}: {
  setting: Setting;
  steps: RefinedStep[];
  subject: number;
  to: number;
}): ReactNode {
  const own = (acts: Act[]): Act | undefined => acts.find((act) => act.subject === subject);
  return (
    <tbody aria-label={nameOf(setting, subject)}>
      <tr>
        <th scope="row">
          {nameOf(setting, subject)} <small className="muted">abstract</small>
        </th>
        {steps.map((step, i) =>
          step.folded === undefined ? (
            <Cell key={i} setting={setting} act={own(step.acts)} span={widthOf(step)} sort="abstract" />
          ) : (
            <td key={i} colSpan={widthOf(step)} className="abstract">
              Only the outcome of these older steps was kept
            </td>
          ),
        )}
      </tr>
      <tr>
        <th scope="row">
          <small className="muted">at level {to}</small>
        </th>
        {steps.flatMap((step, i) => {
          const failure = step.failures.find((each) => each.subject === subject);
          if (failure ?? (own(step.acts) && !own(step.ticks.flat()))) {
            return (
              <td key={i} colSpan={widthOf(step)} className={failure ? "failed" : "idle"}>
                {failure ? "No refinement" : "changed nothing"}
              </td>
            );
          }
          const isOwn = (act: Act | undefined): boolean =>
            act?.label === own(step.acts)?.label && String(act?.way) === String(own(step.acts)?.way);
          return (step.ticks.length > 0 ? step.ticks : [[]]).map((tick, j) => (
            <Cell key={`${i} ${j}`} setting={setting} act={own(tick)} sort={isOwn(own(tick)) ? "kept" : "added"} />
          ));
        })}
      </tr>
    </tbody>
  );
}

export function Lanes(): ReactNode {
  const setting = useSetting();
  const entry = useInsight(shownSwitch);
  const drawn = useDrawnStep();
  const heading = useRef<HTMLTableCellElement>(null);
  const drawnIndex = drawn && entry?.steps.indexOf(drawn);
  useEffect(
    () => void heading.current?.scrollIntoView({ block: "nearest", inline: "start" }),
    [entry?.id, entry?.expanded, drawnIndex],
  );
  if (!entry?.steps.length) {
    const quiet =
      entry &&
      (entry.from > entry.to
        ? "Lowering takes no search: the finer facts are set aside, and their last values kept."
        : "No agent had done anything there unseen, so there was nothing to refine.");
    return (
      <div className="empty">
        <Route size={26} aria-hidden />
        <strong>
          {entry
            ? `${titleOf(setting, entry)}: level ${entry.from} to ${entry.to}`
            : "What was done unseen is worked out when someone looks"}
        </strong>
        <p>
          {quiet ??
            "Run the world for a few steps, then drag the observer close to an agent. A character becomes an agent on its page in World, under Wants."}
        </p>
      </div>
    );
  }
  const { steps, to, expanded, id } = entry;
  const subjects = new Set(
    steps.flatMap(({ acts, ticks, failures }) => [...acts, ...ticks.flat(), ...failures].map(({ subject }) => subject)),
  );
  return (
    <div className="scroll lanes-pane">
      <p>
        <strong>
          {titleOf(setting, entry)}: refined to level {to}
        </strong>{" "}
        <span className="muted">
          by trying {counted(expanded, "action")}. Choose a step to draw it: dashed as it was, solid as it became.
        </span>
      </p>
      <div className="lanes-scroll" tabIndex={0} role="group" aria-label="Lanes">
        <table className="lanes">
          <thead>
            <tr>
              <td />
              {steps.map((step, i) => (
                <th key={i} colSpan={widthOf(step)} scope="colgroup" ref={step === drawn ? heading : undefined}>
                  <button aria-pressed={step === drawn} onClick={() => useInsight.setState({ chosen: id, step: i })}>
                    {step.folded === undefined
                      ? `${clock(Math.floor(step.time / 1000))}, level ${step.level}`
                      : `${counted(step.folded, "action")} folded`}
                    {detourersIn(step).length > 0 && step.failures.length === 0 && " · detour"}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          {[...subjects]
            .sort((a, b) => a - b)
            .map((subject) => (
              <Lane key={subject} setting={setting} steps={steps} subject={subject} to={to} />
            ))}
        </table>
      </div>
      {steps.flatMap(({ acts, failures, level }, i) =>
        failures.map(({ subject, fate, isUndecided }) => (
          <p key={`${i} ${subject}`} className="note" role="status">
            <TriangleAlert size={13} aria-hidden />
            <span>
              “{acts.find((act) => act.subject === subject)?.caption ?? `What ${nameOf(setting, subject)} did earlier`}”
              happened at level {level}, but{" "}
              {isUndecided ? "the search reached its limit before finding a way" : "there is no way"} to do it at level{" "}
              {to} that fits what was seen. {FATES[fate]}
            </span>
          </p>
        )),
      )}
    </div>
  );
}
