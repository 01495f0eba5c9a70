import { ExpressionPrinter, INK } from "./gamebook/dialects";
import type { Expression, Variable } from "./gamebook/expressions";
import { type Gamebook, identifier, namer, type Passage } from "./gamebook/passage";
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

/** Escapes what is syntax anywhere in a line, and a first character that could make it anything but text. */
function escaped(line: string): string {
  const text = line.replace(/[\\{}|<>#[\]~/*]|-(?=[->])/g, "\\$&");
  return /^([-+=(:&!]|TODO|VAR|CONST|LIST|INCLUDE|EXTERNAL)/.test(text) ? `\\${text}` : text;
}

const comment = (text: string): string[] => filledLines(text).map((line) => `// ${line}`);

/** Lines of dialogue are tagged `#id:`, and endings `#ending:`. */
export function writeInk({ title, variables, passages }: Gamebook): string {
  const name = namer<Variable | Passage>(
    (thing) => ("words" in thing ? identifier(thing.words, "fact") : identifier(thing.title, "passage")),
    "_",
    RESERVED,
  );
  const { print, sources } = new ExpressionPrinter(INK, name);
  const guarded = (when: Expression, line: string): string[] =>
    when === true ? [line] : [`{ ${print(when)}:`, `    ${line}`, "}"];
  function knot(passage: Passage): string[] {
    const { steps, diverts, options, ending } = passage;
    const body = steps.flatMap((step) => {
      if ("note" in step) return comment(step.note);
      if ("variable" in step) return guarded(step.when, `~ ${name(step.variable)} = ${print(step.value)}`);
      const said = filledLines(step.speaker ? `${step.speaker}: ${step.text}` : step.text).map(escaped);
      return said.flatMap((line) =>
        guarded(step.when ?? true, step.id === undefined ? line : `${line} #id:${step.id}`),
      );
    });
    const isSure = [...diverts, ...options].some(({ when }) => when === true);
    return [
      "",
      `=== ${name(passage)} ===`,
      ...(ending === undefined ? [] : [`#ending:${ending}`]),
      ...body,
      ...diverts.flatMap(({ when, to }) => guarded(when, `-> ${name(to)}`)),
      ...options.map(
        ({ label, when, to }) =>
          `+ ${when === true ? "" : `{ ${print(when)} } `}[${escaped(oneLine(label) || "…")}] -> ${name(to)}`,
      ),
      ...(isSure ? [] : [options.length > 0 ? "+ -> END" : "-> END"]),
    ];
  }
  const declarations = variables.flatMap((variable) => [
    ...comment(variable.meaning),
    `VAR ${name(variable)} = ${print(variable.start)}`,
  ]);
  const story = [...comment(title), "", ...declarations, `-> ${name(passages[0])}`, ...passages.flatMap(knot)];
  return [...story, ...[...sources].flatMap((source) => ["", source]), ""].join("\n");
}
