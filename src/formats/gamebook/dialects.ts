/** Expressions as ink and SugarCube write them, with the same results as the runtime's. */
import { SEEDS } from "../../engine/dialogue/variations";
import { COMPARISONS, SCALE } from "../../engine/logic/arithmetic";
import { LIMITS } from "../../engine/model/limits";
import type { Expression, Variable } from "./expressions";

type Helper = "round" | "/" | "%" | "min" | "max" | "if" | "quotient" | "shuffled" | "abs" | "number" | "plain";

export interface Dialect {
  text(text: string): string;
  /** In place of the usual signs. */
  signs: Record<string, string>;
  /** The functions for what the language lacks, or does differently. A `source` must be in the story that calls it. */
  functions: Record<Helper, { name: string; source?: string }>;
}

const inkFunction = (name: string, parameters: string, ...body: string[]): { name: string; source: string } => ({
  name,
  source: [`=== function ${name}(${parameters}) ===`, ...body].join("\n"),
});

const unlessZero = ["{ _b == 0:", "    ~ return 0", "}"];

const inkText = (text: string): string =>
  `"${text.replace(/[\r\n\u0085\u2028\u2029]/g, " ").replace(/[^\p{L}\p{N} .,]/gu, (sign) => (sign.length > 1 ? sign : `\\${sign}`))}"`;

/** Ink's own shuffle goes by chance. This is that of engine/dialogue/variations.ts. */
const INK_SHUFFLE = `// Which of _size texts is shown after _count showings. Each round goes through all of them.
=== function _shuffled(_count, _size, _seed) ===
{ _size < 3:
    ~ return (_count + _seed) % _size
}
~ temp _round = _count / _size
~ temp _place = _count % _size
{ _round > 0 and _place < 2:
    { _dealt(0, _size, _seed, _round) == _dealt(_size - 1, _size, _seed, _round - 1):
        ~ _place = 1 - _place
    }
}
~ return _dealt(_place, _size, _seed, _round)

=== function _dealt(_place, _size, _seed, _round) ===
~ return _swapped(_place, _size - 1, (((_seed + (_round % 1000) * 7919) % ${SEEDS}) * 75 + 74) % ${SEEDS})

=== function _swapped(_place, _last, _draw) ===
{ _last == 0:
    ~ return _place
}
~ _draw = (_draw * 75 + 74) % ${SEEDS}
~ temp _other = _draw % (_last + 1)
{
- _place == _last:
    ~ _place = _other
- _place == _other:
    ~ _place = _last
}
~ return _swapped(_place, _last - 1, _draw)`;

/** With the language's marks and groups, in the digits 0 to 9. */
function inkNumber(language: string): string {
  const format = new Intl.NumberFormat([language, "en"], { numberingSystem: "latn" });
  const parts = format.formatToParts(-123456789.5);
  const mark = (type: string): string => inkText(parts.find((part) => part.type === type)?.value ?? "");
  const digits = parts.filter(({ type }) => type === "integer").at(-2)?.value.length ?? 3;
  return `// A number as the story's language writes it.
=== function _number(_a) ===
{ _a < 0:
    ~ return ${inkText(format.format(-1).slice(0, -1))} + _number(0 - _a)
}
~ temp _whole = INT(_a)
~ temp _part = INT((_a - _whole) * ${SCALE} + 0.5)
~ temp _text = "" + _whole
{ _whole >= ${format.format(1000).length > 4 ? 1000 : 10_000}:
    ~ _text = _grouped(_whole, 1000)
}
{ _part > 0:
    ~ return _text + ${mark("decimal")} + _digits(_part, ${SCALE / 10}, false)
}
~ return _text

=== function _grouped(_a, _group) ===
{ _a < _group:
    ~ return "" + _a
}
~ return _grouped(_a / _group, ${10 ** digits}) + ${mark("group")} + _digits(_a % _group, _group / 10, true)

=== function _digits(_a, _unit, _padded) ===
{ _unit == 0 or (_a == 0 and not _padded):
    ~ return ""
}
~ return "" + (_a / _unit) + _digits(_a % _unit, _unit / 10, _padded)`;
}

/** These names begin with an underscore, as no variable's or knot's does. Ink divides whole numbers without a remainder. */
export const inkDialect = (language: string): Dialect => ({
  text: inkText,
  signs: { "=": "==", mod: "%" },
  functions: {
    round: inkFunction("_rounded", "_a", `~ return FLOOR(FLOAT(_a) * ${SCALE} + 0.5) / ${SCALE}.0`),
    "/": inkFunction("_divided", "_a, _b", ...unlessZero, "~ return FLOAT(_a) / _b"),
    "%": inkFunction(
      "_remainder",
      "_a, _b",
      ...unlessZero,
      "{ _a == FLOOR(_a) and _b == FLOOR(_b):",
      "    ~ return _a % _b",
      "}",
      `~ return (FLOOR(FLOAT(_a) * ${SCALE} + 0.5) % FLOOR(FLOAT(_b) * ${SCALE} + 0.5)) / ${SCALE}.0`,
    ),
    min: { name: "MIN" },
    max: { name: "MAX" },
    if: inkFunction("_either", "_test, _a, _b", "{ _test:", "    ~ return _a", "}", "~ return _b"),
    quotient: inkFunction("_quotient", "_a, _b", "~ return _a / _b"),
    shuffled: { name: "_shuffled", source: INK_SHUFFLE },
    abs: inkFunction("_abs", "_a", "~ return MAX(_a, 0 - _a)"),
    plain: { name: "" },
    number: { name: "_number", source: inkNumber(language) },
  },
});

