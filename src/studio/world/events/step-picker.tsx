import { Hand } from "lucide-react";
import { createElement, type ReactNode } from "react";
import { capitalise } from "../../../engine/logic/describe";
import { rows } from "../../../engine/model/ids";
import { GAITS, GESTURES } from "../../../engine/model/look";
import type { Behavior } from "../../../engine/model/project";
import { addStep } from "../../commands/tree-edits";
import { currentProject } from "../../document/derived";
import { Chooser, type Option } from "../../forms/chooser";
import { namesFitting } from "../../forms/fitting";
import { castFor, isType, newStep, STEPS } from "../../forms/steps";
import { matches } from "../../ui/search-field";
import type { OpenAction } from "./open-action";

/** The affordances that the roles at hand can fill come first. */
export function callOptions({ row, context }: OpenAction, choose: (node: Behavior) => void): Option[] {
  const others = rows(currentProject().affordances).filter(([id]) => row.table !== "affordances" || id !== row.id);
  return others.map(([id, { label, roles }]) => ({
    label,
    group: roles.every(({ kind }) => namesFitting(context, kind).length > 0)
      ? "Affordances that fit"
      : "Other affordances",
    icon: () => <Hand size={15} aria-hidden />,
    choose: () => choose({ type: "call", affordance: id, cast: castFor(context, roles) }),
  }));
}

export function StepPicker({
  open,
  parent,
  className,
  children,
}: {
  open: OpenAction;
  parent: string;
  className: string;
  children: ReactNode;
}): ReactNode {
  function options(): Option[] {
    const calls = callOptions(open, (node) => addStep(parent, node));
    const steps = Object.keys(STEPS)
      .filter(isType)
      .filter((type) => type !== "call" && (type !== "achieve" || open.context.isLife))
      .map((type): Option => {
        const { name, icon, group, note } = STEPS[type];
        return {
          label: name,
          group,
          note,
          icon: () => createElement(icon, { size: 15, "aria-hidden": true }),
          choose: () => addStep(parent, newStep(type, open.context, open.doer)),
        };
      });
    return [...steps, ...calls.sort((a, b) => (a.group ?? "").localeCompare(b.group ?? ""))];
  }
  /** A gesture or a gait can be asked for by its own name. */
  function motions(query: string): Option[] {
    const act = newStep("gesture", open.context, open.doer);
    const walk = newStep("go-to", open.context, open.doer);
    return [
      ...GESTURES.map((gesture) => ({ name: gesture.replace("-", " "), node: { ...act, gesture } })),
      ...GAITS.map((gait) => ({ name: `${gait} to`, node: { ...walk, gait } })),
    ]
      .map(({ name, node }) => ({
        label: capitalise(name),
        group: "Motions",
        icon: () => createElement(STEPS[node.type].icon, { size: 15, "aria-hidden": true }),
        choose: () => addStep(parent, node),
      }))
      .filter(({ label }) => matches(label, query));
  }
  return (
    <Chooser
      label="Add a step"
      placeholder="Search steps, gestures and affordances"
      className={className}
      options={options}
      invent={motions}
    >
      {children}
    </Chooser>
  );
}
