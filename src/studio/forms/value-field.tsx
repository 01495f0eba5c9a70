import type { ReactNode } from "react";
import type { Value, ValueRange } from "../../engine/model/facts";
import { LIMITS } from "../../engine/model/limits";
import { NumberField, TextField } from "./fields";

interface Props {
  label: string;
  value: Value;
  range?: Pick<ValueRange, "least" | "most" | "step">;
  onChange: (value: Value) => void;
}

const faultInDecimals = (number: number): string | undefined =>
  Number(number.toFixed(LIMITS.decimals)) === number
    ? undefined
    : `It may have at most ${LIMITS.decimals} decimal places.`;

/** A number that a value can be. */
export function AmountField({
  range = {},
  ...props
}: {
  label: string;
  value: number | undefined;
  range?: Props["range"];
  onChange: (value: number) => void;
}): ReactNode {
  const { least = -LIMITS.amount, most = LIMITS.amount, step } = range;
  return <NumberField {...props} {...{ least, most, step }} check={faultInDecimals} />;
}

/** A number or a text, according to which it has. */
export function ValueField({ value, range, ...props }: Props): ReactNode {
  if (typeof value === "number") return <AmountField {...props} value={value} range={range} />;
  return (
    <TextField {...props} className="text-value" value={value} placeholder="empty" maxLength={LIMITS.textLength} />
  );
}
