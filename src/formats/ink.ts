import { ExpressionPrinter, inkDialect } from "./gamebook/dialects";
import { type Assignment, type Expression, type Variable, variablesIn } from "./gamebook/expressions";
import {
  assignmentsIn,
  everyStep,
  type Fork,
  type Gamebook,
  identifier,
  namer,
  type Option,
  type Passage,
  type Phrase,
  type Step,
  type Way,
  waysOf,
} from "./gamebook/passage";
import { linesOf, oneLine } from "./lines";

const RESERVED = [
  ..."true false not and or mod has hasnt else return temp ref function end done var const list include external todo".split(
    " ",
  ),
  ..."once cycle shuffle stopping".split(" "),
  ..."min max pow floor ceiling int float random seed_random turns turns_since choice_count read_count".split(" "),
  ..."list_count list_min list_max list_all list_invert list_value list_range list_random".split(" "),
];

const filledLines = (text: string): string[] => linesOf(text).filter(Boolean);

const SYNTAX = /[\\{}|<>#[\]~/*]|-(?=[->]|$)/g;
const SYNTAX_IN_BRACES = /[\\{}|<>#[\]~/*:&!$"-]/g;

/** Escapes a first character that could make a line anything but text. */
const asText = (line: string): string =>
  /^([-+=(:&!]|TODO|VAR|CONST|LIST|INCLUDE|EXTERNAL)/.test(line) ? `\\${line}` : line;

const comment = (text: string): string[] => filledLines(text).map((line) => `// ${line}`);
const indented = (lines: string[]): string[] => lines.map((line) => `    ${line}`);
const tagged = (tags: string[]): string => tags.map((tag) => ` #${oneLine(tag).replace(SYNTAX, "\\$&")}`).join("");

const MARKS = { stopping: "", cycle: "&", once: "!", shuffle: "~" };

const branchesOf = ({ cases, otherwise }: Fork): Phrase[] => [...cases.map(({ text }) => text), otherwise];

const readIn = (phrase: Phrase): Expression[] =>
  phrase.flatMap((part) => {
    if (typeof part === "string") return [];
    if ("value" in part) return [part.value];
    return [...(part.order ? [] : part.cases.map(({ when }) => when)), ...branchesOf(part).flatMap(readIn)];
  });

/** Ink counts its own once-only choices and variations, so what nothing else reads is left out. */
function variablesRead(passages: Passage[]): Set<Variable> {
  const steps = passages.flatMap((passage) => everyStep(passage.steps));
  const read = variablesIn([
    ...steps.flatMap((step) =>
      "text" in step ? readIn(step.text) : "cases" in step ? step.cases.map(({ when }) => when) : [],
    ),
    ...passages.flatMap(waysOf).map(({ when }) => when),
    ...passages.flatMap(({ options }) => options.flatMap(({ label }) => readIn(label))),
  ]);
  const sources = new Map<Variable, Expression[]>();
  for (const { variable, value, when } of passages.flatMap(assignmentsIn))
    sources
      .set(variable, sources.get(variable) ?? [])
      .get(variable)
      ?.push(value, when);
  for (const variable of read) for (const other of variablesIn(sources.get(variable) ?? [])) read.add(other);
  return read;
}

class InkWriter {
  private readonly name = namer<Variable | Passage>(
    (thing) => ("words" in thing ? identifier(thing.words, "fact") : identifier(thing.title, "passage")),
    "_",
    RESERVED,
  );
  private readonly printer: ExpressionPrinter;
  private readonly read: Set<Variable>;

  constructor(private readonly book: Gamebook) {
    this.printer = new ExpressionPrinter(inkDialect(book.language), this.name);
    this.read = variablesRead(book.passages);
  }

  private phrase(phrase: Phrase, isInner = false): string {
    const { print } = this.printer;
    const inner = (branch: Phrase): string => this.phrase(branch, true);
    return phrase
      .map((part) => {
        if (typeof part === "string")
          return isInner
            ? part.replace(SYNTAX_IN_BRACES, "\\$&").replace(/[\s\u0085]*[\r\n\u0085\u2028\u2029]\s*/g, " ")
            : part.replace(SYNTAX, "\\$&");
        if ("value" in part) return `{${print(part.value)}}`;
        if (part.order)
          return `{${MARKS[part.order]}${branchesOf(part).map(inner).filter(Boolean).join("|").replace(/^ /, "\\ ")}}`;
        return part.cases.reduceRight(
          (rest, { when, text }) => `{${print(when)}:${inner(text)}${rest && `|${rest}`}}`,
          inner(part.otherwise),
        );
      })
      .join("");
  }

  private cases(cases: { when: Expression; lines: string[] }[]): string[] {
    const { print } = this.printer;
    const [{ when, lines }] = cases;
    if (cases.every((each) => each.lines.length === 0)) return [];
    if (cases.length === 1) return when === true ? lines : [`{ ${print(when)}:`, ...indented(lines), "}"];
    return [
      "{",
      ...cases.flatMap((each) => [`- ${each.when === true ? "else" : print(each.when)}:`, ...indented(each.lines)]),
      "}",
    ];
  }

  private assignment({ variable, value, when }: Assignment): string[] {
    if (!this.read.has(variable)) return [];
    return this.cases([{ when, lines: [`~ ${this.name(variable)} = ${this.printer.print(value)}`] }]);
  }

  private readonly step = (step: Step): string[] => {
    if ("note" in step) return comment(step.note);
    if ("variable" in step) return this.assignment(step);
    if ("cases" in step)
      return this.cases(step.cases.map(({ when, steps }) => ({ when, lines: steps.flatMap(this.step) })));
    const { speaker, text, id, tags = [] } = step;
    const marks = tagged([...(id === undefined ? [] : [`id:${id}`]), ...tags]);
    return filledLines(this.phrase(speaker ? [`${speaker}: `, ...text] : text)).map((line) => asText(line) + marks);
  };

  private going({ sets = [], to }: Way): string[] {
    return [...sets.flatMap(this.step), `-> ${this.name(to)}`];
  }

  /** Without a label, it is a fallback. */
  private choice(way: Way & Partial<Option>): string[] {
    const { label, when, once, needsOthers, tags = [], isDefault, after } = way;
    const tests = [
      ...(needsOthers ? ["CHOICE_COUNT() > 0"] : []),
      ...(when === true ? [] : [this.printer.print(when)]),
    ];
    const marks = tagged([...tags, ...(after === undefined ? (isDefault ? ["default"] : []) : [`after:${after}`])]);
    const words = label && `[${asText(oneLine(this.phrase(label))) || "…"}${marks}]`;
    const head = [once ? "*" : "+", ...tests.map((test) => `{ ${test} }`), ...(words ? [words] : [])].join(" ");
    const body = this.going(way);
    return body.length === 1 ? [`${head} ${body[0]}`] : [words ? head : `${head} ->`, ...indented(body)];
  }

  private knot(passage: Passage): string[] {
    const { steps, diverts, options, fallbacks, ending } = passage;
    const offered = options.filter(({ once, needsOthers }) => !once && !needsOthers);
    const isSure = [...diverts, ...offered, ...fallbacks].some(({ when }) => when === true);
    return [
      "",
      `=== ${this.name(passage)} ===`,
      ...(ending === undefined ? [] : [`#ending:${ending}`]),
      ...steps.flatMap(this.step),
      ...diverts.flatMap((way) => this.cases([{ when: way.when, lines: this.going(way) }])),
      ...[...options, ...fallbacks].flatMap((way) => this.choice(way)),
      ...(isSure ? [] : [options.length + fallbacks.length > 0 ? "+ -> END" : "-> END"]),
    ];
  }

  write(): string {
    const { title, variables, passages } = this.book;
    const { print, sources } = this.printer;
    const declarations = variables
      .filter((variable) => this.read.has(variable))
      .flatMap((variable) => [...comment(variable.meaning), `VAR ${this.name(variable)} = ${print(variable.start)}`]);
    const knots = passages.flatMap((passage) => this.knot(passage));
    const story = [...comment(title), "", ...declarations, `-> ${this.name(passages[0])}`, ...knots];
    return [...story, ...[...sources].flatMap((source) => ["", source]), ""].join("\n");
  }
}

/** Lines of dialogue are tagged `#id:`, endings `#ending:`, and a choice that is the default `#default` or `#after:`. */
export const writeInk = (book: Gamebook): string => new InkWriter(book).write();