const sugarFunction = (name: string, parameters: string, result: string): { name: string; source: string } => ({
  name: `setup.${name}`,
  source: `<<run setup.${name} = function (${parameters}) { return ${result}; }>>`,
});

const SUGAR_SHUFFLE = `<<run setup.shuffled = function (count, size, seed) {
  function dealt(place, round) {
    var draw = (((seed + (round % 1000) * 7919) % ${SEEDS}) * 75 + 74) % ${SEEDS};
    for (var last = size - 1; last gt 0; last--) {
      draw = (draw * 75 + 74) % ${SEEDS};
      var other = draw % (last + 1);
      place = place == last ? other : place == other ? last : place;
    }
    return place;
  }
  if (size lt 3) return (count + seed) % size;
  var round = Math.floor(count / size), place = count % size;
  return dealt(round gt 0 && place lt 2 && dealt(0, round) == dealt(size - 1, round - 1) ? 1 - place : place, round);
}>>`;

export const sugarCubeDialect = (language: string): Dialect => ({
  text: (text) =>
    `"${text.replace(/[^a-zA-Z0-9 .,]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`)}"`,
  signs: { "=": "==", ">": "gt", ">=": "gte", "<": "lt", "<=": "lte", mod: "%" },
  functions: {
    round: sugarFunction("rounded", "a", `Math.round(a * ${SCALE}) / ${SCALE}`),
    "/": sugarFunction("divided", "a, b", "b == 0 ? 0 : a / b"),
    "%": sugarFunction(
      "remainder",
      "a, b",
      `b == 0 ? 0 : a % 1 == 0 && b % 1 == 0 ? a % b : (Math.round(a * ${SCALE}) % Math.round(b * ${SCALE})) / ${SCALE}`,
    ),
    min: { name: "Math.min" },
    max: { name: "Math.max" },
    if: sugarFunction("either", "test, a, b", "test ? a : b"),
    quotient: sugarFunction("quotient", "a, b", "Math.floor(a / b)"),
    shuffled: { name: "setup.shuffled", source: SUGAR_SHUFFLE },
    abs: { name: "Math.abs" },
    plain: sugarFunction(
      "plain",
      "a",
      'a.replace(/[\\u0021-\\u002f\\u003a-\\u0040\\u005b-\\u0060\\u007b-\\u007e]/g, function (sign) { return "&#" + sign.charCodeAt(0) + ";"; })',
    ),
    number: sugarFunction(
      "number",
      "a",
      `(a + 0).toLocaleString("${language}", { maximumFractionDigits: ${LIMITS.decimals} })`,
    ),
  },
});

const isComparison = (part: Expression): boolean =>
  typeof part === "object" && COMPARISONS.some((sign) => sign === part.op);

export class ExpressionPrinter {
  /** The sources of the functions that what has been printed calls. */
  readonly sources = new Set<string>();

  constructor(
    private readonly dialect: Dialect,
    private readonly name: (variable: Variable) => string,
  ) {}

  private call(helper: Helper, ...args: Expression[]): string {
    const { name, source } = this.dialect.functions[helper];
    if (source) this.sources.add(source);
    return `${name}(${args.map(this.print).join(", ")})`;
  }

  private readonly inner = (part: Expression): string => {
    const isSimple = typeof part !== "object" || part.op === "variable" || part.op in this.dialect.functions;
    return isSimple ? this.print(part) : `(${this.print(part)})`;
  };

  readonly print = (whole: Expression): string => {
    if (typeof whole !== "object") return typeof whole === "string" ? this.dialect.text(whole) : String(whole);
    if (whole.op === "variable") return this.name(whole);
    if (whole.op === "if") return this.call("if", whole.when, whole.then, whole.otherwise);
    if ("of" in whole) return whole.op === "not" ? `not ${this.inner(whole.of)}` : this.call("round", whole.of);
    if ("args" in whole) return this.call(whole.op, ...whole.args);
    if ("parts" in whole)
      return whole.parts.map((part) => (isComparison(part) ? this.print : this.inner)(part)).join(` ${whole.op} `);
    const { op, left, right } = whole;
    if (op === "/" || op === "%" || op === "min" || op === "max") return this.call(op, left, right);
    return `${this.inner(left)} ${this.dialect.signs[op] ?? op} ${this.inner(right)}`;
  };
}
