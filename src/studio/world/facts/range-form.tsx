import type { ReactNode } from "react";
import { rangeOf } from "../../../engine/model/facts";
import { LIMITS } from "../../../engine/model/limits";
import type { Range } from "../../../engine/model/project";
import { Line, NumberField, Section, TextField } from "../../forms/fields";
import { faultInNumber, readNumber } from "../../forms/typed-values";
import { AmountField } from "../../forms/value-field";

export function RangeForm({ range, onChange }: { range: Range; onChange: (range: Range) => void }): ReactNode {
  const { least = -LIMITS.amount, most = LIMITS.amount, step } = range;
  const initial = Number(rangeOf({ counter: range })?.initial);
  /** What it starts at stays as it is, unless the new range leaves that out. */
  function put(fields: Range, start = initial): void {
    const next = { ...range, ...fields, initial: undefined };
    const kept = Math.max(next.least ?? start, Math.min(next.most ?? start, start));
    onChange(kept === rangeOf({ counter: next })?.initial ? next : { ...next, initial: kept });
  }
  function faultInEnd(end: "least" | "most", typed: string): string | undefined {
    if (typed.trim() === "") return undefined;
    const isCrossed = end === "least" ? readNumber(typed) >= most : readNumber(typed) <= least;
    const fault = faultInNumber(typed, { least: -LIMITS.amount, most: LIMITS.amount });
    return fault ?? (isCrossed ? "Its most must be above its least." : undefined);
  }
  const endField = (label: string, end: "least" | "most"): ReactNode => (
    <TextField
      label={label}
      className="text-value"
      inputMode="decimal"
      placeholder="no end"
      value={String(range[end] ?? "")}
      check={(typed) => faultInEnd(end, typed)}
      onChange={(typed) => put({ [end]: typed === "" ? undefined : readNumber(typed) })}
    />
  );
  return (
    <Section title="Range">
      <Line label="From">
        {endField("Least", "least")} to {endField("Most", "most")}
      </Line>
      <p className="muted">Whatever would take it out of its range cannot happen.</p>
      <Line label="Starts at">
        <AmountField label="Starts at" value={initial} range={range} onChange={(start) => put({}, start)} />
        <span className="muted">unless told otherwise</span>
      </Line>
      <Line label="Step">
        <AmountField
          label="Step"
          value={step ?? 1}
          range={{ least: 10 ** -LIMITS.decimals }}
          onChange={(next) => put({ step: next === 1 ? undefined : next })}
        />
        <span className="muted">for new effects, and the arrow keys</span>
      </Line>
      <Line label="By itself">
        <NumberField
          label="Gain an hour"
          value={range.perHour ?? 0}
          onChange={(perHour) => put({ perHour: perHour || undefined })}
        />
        <span className="muted">an hour in daily life, as a drive</span>
      </Line>
    </Section>
  );
}
