/** Turns PDDL's effects into the condition language. */
import type { Condition } from "../../engine/logic/syntax";
import { type Expression, fail, headOf, itemsOf, operandsOf } from "./expressions";
import { asCall, CHANGES, isNumber, TOTAL_COST } from "./fluents";
import { combined, hasValue, isArithmetic, readAmount } from "./read-amounts";
import { allOf, NOTHING, partsOf, type Translator } from "./translate";

export interface Outcome {
  effect: Condition;
  /** That nothing which the effect reads is without a value. */
  need: Condition;
}

const NO_OUTCOME: Outcome = { effect: NOTHING, need: NOTHING };

const isNothing = (part: Condition): boolean => ("of" in part ? isNothing(part.of) : partsOf(part).length === 0);

/** A number, or a function that never changes, is a cost that a story can have. Any other only has to have a value. */
function readCost(translator: Translator, amount: Expression, isNested: boolean): Outcome {
  const { symbols, fluents } = translator;
  const isPlain = !isArithmetic(amount) && amount.word !== "?duration" && !fluents.changes(asCall(amount));
  if (isPlain && !isNested) {
    translator.costs.push(amount);
    return { effect: NOTHING, need: allOf(isNumber(amount) ? [] : hasValue(translator, asCall(amount))) };
  }
  symbols.note(
    amount,
    "Not carried over: this cost. Only a number or a function that never changes can be, outside when and forall.",
  );
  return { effect: NOTHING, need: allOf(readAmount(translator, amount).needs) };
}

function readChange(translator: Translator, expression: Expression, isNested: boolean): Outcome {
  const verb = headOf(expression);
  const [term, by] = operandsOf(expression, 2);
  const call = asCall(term);
  if (verb === "increase" && headOf(call) === TOTAL_COST) {
    const outcome = readCost(translator, by, isNested);
    if (!translator.fluents.keepsTotalCost) return outcome;
  }
  const target = readAmount(
    translator,
    isArithmetic(call) || isNumber(term) ? fail(term, `"${verb}" changes a function.`) : call,
  );
  let change = readAmount(translator, by);
  if (verb.startsWith("scale")) change = combined(verb === "scale-up" ? "*" : "/", target, change);
  const sign = verb === "increase" ? "+=" : verb === "decrease" ? "-=" : "=";
  const effect: Condition = { op: "compare", left: target.amount, sign, right: change.amount };
  return verb === "assign"
    ? { effect: allOf([effect, ...target.needs]), need: allOf(change.needs) }
    : { effect, need: allOf([...target.needs, ...change.needs]) };
}

function readConditional(translator: Translator, expression: Expression): Outcome {
  const [test, body] = operandsOf(expression, 2);
  const { undefinedComparisons } = translator;
  const when = translator.condition(test);
  const mayBeUndefined = translator.undefinedComparisons > undefinedComparisons;
  const { effect, need } = readEffect(translator, body, true);
  const guarded = (then: Condition): Condition => (isNothing(then) ? NOTHING : { op: "if", when, then });
  // It is undecided where it would hold if its undefined comparisons came out one way, and not the other.
  const isDecided: Condition = mayBeUndefined
    ? { op: "if", when: translator.condition(test, false), then: when }
    : NOTHING;
  return { effect: guarded(effect), need: allOf([isDecided, guarded(need)]) };
}

export function readEffect(translator: Translator, expression: Expression, isNested = false): Outcome {
  const [head, ...rest] = itemsOf(expression, "an effect");
  if (!head) return NO_OUTCOME;
  const positive = head.word === "not" ? operandsOf(expression, 1)[0] : expression;
  if (translator.isModal(positive)) {
    const isGiven = positive === expression;
    const intention = translator.symbols.intentions.atom(translator, positive, isGiven);
    if (intention) return { effect: isGiven ? intention : { op: "not", of: intention }, need: NOTHING };
    translator.symbols.note(expression, `Not carried over: the effect "${headOf(positive)}".`);
    return NO_OUTCOME;
  }
  if (CHANGES.includes(head.word) && !translator.isPlainAtom(expression))
    return readChange(translator, expression, isNested);
  switch (head.word) {
    case "and": {
      const parts = rest.map((part) => readEffect(translator, part, isNested));
      return { effect: allOf(parts.map(({ effect }) => effect)), need: allOf(parts.map(({ need }) => need)) };
    }
    case "not":
      return { effect: { op: "not", of: translator.atom(positive) }, need: NOTHING };
    case "forall":
      return translator.quantified("every", expression, (inner, each) => {
        const { effect, need } = readEffect(translator, inner, true);
        return { effect: isNothing(effect) ? NOTHING : each(effect), need: isNothing(need) ? NOTHING : each(need) };
      });
    case "when":
      return readConditional(translator, expression);
    default:
      return { effect: translator.atom(expression), need: NOTHING };
  }
}
