/** Looks up the names in a text's braces. It never fails: what is faulty is listed, and no player sees its code. */
import { type Expression, FALSE, type Formula, type Term, typeOf } from "../logic/formula";
import { readCondition, readExpression, type Scope } from "../logic/resolve";
import { GENDERS } from "../model/choices";
import { ID_PATTERN, lookup } from "../model/ids";
import { hashOf } from "../model/new-ids";
import { unlessFaulty } from "../model/problem";
import { type Branch, type Code, type Form, hasBraces, type Piece, piecesIn, type Span } from "./braces";
import { CATEGORIES } from "./numbers";
import { SEEDS } from "./variations";
import type { Fault, Part, Words } from "./words";

/** In place of a value that cannot be read. */
const UNKNOWN = "…";

/** What would look wrong with a space before it. */
const CLOSING = /^[.,…)]/;

type Cases = Extract<Piece, { type: "if" | Form }>;

function canBeEmpty(part: Part): boolean {
  if (typeof part === "string") return false;
  const branches = part.type === "if" ? [part.then, part.otherwise] : part.type === "variation" ? part.branches : [];
  return (part.type === "variation" && part.order === "once") || branches.some((branch) => branch.every(canBeEmpty));
}

/** Puts a space before whatever some words come to, unless that is nothing. */
function spaced(words: Words): Words {
  if (words.length !== 1 || typeof words[0] === "string") return words.length > 0 ? [" ", ...words] : words;
  const [part] = words;
  if (part.type === "if") return [{ ...part, then: spaced(part.then), otherwise: spaced(part.otherwise) }];
  return part.type === "variation" ? [{ ...part, branches: part.branches.map(spaced) }] : [" ", part];
}

class WordReader {
  private variations = 0;

  constructor(
    private readonly scope: Scope,
    private readonly id: string,
    private readonly faults: Fault[],
  ) {}

  private fail({ from, to }: Span, reason: string): undefined {
    this.faults.push({ from, to, reason });
    return undefined;
  }

  private attempt<T>(code: Code, read: (text: string, scope: Scope) => T): T | undefined {
    return unlessFaulty(
      () => read(code.text, this.scope),
      ({ reason }) => this.fail(code, reason),
    );
  }

  /** A role or an amount hides an object, and an object hides a fact. */
  private termOf({ text }: Code): Term | undefined {
    const { names, amounts, vocabulary } = this.scope;
    const name = text.toLowerCase().replace(/^"(.*)"$/, "$1");
    return (
      names.get(name) ?? (lookup(amounts, name) === undefined ? vocabulary.entityById.get(name)?.index : undefined)
    );
  }

  private valueOf(code: Code): Expression | undefined {
    const { amounts, vocabulary } = this.scope;
    const name = code.text.toLowerCase();
    if (name === "") return this.fail({ from: code.from - 1, to: code.to + 1 }, "There is nothing in these braces.");
    const isKnown = vocabulary.predicateById.has(name) || lookup(amounts, name) !== undefined || /^\d+$/.test(name);
    if (ID_PATTERN.test(name) && !isKnown)
      return this.fail(code, `There is no role, object or value called "${code.text}".`);
    const value = this.attempt(code, readExpression);
    if (value?.op !== "if" || /^\W*if\b/i.test(code.text)) return value;
    return this.fail(code, `"${code.text}" is true or false. Write {if ${code.text}: this | that}.`);
  }

