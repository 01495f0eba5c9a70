/** What makes an affordance something that people choose by themselves. */
import { CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { lookup } from "../../../engine/model/ids";
import { setFields } from "../../commands/row-edits";
import { useDocument } from "../../document/document";
import { Conditions } from "../../forms/conditions";
import { faultIn } from "../../forms/faults";
import { Line, Section, Select, TextField } from "../../forms/fields";
import { IntentionPicker } from "../../forms/intention-picker";
import { useTopLevel } from "../../forms/level-picker";
import { Estimator } from "./estimator";
import type { OpenAction } from "./open-action";

export function InDailyLife({
  open: {
    row: { id },
    context,
    doer = "user",
  },
}: {
  open: OpenAction;
}): ReactNode {
  const row = { table: "affordances", id } as const;
  const top = useTopLevel();
  const affordance = useDocument(({ project }) => lookup(project.affordances, id));
  if (!affordance) return null;
  const { serves, suitability, atomic, tree, roles } = affordance;
  const fault = suitability?.trim() ? faultIn(context, suitability, true) : undefined;
  const levels = Array.from({ length: Math.max(top, atomic?.below ?? 1) - 1 }, (_, i) => i + 2);
  return (
    <>
      <Section title="In daily life">
        <Line label="Serves">
          <IntentionPicker
            label="Serves"
            none="No intention"
            value={serves}
            onChange={(next) => setFields(row, { serves: next })}
          />
        </Line>
        {serves !== undefined && (
          <>
            <Line label="Suitability">
              <TextField
                label="Suitability"
                className="grow code"
                spellCheck={false}
                placeholder={`10 - distance(${doer}, ${roles.at(0)?.id ?? doer})`}
                value={suitability}
                onChange={(next) => setFields(row, { suitability: next || undefined })}
              />
            </Line>
            {fault ? (
              <p className="note error" role="status">
                <CircleX size={13} aria-hidden /> {fault.message}
              </p>
            ) : (
              <p className="muted">
                The highest is taken. Use numbers, facts, <code>+ - * /</code>, <code>distance(a, b)</code>,{" "}
                <code>hour</code>, <code>chance</code> and <code>if … then … else</code>.
              </p>
            )}
            {tree && (
              <Line label="Its tree">
                <Select
                  label="Its tree runs"
                  className="grow"
                  value={atomic?.below}
                  options={[
                    [undefined, "Always runs"],
                    ...levels.map((level) => [level, `Runs from level ${level}`] as const),
                  ]}
                  onChange={(below) =>
                    setFields(row, { atomic: below === undefined ? undefined : { ...atomic, below } })
                  }
                />
              </Line>
            )}
          </>
        )}
      </Section>
      {serves !== undefined && tree && atomic && (
        <Conditions
          title={`As one step, below level ${atomic.below}`}
          adding="Add what its tree would do"
          context={{ ...context, isEffect: true }}
          texts={atomic.effects}
          onChange={(effects) =>
            setFields(row, { atomic: { below: atomic.below, ...(effects.length > 0 && { effects }) } })
          }
        >
          <Estimator id={id} affordance={affordance} />
        </Conditions>
      )}
    </>
  );
}
