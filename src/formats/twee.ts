/** Twee 3, for Twine, in the SugarCube story format. */
import { seeded } from "../engine/structures/random";
import type { Locale } from "../engine/writing/language";
import { ExpressionPrinter, sugarCubeDialect } from "./gamebook/dialects";
import { allOf, anyOf, type Assignment, type Expression, type Variable } from "./gamebook/expressions";
import {
  type Gamebook,
  identifier,
  namer,
  type Option,
  type Passage,
  type Phrase,
  possible,
  type Step,
  type Way,
  waysOf,
} from "./gamebook/passage";
import { oneLine } from "./lines";

const SPECIAL = [
  "Start",
  "StoryScript",
  "StoryStylesheet",
  "StoryTitle",
  "StoryData",
  "StoryInit",
  "StoryMenu",
  "StoryCaption",
  "StoryBanner",
  "StoryAuthor",
  "StorySubtitle",
  "StoryShare",
  "StoryInterface",
  "StoryDisplayTitle",
  "PassageReady",
  "PassageDone",
  "PassageHeader",
  "PassageFooter",
];
const ACROSS = 150;
const DOWN = 160;

/** Whatever SugarCube or Twee could take for markup becomes a character reference. */
const escaped = (text: string): string =>
  text
    .replace(
      /[&<>[\]{}$_\\/*=~^@|"`#]|'(?=')|-(?=-)|\?(?=[A-Za-z])|^[!:]|:(?=\S)/gm,
      (sign) => `&#${sign.charCodeAt(0)};`,
    )
    .replace(/\r\n?|[\u0085\u2028\u2029]/g, "\n");

/** The same project always has the same one, so that Twine takes a later export for a new version. */
function ifidFor(title: string): string {
  const draw = seeded(4, title);
  const digit = (mark: string): string =>
    (mark === "x" ? Math.floor(draw() * 16) : 8 + Math.floor(draw() * 4)).toString(16);
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, digit).toUpperCase();
}

/** Each lies a row below the first passage that leads to it. */
function positionsOf(passages: Passage[]): Map<Passage, string> {
  const depths = new Map([[passages[0], 0]]);
  const widths = new Array<number>();
  for (const [passage, depth] of depths)
    for (const { to } of waysOf(passage)) if (!depths.has(to)) depths.set(to, depth + 1);
  return new Map(
    passages.map((passage) => {
      const depth = depths.get(passage) ?? 0;
      widths[depth] = (widths[depth] ?? 0) + 1;
      return [passage, `${(widths[depth] + 1) * ACROSS},${(depth + 1) * DOWN}`];
    }),
  );
}

/** SugarCube's page is in English and aligned left, unless a script and a style sheet say otherwise. */
function localePassages({ tag, direction }: Locale): string[] {
  const attributes = JSON.stringify({ lang: tag, dir: direction });
  return [
    `:: StoryScript [script]\nObject.assign(document.documentElement, ${attributes});`,
    ...(direction === "rtl"
      ? [":: StoryStylesheet [stylesheet]\n.passage { direction: rtl; text-align: right; }"]
      : []),
  ];
}

const isOpen = ({ when, once }: Option): Expression => allOf([when, !once || { op: "=", left: once, right: 0 }]);

const tagged = (tags: string[] = []): string =>
  tags.length > 0 ? ` data-tags="${escaped(oneLine(tags.join(", ")))}"` : "";

class Markup {
  constructor(
    private readonly print: (expression: Expression) => string,
    private readonly nameOf: (passage: Passage) => string,
  ) {}

  /** The first that holds is shown. */
  private chain(cases: { when: Expression; text: string }[], joint = ""): string {
    const shown = possible(cases.slice(0, cases.findLastIndex(({ text }) => text !== "") + 1));
    if (shown.length === 0 || shown[0].when === true) return shown.at(0)?.text ?? "";
    const parts = shown.map(
      ({ when, text }, i) => (when === true ? "<<else>>" : `<<${i > 0 ? "elseif" : "if"} ${this.print(when)}>>`) + text,
    );
    return [...parts, "<</if>>"].join(shown.length > 1 ? joint : "");
  }

  private phrase(phrase: Phrase): string {
    return phrase
      .map((part) => {
        if (typeof part === "string") return escaped(part).replaceAll("\n", "<br>");
        if ("value" in part)
          return `<<= ${this.print(part.isText ? { op: "plain", args: [part.value] } : part.value)}>>`;
        const cases = [...part.cases, { when: true, text: part.otherwise }];
        return this.chain(cases.map(({ when, text }) => ({ when, text: this.phrase(text) })));
      })
      .join("");
  }

  private readonly step = (step: Step): string => {
    if ("note" in step) return `<!-- ${oneLine(step.note).replace(/-(?=-)/g, "- ")} -->`;
    if ("variable" in step)
      return this.chain([
        { when: step.when, text: `<<set ${this.print(step.variable)} to ${this.print(step.value)}>>` },
      ]);
    if ("cases" in step)
      return this.chain(
        step.cases.map(({ when, steps }) => ({ when, text: steps.map(this.step).join("") })),
        "\n",
      );
    return `<p${tagged(step.tags)}>${step.speaker ? `''${escaped(`${step.speaker}:`)}'' ` : ""}${this.phrase(step.text)}</p>`;
  };

  private link({ label, to, sets = [], tags }: Option): string {
    const setter = sets
      .map(
        ({ variable, value, when }: Assignment) =>
          `${when === true ? "" : `if (${this.print(when)}) `}${this.print(variable)} to ${this.print(value)}`,
      )
      .join("; ");
    const words = oneLine(this.phrase(label).replaceAll("<br>", " ")) || "…";
    if (/^\p{L}[\p{L}\p{N}\p{M} ,]*$/u.test(words) && !tags?.length)
      return `[[${words}|${this.nameOf(to)}]${setter && `[${setter}]`}]`;
    return `<a data-passage="${this.nameOf(to)}"${setter && ` data-setter='${setter}'`}${tagged(tags)}>${words}</a>`;
  }

  private going({ sets = [], to }: Way, macro = "include"): string {
    return `${sets.map(this.step).join("")}<<${macro} [[${this.nameOf(to)}]]>>`;
  }

  body({ steps, diverts, options, fallbacks }: Passage): string {
    const taken = (way: Way): { when: Expression; text: string } => ({ when: way.when, text: this.going(way) });
    const timers = options.flatMap((option) =>
      option.after === undefined
        ? []
        : { when: isOpen(option), text: `<<timed ${option.after}s>>${this.going(option, "goto")}<</timed>>` },
    );
    const offered = [
      ...options.map((option) => this.chain([{ when: isOpen(option), text: `${this.link(option)}<br>` }])),
      this.chain(timers),
    ];
    const hasChoice = fallbacks.length === 0 || anyOf(options.filter(({ needsOthers }) => !needsOthers).map(isOpen));
    const ways = [
      ...diverts.map(taken),
      { when: hasChoice, text: offered.filter(Boolean).join("\n") },
      ...fallbacks.map(taken),
    ];
    return [...steps.map(this.step), this.chain(ways, "\n")].filter(Boolean).join("\n");
  }
}

export function writeTwee({ title, variables, passages, language }: Gamebook, locale: Locale): string {
  const nameOf = namer<Passage>(
    (passage) =>
      oneLine(passage.title.replace(/[^\p{L}\p{N}\p{M} ,:]+/gu, " "))
        .replace(/^[ ,:]+/, "")
        .slice(0, 80)
        .trim() || "Passage",
    " ",
    SPECIAL,
  );
  const variable = namer<Variable>(({ words }) => `$${identifier(words, "fact")}`, "_");
  const { print, sources } = new ExpressionPrinter(sugarCubeDialect(language), variable);
  const markup = new Markup(print, nameOf);
  const data = { ifid: ifidFor(title), format: "SugarCube", "format-version": "2.37.3", start: nameOf(passages[0]) };
  const positions = positionsOf(passages);
  const bodies = passages.map((passage) => markup.body(passage));
  const starts = [...sources, ...variables.map((each) => `<<set ${variable(each)} to ${print(each.start)}>>`)];
  return `${[
    `:: StoryTitle\n${oneLine(title).replace(/^:+/, "") || "Untitled"}`,
    `:: StoryData\n${JSON.stringify(data, undefined, 2)}`,
    ...localePassages(locale),
    ...(starts.length > 0 ? [`:: StoryInit {"position":"${ACROSS},${DOWN}"}\n${starts.join("\n")}`] : []),
    ...passages.map((passage, i) => {
      const tags = passage.ending === undefined ? "nobr" : `nobr ending-${passage.ending}`;
      return `:: ${nameOf(passage)} [${tags}] {"position":"${positions.get(passage)}"}\n${bodies[i] || "<!-- The end. -->"}`;
    }),
  ].join("\n\n")}\n`;
}
