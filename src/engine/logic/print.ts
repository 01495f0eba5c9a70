import { printName, printReading, printValue, printValueOf } from "./print-atoms";
import type { Amount, Condition } from "./syntax";

const isBare = (amount: Amount): boolean => amount.op === "reading" && amount.args.length === 0;

function printPart(part: Condition, within: "not" | "and" | "or"): string {
  const isSeries = (part.op === "and" || part.op === "or") && part.parts.length > 0;
  const bindsLoosely = part.op === "if" || (isSeries && !(part.op === "and" && within === "or"));
  return bindsLoosely ? `(${printCondition(part)})` : printCondition(part);
}

/** Text that `parseCondition` reads back as the same condition. */
export function printCondition(condition: Condition): string {
  switch (condition.op) {
    case "atom":
      return printReading(condition);
    case "compare": {
      const { left, sign, right } = condition;
      // Without the brackets, it would be read as a question of who is who.
      const isLikeName = isBare(left) || (left.op === "constant" && typeof left.value === "number");
      const brackets = isLikeName && isBare(right) && (sign === "=" || sign === "!=") ? "()" : "";
      return `${printWithin(left, 1, false)} ${sign} ${printWithin(right, 1, false)}${brackets}`;
    }
    case "equal":
      return `${printName(condition.left)} = ${printName(condition.right)}`;
    case "is":
      return `${printName(condition.term)} is ${printName(condition.kind)}`;
    case "not":
      if (condition.of.op === "equal") return `${printName(condition.of.left)} != ${printName(condition.of.right)}`;
      return `not ${printPart(condition.of, "not")}`;
    case "and":
    case "or":
      if (condition.parts.length === 0) return condition.op === "and" ? "true" : "false";
      return condition.parts.map((part) => printPart(part, condition.op)).join(` ${condition.op} `);
    case "if":
      return `if ${printCondition(condition.when)} then ${printCondition(condition.then)}`;
    case "some":
    case "every": {
      const kind = condition.kind === undefined ? "" : `: ${printName(condition.kind)}`;
      return `${condition.op} ${printName(condition.name)}${kind} (${printCondition(condition.of)})`;
    }
  }
}

const tightnessOf = ({ op }: Amount): number => (op === "if" ? 0 : "+-".includes(op) ? 1 : "*/%".includes(op) ? 2 : 3);

function printWithin(part: Amount, least: number, isSuitability: boolean): string {
  const text = printAmount(part, isSuitability);
  return tightnessOf(part) < least ? `(${text})` : text;
}

/** Text that `parseAmount`, or `parseSuitability`, reads back as the same formula. */
export function printAmount(amount: Amount, isSuitability = false): string {
  const within = (part: Amount, least = 0): string => printWithin(part, least, isSuitability);
  switch (amount.op) {
    case "constant":
      return printValue(amount.value);
    case "reading":
      return printValueOf(amount, isSuitability);
    case "hour":
    case "chance":
      return amount.op;
    case "distance":
      return printReading({ fact: amount.op, args: [amount.from, amount.to] });
    case "min":
    case "max":
      return `${amount.op}(${within(amount.left)}, ${within(amount.right)})`;
    case "if":
      return `if ${printPart(amount.when, "or")} then ${within(amount.then, 1)} else ${within(amount.otherwise)}`;
    default:
      return `${within(amount.left, tightnessOf(amount))} ${amount.op} ${within(amount.right, tightnessOf(amount) + 1)}`;
  }
}
