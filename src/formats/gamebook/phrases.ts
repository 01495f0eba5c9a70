/** A line's words about a particular cast, as text with forks in it. */
import { numbersIn } from "../../engine/dialogue/numbers";
import { agreeing, type Audience, caseFor, caseOfValue, genderIn, nameIn } from "../../engine/dialogue/render";
import { variantAt } from "../../engine/dialogue/variations";
import type { Counted, Part, Words } from "../../engine/dialogue/words";
import { possibleResults, typeOf } from "../../engine/logic/formula";
import { capitalise } from "../../engine/writing/letter-case";
import { withStop } from "../../engine/writing/sentences";
import { allOf, anyOf, type Expression, isValue, not } from "./expressions";
import { type Fork, type Phrase, possible } from "./passage";
import { isOfCategory } from "./plurals";
import type { Scripting } from "./scripting";

const LEAST_GROUPED = 1000;

const is = (left: Expression, right: number | string): Expression => ({ op: "=", left, right });

function fork(all: Fork["cases"], otherwise: Phrase): Phrase {
  const cases = possible([...all, { when: true, text: otherwise }]);
  return cases.length === 1 ? cases[0].text : [{ cases: cases.slice(0, -1), otherwise: cases[cases.length - 1].text }];
}

/** When it comes to no words. */
export function isEmpty(phrase: Phrase): Expression {
  return allOf(
    phrase.map((part) => {
      if (typeof part === "string") return part.trim() === "";
      if ("value" in part) return part.isText && is(part.value, "");
      return part.cases.reduceRight<Expression>((rest, { when, text }) => {
        const own = isEmpty(text);
        if (own === true || rest === true) return anyOf([own === true ? when : not(when), own === true ? rest : own]);
        return anyOf([allOf([when, own]), allOf([not(when), rest])]);
      }, isEmpty(part.otherwise));
    }),
  );
}

const withBranches = (part: Fork, edit: (branch: Phrase) => Phrase): Fork => ({
  ...part,
  cases: part.cases.map((each) => ({ ...each, text: edit(each.text) })),
  otherwise: edit(part.otherwise),
});

export function capitalised(phrase: Phrase, language?: string): Phrase {
  const first = phrase.at(0);
  if (first === undefined || (typeof first !== "string" && "value" in first)) return phrase;
  const edit = (branch: Phrase): Phrase => capitalised(branch, language);
  return phrase.with(0, typeof first === "string" ? capitalise(first, language) : withBranches(first, edit));
}

/** With a full stop wherever it ends without a mark. `before` is the text that leads up to it. */
export function stopped(phrase: Phrase, language?: string, before = ""): Phrase {
  const last = phrase.at(-1) ?? "";
  const lead =
    before +
    phrase
      .slice(0, -1)
      .map((part) => (typeof part === "string" ? part : "0"))
      .join("");
  if (typeof last !== "string" && "cases" in last)
    return phrase.with(
      -1,
      withBranches(last, (branch) => stopped(branch, language, lead)),
    );
  const whole = (lead + (typeof last === "string" ? last : "0")).trimEnd();
  const stop = withStop(whole, language).slice(whole.length);
  return stop === "" ? phrase : [...phrase, stop];
}

/** Ink's own variations count as ours do, unless one stands within a condition. */
function isLikeInk(words: Words, isConditional = false): boolean {
  return words.every((part) => {
    if (typeof part === "string" || part.type === "name" || part.type === "value") return true;
    if (part.type !== "variation")
      return ("cases" in part ? [...part.cases.values()] : [part.then, part.otherwise]).every((each) =>
        isLikeInk(each, true),
      );
    return (
      !isConditional && part.order !== "shuffle" && part.branches.every((each) => each.length > 0 && isLikeInk(each))
    );
  });
}

class Phrasing {
  constructor(
    private readonly scripting: Scripting,
    private readonly audience: Audience,
    private readonly isInks: boolean,
  ) {}

