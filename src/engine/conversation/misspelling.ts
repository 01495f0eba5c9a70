/** Finding the name that was probably meant. */
import { folded } from "./names";

const LEAST_LETTERS = 3;
const LONG = 7;

/** Whether at most `slips` letters were added, left out, changed, or swapped with the next. */
function isWithin(a: string, b: string, slips: number): boolean {
  if (Math.abs(a.length - b.length) > slips) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  if (at === a.length || at === b.length) return true;
  if (slips === 0) return false;
  const rest = (inA: number, inB: number): boolean => isWithin(a.slice(at + inA), b.slice(at + inB), slips - 1);
  return rest(1, 1) || rest(1, 0) || rest(0, 1) || (a[at] === b[at + 1] && a[at + 1] === b[at] && rest(2, 2));
}

const withoutDigits = (name: string): string => name.replace(/[\p{N}\s_-]+/gu, "");

/** "Guard 2" is no slip for "Guard 1". */
export function likelyMeant(name: string, others: string[]): string | undefined {
  const own = folded(name);
  const isNumbered = (other: string): boolean =>
    /\p{N}/u.test(own + other) && withoutDigits(own) === withoutDigits(other);
  const within = (slips: number): string | undefined =>
    others.find((each) => {
      const other = folded(each);
      return other !== own && other.length >= LEAST_LETTERS && isWithin(own, other, slips) && !isNumbered(other);
    });
  return own.length < LEAST_LETTERS ? undefined : (within(1) ?? (own.length >= LONG ? within(2) : undefined));
}
