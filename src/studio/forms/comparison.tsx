/** The sign and the amount of a comparison or a change. Whatever has no picker is shown as a formula, and can be typed. */
import { Sigma } from "lucide-react";
import { type ReactNode, useState } from "react";
import { COMPARISONS, constant } from "../../engine/logic/arithmetic";
import { COMPARED } from "../../engine/logic/describe-values";
import { parseAmount } from "../../engine/logic/parse";
import { printAmount } from "../../engine/logic/print";
import { effectFor, relativeChangeOf } from "../../engine/logic/relative-change";
import { type Amount, beliefIn, type Compare, type Reading, type Sign } from "../../engine/logic/syntax";
import { rangeOf, type ValueRange } from "../../engine/model/facts";
import { lookup } from "../../engine/model/ids";
import { InputError } from "../../engine/model/problem";
import { Chooser, type Option } from "./chooser";
import { Select, TextField } from "./fields";
import { type Context, sentenceFor, suggestionsFor } from "./fitting";
import { ValueField } from "./value-field";

/** Undefined unless it is one of the world's values, with the right number of participants. */
export function rangeAt(context: Context, amount: Amount): ValueRange | undefined {
  const { setting, amounts = {} } = context;
  const belief = amount.op === "reading" ? beliefIn(amount) : undefined;
  if (belief) return rangeAt(context, { op: "reading", ...belief.about });
  if (amount.op !== "reading" || (amount.args.length === 0 && lookup(amounts, amount.fact) !== undefined))
    return undefined;
  const fact = lookup(setting.source.facts, amount.fact);
  return amount.args.length === (fact?.roles?.length ?? 0) ? rangeOf(fact) : undefined;
}

function faultInFormula(text: string): string | undefined {
  try {
    return void parseAmount(text);
  } catch (error) {
    if (error instanceof InputError) return error.reason;
    throw error;
  }
}

function FormulaField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: Amount;
  onChange: (amount: Amount) => void;
}): ReactNode {
  const text = printAmount(value);
  return (
    <TextField
      label={label}
      className="formula"
      value={text}
      title={text}
      spellCheck={false}
      check={faultInFormula}
      onChange={(typed) => onChange(parseAmount(typed))}
    />
  );
}

function signsFor({ isEffect, isClaim }: Context, range?: ValueRange): (readonly [Sign, string])[] {
  if (isClaim) return [["=", "exactly"]];
  if (range?.type === "text")
    return isEffect
      ? [
          ["=", "exactly"],
          ["+=", "added on"],
        ]
      : [
          ["=", COMPARED["="]],
          ["!=", COMPARED["!="]],
        ];
  return isEffect
    ? [
        ["+=", "more"],
        ["-=", "less"],
        ["=", "exactly"],
      ]
    : COMPARISONS.map((sign) => [sign, COMPARED[sign]]);
}

interface Props {
  context: Context;
  compare: Compare;
  onChange: (compare: Compare) => void;
}

/** For one that has more than a single value on its left. */
export function Formulas({ context, compare, onChange }: Props): ReactNode {
  const { left, sign, right } = compare;
  return (
    <span className="amount">
      <FormulaField label="Left formula" value={left} onChange={(next) => onChange({ ...compare, left: next })} />
      is
      <Select
        label="Sign"
        className="token"
        value={sign}
        options={signsFor(context)}
        onChange={(next) => onChange({ ...compare, sign: next })}
      />
      <FormulaField label="Right formula" value={right} onChange={(next) => onChange({ ...compare, right: next })} />
    </span>
  );
}

/** A change that is written to stop at the end of its range is shown as the plain change, and is written back so. */
export function plainly({ isEffect }: Context, compare: Compare, range: ValueRange): Compare & { stops: boolean } {
  const change = isEffect && range.type === "number" ? relativeChangeOf(compare, range) : undefined;
  if (!change?.stops) return { ...compare, stops: false };
  return { ...compare, sign: change.sign > 0 ? "+=" : "-=", right: change.amount, stops: true };
}

export function written({ stops, ...compare }: Compare & { stops: boolean }, range: ValueRange): Compare {
  const { left, sign, right } = compare;
  if (sign !== "+=" && sign !== "-=") return compare;
  return effectFor(left, { amount: right, sign: sign === "+=" ? 1 : -1, stops }, range);
}

export function SignAndAmount({ context, compare, range, onChange }: Props & { range: ValueRange }): ReactNode {
  const [isTyped, setTyped] = useState(false);
  const { facts } = context.setting.source;
  const shown = plainly(context, compare, range);
  const { sign, right } = shown;
  const put = (fields: Partial<typeof shown>): void => onChange(written({ ...shown, ...fields }, range));
  const isText = range.type === "text";
  const isOther = !isTyped && rangeAt(context, right) !== undefined;
  const isPlain = !isTyped && right.op === "constant";
  function options(): Option[] {
    const take = (amount: Amount) => (): void => {
      setTyped(false);
      put({ right: amount });
    };
    const readings = suggestionsFor({ ...context, isEffect: false }).flatMap(({ statement }): Reading[] => {
      if (statement.op !== "compare" || statement.left.op !== "reading") return [];
      return statement.sign === (isText ? "=" : ">=") ? [statement.left] : [];
    });
    return [
      { label: isText ? "A text" : "A number", choose: take(constant(isText ? "" : (range.step ?? 1))) },
      {
        label: "A formula",
        note: isText ? "'Sir ' + name(actor)" : "2 * price(item) + 5",
        choose: () => setTyped(true),
      },
      ...Object.keys(context.amounts ?? {}).map((fact) => ({
        label: `The ${fact}`,
        group: "Set on the card",
        choose: take({ op: "reading", fact, args: [] }),
      })),
      ...readings.map(({ fact, args }) => ({
        label: sentenceFor(context, facts[fact], args, true, "N"),
        group: "N, where",
        choose: take({ op: "reading", fact, args }),
      })),
    ];
  }
  const signs = (
    <Select
      label="Sign"
      className="token"
      value={sign}
      options={signsFor(context, range)}
      onChange={(next) => put({ sign: next })}
    />
  );
  const isAfter = sign === "+=" || sign === "-=";
  return (
    <span className="amount">
      {!isAfter && signs}
      {isPlain && (
        <ValueField
          label="Amount"
          value={right.value}
          range={{ step: range.step }}
          onChange={(value) => put({ right: constant(value) })}
        />
      )}
      {!isPlain && !isOther && <FormulaField label="Formula" value={right} onChange={(next) => put({ right: next })} />}
      <Chooser label="Take the amount from elsewhere" className="token" options={options}>
        {isOther ? "N" : <Sigma size={11} aria-hidden />}
      </Chooser>
      {isAfter && signs}
    </span>
  );
}

/** What happens at the end of the range, for a change that could reach one. */
export function AtTheEnd({ context, compare, range, onChange }: Props & { range: ValueRange }): ReactNode {
  const shown = plainly(context, compare, range);
  const withStop = (stops: boolean): Compare => written({ ...shown, stops }, range);
  if (!context.isEffect || withStop(true).sign === withStop(false).sign) return null;
  return (
    <>
      {", "}
      <Select
        label="At the end of its range"
        className="token"
        value={shown.stops}
        options={[
          [false, "if that fits"],
          [true, "as far as fits"],
        ]}
        onChange={(stops) => onChange(withStop(stops))}
      />
    </>
  );
}