  private cases({ type, code, branches }: Cases, isFirst: boolean, counted?: Part): Words {
    const term = type === "select" ? this.termOf(code) : undefined;
    let value = term === undefined ? this.valueOf(code) : undefined;
    if (value && (typeOf(value) === "text") !== (type === "select"))
      value = this.fail(
        code,
        type === "select" ? "A select goes by a character, a thing or a text." : "A plural goes by a number.",
      );
    const number: Part = value ? { type: "value", value, source: code.text } : UNKNOWN;
    const allowed: readonly string[] | undefined =
      type !== "select" ? CATEGORIES : term === undefined ? undefined : [...GENDERS, "other"];
    const cases = new Map<string, Words>();
    for (const branch of branches) {
      const exact = type === "select" ? undefined : /^=(-?\d+(\.\d+)?)$/.exec(branch.key)?.[1];
      const key = exact === undefined ? branch.key : `=${Number(exact)}`;
      if (cases.has(key)) this.fail(code, `It has two cases for "${key}".`);
      else if (allowed && exact === undefined && !allowed.includes(key))
        this.fail(code, `"${key}" is none of its cases, which are: ${allowed.join(", ")}.`);
      else cases.set(key, this.words(branch.pieces, isFirst, type === "select" ? counted : number));
    }
    const other =
      cases.get("other") ?? this.fail(code, 'It needs a case called "other".') ?? [...cases.values()].at(-1) ?? [];
    cases.set("other", other);
    if (term !== undefined) return [{ type: "gender", term, cases }];
    return value && type !== "if" ? [{ type, value, cases }] : other;
  }

  private part(piece: Piece, isFirst: boolean, counted?: Part): Words {
    const inner = (branch?: Branch): Words => this.words(branch?.pieces ?? [], isFirst, counted);
    const [start] = piece.type === "variation" ? piece.branches[0].pieces : [];
    const [, test] =
      /^([^:]+):/.exec(piece.type === "insert" ? piece.code.text : start?.type === "text" ? start.text : "") ?? [];
    // As ink writes it, which would otherwise be a variation that shows its condition.
    if (test && unlessFaulty(() => readCondition(test, this.scope)))
      return this.fail(piece, `Write {if ${test}: this | that}.`) ?? [UNKNOWN];
    switch (piece.type) {
      case "text":
        return piece.text === "" ? [] : [piece.text];
      case "count":
        return [counted ?? "#"];
      case "insert": {
        const term = this.termOf(piece.code);
        if (term !== undefined) return [{ type: "name", term, isCapital: isFirst }];
        const value = this.valueOf(piece.code);
        return [value ? { type: "value", value, source: piece.code.text } : UNKNOWN];
      }
      case "if": {
        const when: Formula = this.attempt(piece.code, readCondition) ?? FALSE;
        return [{ type: "if", when, then: inner(piece.branches[0]), otherwise: inner(piece.branches.at(1)) }];
      }
      case "variation": {
        const seed = hashOf(this.id, this.variations++) % SEEDS;
        return [{ type: "variation", order: piece.order, seed, branches: piece.branches.map(inner) }];
      }
      case "fault":
        this.fail(piece, piece.reason);
        return inner(piece.branches.at(0));
      default:
        return this.cases(piece, isFirst, counted);
    }
  }

  /** `isFirst` says that they begin a line, where a name takes a capital. */
  words(pieces: Piece[], isFirst: boolean, counted?: Part): Words {
    const words = pieces.flatMap((piece, i) => this.part(piece, isFirst && i === 0, counted));
    // "Hello {if met: again}." has no space before its stop where there is no "again".
    for (let i = 1; i < words.length; i++) {
      const before = words[i - 1];
      const part = words[i];
      const after = words.at(i + 1) ?? ".";
      if (typeof before !== "string" || typeof part === "string" || typeof after !== "string") continue;
      if (before.endsWith(" ") && CLOSING.test(after) && canBeEmpty(part))
        words.splice(i - 1, 2, before.slice(0, -1), ...spaced([part]));
    }
    return words;
  }
}

/** A shuffle follows from `id`. With `isLine`, a name at its start takes a capital. */
export function readWords(
  text: string,
  scope: Scope,
  { id = "", isLine = false, faults = [] }: { id?: string; isLine?: boolean; faults?: Fault[] } = {},
): Words {
  if (!hasBraces(text)) return text === "" ? [] : [text];
  const pieces = piecesIn(text);
  const [first] = pieces;
  if (first.type === "text" && first.text.trim() === "") pieces.shift();
  return new WordReader(scope, id, faults).words(pieces, isLine);
}
