import { type Amount, type Condition, FORMULA_WORDS, KEYWORDS, type Reading } from "./syntax";

export const printName = (name: string): string => (KEYWORDS.has(name) || /^\d+$/.test(name) ? `"${name}"` : name);

const printReading = ({ fact, args }: Reading): string =>
  printName(fact) + (args.length ? `(${args.map(printName).join(", ")})` : "");

/** Never with an exponent, which the language lacks. */
const printNumber = (value: number): string => (/e-/.test(String(value)) ? value.toFixed(20) : String(value));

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
    case "count": {
      const { counter, sign, amount } = condition;
      if (typeof amount === "number") return `${printReading(counter)} ${sign} ${printNumber(amount)}`;
      // Without the brackets, it would be read as a question of who is who.
      const brackets = counter.args.length + amount.args.length === 0 && (sign === "=" || sign === "!=") ? "()" : "";
      return `${printReading(counter)} ${sign} ${printReading(amount)}${brackets}`;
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

const tightnessOf = ({ op }: Amount): number => (op === "if" ? 0 : "+-".includes(op) ? 1 : "*/".includes(op) ? 2 : 3);

/** Text that `parseAmount` reads back as the same formula. */
export function printAmount(amount: Amount): string {
  const within = (part: Amount, least: number): string =>
    tightnessOf(part) < least ? `(${printAmount(part)})` : printAmount(part);
  switch (amount.op) {
    case "number":
      return printNumber(amount.value);
    case "reading":
      return FORMULA_WORDS.has(amount.fact)
        ? printReading({ ...amount, fact: `"${amount.fact}"` })
        : printReading(amount);
    case "hour":
    case "chance":
      return amount.op;
    case "distance":
      return printReading({ fact: amount.op, args: [amount.from, amount.to] });
    case "min":
    case "max":
      return `${amount.op}(${printAmount(amount.left)}, ${printAmount(amount.right)})`;
    case "if":
      return `if ${printPart(amount.when, "or")} then ${within(amount.then, 1)} else ${printAmount(amount.otherwise)}`;
    default:
      return `${within(amount.left, tightnessOf(amount))} ${amount.op} ${within(amount.right, tightnessOf(amount) + 1)}`;
  }
}
