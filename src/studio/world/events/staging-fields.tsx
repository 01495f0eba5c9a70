/** The fields of a step that only acts: who does it, to whom, and how. */
import type { ReactNode } from "react";
import { builtInKind } from "../../../engine/editing/kinds";
import { capitalise } from "../../../engine/logic/describe";
import { GAITS, GESTURES } from "../../../engine/model/look";
import type { Behavior } from "../../../engine/model/project";
import { HAND_PROPS } from "../../../scenery/props";
import { useDocument } from "../../document/document";
import { Check, ColorField, Line, NumberField, Segments, Select, TextField } from "../../forms/fields";
import { Participant } from "../../forms/statement";
import type { OpenAction } from "./open-action";

export interface Props<T = Behavior> {
  open: OpenAction;
  node: T;
  onChange: (node: Behavior) => void;
}

export function Staging({ open: { context }, node, onChange }: Props): ReactNode {
  const itemKind = useDocument(({ project }) => builtInKind(project, "carrying", 1));
  return (
    <>
      {"who" in node && (
        <Line label="Who">
          <Participant context={context} label="Who" value={node.who} onChange={(who) => onChange({ ...node, who })} />
        </Line>
      )}
      {"item" in node && (
        <Line label="What">
          <Participant
            context={context}
            label="What"
            kind={itemKind}
            value={node.item}
            onChange={(item) => onChange({ ...node, item })}
          />
        </Line>
      )}
      {node.type === "put-down" && (
        <Line label="On">
          <Participant
            context={context}
            label="Support"
            value={node.to}
            none="the ground"
            more={[{ label: "The ground", choose: () => onChange({ ...node, to: undefined }) }]}
            onChange={(to) => onChange({ ...node, to })}
          />
        </Line>
      )}
      {"to" in node && node.type !== "put-down" && (
        <Line label={node.type === "sit" ? "On" : node.type === "look-at" ? "At" : "To"}>
          <Participant context={context} label="Target" value={node.to} onChange={(to) => onChange({ ...node, to })} />
        </Line>
      )}
      {node.type === "go-to" && (
        <Line label="How">
          <Segments
            label="Gait"
            value={node.gait ?? "walk"}
            options={GAITS.map((each) => [each, capitalise(each)] as const)}
            onChange={(gait) => onChange({ ...node, gait: gait === "walk" ? undefined : gait })}
          />
        </Line>
      )}
      {node.type === "hold" && (
        <Line label="Holds">
          <Select
            label="Prop"
            value={node.shape}
            options={[
              [undefined, "Nothing"],
              ...Object.keys(HAND_PROPS).map((each) => [each, capitalise(each)] as const),
            ]}
            onChange={(shape) => onChange({ ...node, shape })}
          />
        </Line>
      )}
      {"gesture" in node && (
        <Line label="Does">
          <Select
            label="Gesture"
            value={node.gesture}
            options={GESTURES.map((each) => [each, capitalise(each.replace("-", " "))] as const)}
            onChange={(gesture) => onChange({ ...node, gesture })}
          />
        </Line>
      )}
      {"text" in node && (
        <Line label="Says">
          <TextField
            label="Words"
            value={node.text}
            onFocus={({ target }) => target.select()}
            onChange={(text) => onChange({ ...node, text })}
          />
        </Line>
      )}
      {node.type === "tint" && (
        <Line label="Colour">
          {node.color !== undefined && (
            <ColorField label="Tint" value={node.color} onChange={(color) => onChange({ ...node, color })} />
          )}
          <Check
            label="Back to its own"
            value={node.color === undefined}
            onChange={(isOwn) => onChange({ ...node, color: isOwn ? undefined : "#7fe3b0" })}
          />
        </Line>
      )}
      {"seconds" in node && (
        <Line label="For">
          <NumberField
            label="Seconds"
            unit="s"
            value={node.seconds}
            least={0}
            step={0.1}
            onChange={(seconds) => onChange({ ...node, seconds })}
          />
        </Line>
      )}
    </>
  );
}
