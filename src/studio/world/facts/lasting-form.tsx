import type { ReactNode } from "react";
import { canLast } from "../../../engine/model/facts";
import { LIMITS } from "../../../engine/model/limits";
import type { Fact } from "../../../engine/model/project";
import { useSetting } from "../../document/derived";
import { Conditions } from "../../forms/conditions";
import { Check, Line, NumberField, Section } from "../../forms/fields";
import { Optional } from "../../forms/optional";

const USUAL_SECONDS = 60;

/** A fact that cannot last still has the form while it says that it does, so that this can be taken back. */
export function LastingForm({ fact, onChange }: { fact: Fact; onChange: (fields: Partial<Fact>) => void }): ReactNode {
  const setting = useSetting();
  const { lasts, afterwards, roles = [] } = fact;
  const isShown = lasts !== undefined || afterwards !== undefined;
  if (!isShown && !canLast(fact)) return null;
  return (
    <>
      <Optional feature="facts that last">
        <Section title="Time">
          <Check
            label="Lasts for a while"
            hint="Then it stops holding by itself."
            value={lasts !== undefined}
            onChange={(isOn) => onChange(isOn ? { lasts: USUAL_SECONDS } : { lasts: undefined, afterwards: undefined })}
          />
          {lasts !== undefined && (
            <Line label="Lasts for">
              <NumberField
                label="Lasts for"
                unit="s"
                value={lasts}
                least={0}
                most={LIMITS.seconds}
                check={(seconds) => (seconds > 0 ? undefined : "It has to last for more than 0 seconds.")}
                onChange={(seconds) => onChange({ lasts: seconds })}
              />
              <span className="muted">each time that it is made so</span>
            </Line>
          )}
        </Section>
      </Optional>
      {isShown && (
        <Conditions
          title="When it runs out"
          adding="Add an effect"
          context={{ setting, names: roles, isEffect: true }}
          texts={afterwards}
          onChange={(effects) => onChange({ afterwards: effects })}
        >
          <p className="muted small-print">
            To have an arc react, set a fact here and make that the arc&apos;s trigger.
          </p>
        </Conditions>
      )}
    </>
  );
}
