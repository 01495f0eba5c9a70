import { CircleX, Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { Behavior } from "../../../engine/model/project";
import { isWithin, parentName } from "../../../engine/model/trees";
import { chooseStep, moveStep } from "../../commands/tree-edits";
import { describeStep, STEPS } from "../../forms/steps";
import { StatusMark, TreeCanvas } from "../../forms/tree-canvas";
import { layOut } from "../../forms/tree-layout";
import { useProblemsIn } from "../../jobs/checks";
import { usePlayback } from "../../run/playback";
import { useView } from "../../view/view";
import type { OpenAction } from "./open-action";
import { StepPicker } from "./step-picker";

function Step({ id, open, node }: { id: string; open: OpenAction; node: Behavior }): ReactNode {
  const status = usePlayback(({ nodes, phase }) => {
    const wasHalted =
      phase === "ended" ||
      Object.entries(nodes).some(([name, each]) => each !== "running" && isWithin(parentName(id), name));
    return nodes[id] === "running" && wasHalted ? undefined : nodes[id];
  });
  const fault = useProblemsIn(open.row).find(({ place }) => /node ([\d.]+)/.exec(place)?.[1] === id);
  const { icon: Icon, group } = STEPS[node.type];
  const { title, text } = describeStep(open.context, node);
  return (
    <div
      className="tree-step"
      data-group={group}
      data-status={status}
      data-faulty={fault !== undefined}
      title={fault?.message ?? text}
    >
      <Icon size={16} aria-hidden />
      <div className="grow">
        <strong className="row">
          <span className="clip">{title}</span>
          {node.type === "tint" && node.color && <i className="swatch" style={{ background: node.color }} />}
          {node.level !== undefined && <span className="badge">level {node.level}</span>}
        </strong>
        <p className="clip">{text}</p>
      </div>
      {fault ? <CircleX size={14} className="mark-error" aria-label={fault.message} /> : <StatusMark status={status} />}
    </div>
  );
}

export function ActionTree({ open, tree }: { open: OpenAction; tree: Behavior }): ReactNode {
  return (
    <TreeCanvas
      label="Behaviour tree"
      boxes={layOut(tree)}
      contentOf={({ name, node }) =>
        node ? (
          <Step id={name} open={open} node={node} />
        ) : (
          <StepPicker open={open} parent={parentName(name)} className="button add tree-adder nodrag nopan nokey">
            <Plus size={14} aria-hidden /> Add a step
          </StepPicker>
        )
      }
      chosen={useView((view) => view.node)}
      onChoose={chooseStep}
      canMove={() => true}
      onMove={moveStep}
    />
  );
}