  private variation({ order, seed, branches }: Extract<Part, { type: "variation" }>, count: Expression): Phrase {
    const size = branches.length;
    if (typeof count === "number") {
      const variant = variantAt(order, size, seed, count);
      return this.phrase(branches.at(variant.index) ?? [], variant.count);
    }
    const isRound = order === "cycle" || order === "shuffle";
    const turn: Expression =
      order === "shuffle" ? { op: "shuffled", args: [count, size, seed] } : { op: "mod", left: count, right: size };
    function within(index: number): Expression {
      if (isRound) return { op: "quotient", args: [count, size] };
      return order === "stopping" && index === size - 1 ? { op: "-", left: count, right: index } : 0;
    }
    const cases = branches.map((branch, i) => ({
      when: is(isRound ? turn : count, i),
      text: this.phrase(branch, within(i)),
    }));
    const otherwise = order === "once" ? [] : (cases.pop()?.text ?? []);
    return cases.length === 0 ? otherwise : [{ cases, otherwise, ...(this.isInks && { order }) }];
  }

  private form(part: Extract<Part, { value: unknown; cases: unknown }>, count: Expression): Phrase {
    const { cast, language } = this.audience;
    const value = this.scripting.value(part.value, [...cast]);
    if (isValue(value)) return this.phrase(caseOfValue(part, value, language), count);
    const size: Expression = possibleResults(part.value)[0] < 0 ? { op: "abs", args: [value] } : value;
    const sort = { isOrdinal: part.type === "selectordinal", hasDecimals: this.scripting.hasDecimals };
    const isExact = (key: string): boolean => part.type !== "select" && key.startsWith("=");
    function conditionOf(key: string): Expression {
      if (part.type === "select") return is(value, key);
      return isExact(key) ? is(value, Number(key.slice(1))) : isOfCategory(numbersIn(language), key, size, sort);
    }
    const keys = [...part.cases.keys()]
      .filter((key) => key !== "other")
      .sort((a, b) => Number(isExact(b)) - Number(isExact(a)));
    return fork(
      keys.map((key) => ({ when: conditionOf(key), text: this.phrase(caseFor(part.cases, key), count) })),
      this.phrase(caseFor(part.cases), count),
    );
  }

  private part(part: Part, count: Expression): Phrase {
    const { scripting, audience } = this;
    if (typeof part === "string") return [part];
    switch (part.type) {
      case "name":
        return [nameIn(audience, part.term, part.isCapital)];
      case "gender":
        return this.phrase(caseFor(part.cases, genderIn(audience, part.term)), count);
      case "if": {
        const when = scripting.condition(part.when, [...audience.cast]);
        return fork([{ when, text: this.phrase(part.then, count) }], this.phrase(part.otherwise, count));
      }
      case "variation":
        return this.variation(part, count);
      case "value": {
        const value = scripting.value(part.value, [...audience.cast]);
        if (isValue(value)) return [typeof value === "string" ? value : numbersIn(audience.language).write(value)];
        if (typeOf(part.value) === "text") return [{ value, isText: true }];
        const [least, most] = possibleResults(part.value);
        const isPlain = least >= 0 && most < LEAST_GROUPED && !scripting.hasDecimals;
        return [{ value: isPlain ? value : { op: "number", args: [value] }, isText: false }];
      }
      default:
        return this.form(part, count);
    }
  }

  phrase(words: Words, count: Expression): Phrase {
    const phrase: Phrase = [];
    for (const part of agreeing(words, this.audience).flatMap((each) => this.part(each, count))) {
      const last = phrase.at(-1);
      if (typeof part !== "string" || typeof last !== "string") phrase.push(part);
      else phrase[phrase.length - 1] += last.endsWith(" ") ? part.replace(/^ +/, "") : part;
    }
    return phrase;
  }
}

/** `isOwn` says that these words stand in one place only, and are counted whenever they are shown. */
export function phraseOf(scripting: Scripting, audience: Audience, { words, count }: Counted, isOwn = false): Phrase {
  const times = count ? scripting.value(count) : 0;
  const plain = new Phrasing(scripting, audience, false).phrase(words, times);
  const isInks = isOwn && count !== undefined && isLikeInk(words) && isEmpty(plain) === false;
  return isInks ? new Phrasing(scripting, audience, true).phrase(words, times) : plain;
}
