/** A language's plural rule as a condition that a hypertext can test. It is found by asking the rule about many numbers. */
import type { Numbers } from "../../engine/dialogue/numbers";
import { allOf, anyOf, type Expression, not } from "./expressions";

/** Beyond this, a rule goes by the last two digits, or by whole millions. */
const IRREGULAR = 200;
const REGULAR = 1100;
const MILLION = 1_000_000;

const upTo = (end: number): number[] => [...Array(end).keys()];
const mod = (left: Expression, right: number): Expression => ({ op: "mod", left, right });

/** `wanted` is in order. */
function among(left: Expression, wanted: number[]): Expression {
  const starts = wanted.filter((each) => !wanted.includes(each - 1));
  const ends = wanted.filter((each) => !wanted.includes(each + 1));
  return anyOf(
    starts.map((right, i): Expression =>
      right === ends[i]
        ? { op: "=", left, right }
        : allOf([right === 0 || { op: ">=", left, right }, { op: "<=", left, right: ends[i] }]),
    ),
  );
}

/** A simpler rule, with its exceptions among the first so many numbers. */
function amended(
  usual: Expression,
  left: Expression,
  end: number,
  was: (n: number) => boolean,
  is: (n: number) => boolean,
): Expression {
  const lost = upTo(end).filter((n) => was(n) && !is(n));
  const gained = upTo(end).filter((n) => !was(n) && is(n));
  return anyOf([allOf([usual, not(among(left, lost))]), among(left, gained)]);
}

/** `size` is never negative. A number with decimals is taken to go as the nearest half does. */
export function isOfCategory(
  { category }: Numbers,
  name: string,
  size: Expression,
  { isOrdinal, hasDecimals }: { isOrdinal: boolean; hasDecimals: boolean },
): Expression {
  const is = (n: number): boolean => category(n, isOrdinal) === name;
  const byTens = (n: number): boolean => is(REGULAR + (n % 100));
  const byUnits = (n: number): boolean => upTo(10).filter((tens) => byTens(tens * 10 + (n % 10))).length > 5;
  const units = upTo(10).filter(byUnits);
  const regular = amended(units.length === 10 || among(mod(size, 10), units), mod(size, 100), 100, byUnits, byTens);
  let whole = amended(regular, size, IRREGULAR, byTens, is);
  const isMillions = allOf([{ op: ">", left: size, right: 0 }, among(mod(size, MILLION), [0])]);
  if (is(MILLION) !== byTens(0)) whole = is(MILLION) ? anyOf([whole, isMillions]) : allOf([whole, not(isMillions)]);
  if (!hasDecimals) return whole;
  const below = (right: number): Expression => ({ op: "<", left: size, right });
  const broken = anyOf([is(0.5) && below(1), is(1.5) && allOf([not(below(1)), below(2)]), is(2.5) && not(below(2))]);
  if (broken === false && typeof whole === "object" && whole.op === "=") return whole;
  const isWhole = among(mod(size, 1), [0]);
  return anyOf([allOf([isWhole, whole]), allOf([not(isWhole), broken])]);
}
