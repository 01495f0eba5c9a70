/** Walks over a condition as it is written. */
import { type Amount, beliefIn, believedBy, type Condition, type Reading } from "./syntax";

type Edit = (reading: Reading) => Reading;

/** In a belief, it is the fact believed that is edited. */
function edited({ fact, args }: Reading, edit: Edit): Reading {
  const belief = beliefIn({ fact, args });
  return belief ? believedBy(belief.who, edited(belief.about, edit)) : edit({ fact, args });
}

function amountWith(amount: Amount, edit: Edit): Amount {
  const inner = (part: Amount): Amount => amountWith(part, edit);
  if (amount.op === "reading") return { ...amount, ...edited(amount, edit) };
  if ("left" in amount) return { ...amount, left: inner(amount.left), right: inner(amount.right) };
  if (amount.op !== "if") return amount;
  const when = withReadings(amount.when, edit);
  return { ...amount, when, then: inner(amount.then), otherwise: inner(amount.otherwise) };
}

/** The condition with each fact and value that it names edited. */
export function withReadings(condition: Condition, edit: Edit): Condition {
  const inner = (part: Condition): Condition => withReadings(part, edit);
  if (condition.op === "atom") return { ...condition, ...edited(condition, edit) };
  if (condition.op === "compare")
    return { ...condition, left: amountWith(condition.left, edit), right: amountWith(condition.right, edit) };
  if (condition.op === "if") return { ...condition, when: inner(condition.when), then: inner(condition.then) };
  if ("of" in condition) return { ...condition, of: inner(condition.of) };
  return "parts" in condition ? { ...condition, parts: condition.parts.map(inner) } : condition;
}

export function readingsIn(condition: Condition): Reading[] {
  const readings: Reading[] = [];
  withReadings(condition, (reading) => (readings.push(reading), reading));
  return readings;
}

function termsInAmount(amount: Amount): string[] {
  if (amount.op === "reading") return amount.args;
  if (amount.op === "distance") return [amount.from, amount.to];
  if (amount.op === "if") return [...termsIn(amount.when), ...[amount.then, amount.otherwise].flatMap(termsInAmount)];
  return "left" in amount ? [amount.left, amount.right].flatMap(termsInAmount) : [];
}

/** The participants that a condition names, other than its own variables. */
export function termsIn(condition: Condition): string[] {
  switch (condition.op) {
    case "atom":
      return condition.args;
    case "compare":
      return [condition.left, condition.right].flatMap(termsInAmount);
    case "equal":
      return [condition.left, condition.right];
    case "is":
      return [condition.term];
    case "not":
      return termsIn(condition.of);
    case "and":
    case "or":
      return condition.parts.flatMap(termsIn);
    case "if":
      return [...termsIn(condition.when), ...termsIn(condition.then)];
    default:
      return termsIn(condition.of).filter((name) => name !== condition.name);
  }
}
