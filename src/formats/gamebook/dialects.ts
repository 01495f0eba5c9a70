/** Expressions as ink and SugarCube write them, with the same results as the runtime's. */
import { SCALE } from "../../engine/logic/arithmetic";
import type { Expression, Variable } from "./expressions";

type Helper = "round" | "/" | "%" | "min" | "max" | "if";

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

/** These names begin with an underscore, as no variable's or knot's does. Ink divides whole numbers without a remainder. */
export const INK: Dialect = {
  text: (text) =>
    `"${text.replace(/[\r\n\u0085\u2028\u2029]/g, " ").replace(/[^\p{L}\p{N} .,]/gu, (sign) => (sign.length > 1 ? sign : `\\${sign}`))}"`,
  signs: { "=": "==" },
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
  },
};

const sugarFunction = (name: string, parameters: string, result: string): { name: string; source: string } => ({
  name: `setup.${name}`,
  source: `<<run setup.${name} = function (${parameters}) { return ${result}; }>>`,
});

export const SUGARCUBE: Dialect = {
  text: (text) =>
    `"${text.replace(/[^a-zA-Z0-9 .,]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`)}"`,
  signs: { "=": "==", ">": "gt", ">=": "gte", "<": "lt", "<=": "lte" },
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
  },
};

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
    if ("parts" in whole) return whole.parts.map(this.inner).join(` ${whole.op} `);
    const { op, left, right } = whole;
    if (op === "/" || op === "%" || op === "min" || op === "max") return this.call(op, left, right);
    return `${this.inner(left)} ${this.dialect.signs[op] ?? op} ${this.inner(right)}`;
  };
}
