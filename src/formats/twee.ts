/** Twee 3, for Twine, in the SugarCube story format. */
import { seeded } from "../engine/structures/random";
import type { Locale } from "../engine/writing/language";
import { ExpressionPrinter, SUGARCUBE } from "./gamebook/dialects";
import type { Expression, Variable } from "./gamebook/expressions";
import { type Gamebook, identifier, namer, type Passage } from "./gamebook/passage";
import { oneLine } from "./lines";

const SPECIAL =
  "Start StoryScript StoryStylesheet StoryTitle StoryData StoryInit StoryMenu StoryCaption StoryBanner StoryAuthor StorySubtitle StoryShare StoryInterface StoryDisplayTitle PassageReady PassageDone PassageHeader PassageFooter".split(
    " ",
  );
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
  for (const [{ diverts, options }, depth] of depths)
    for (const { to } of [...diverts, ...options]) if (!depths.has(to)) depths.set(to, depth + 1);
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

export function writeTwee({ title, variables, passages }: Gamebook, locale: Locale): string {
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
  const { print, sources } = new ExpressionPrinter(SUGARCUBE, variable);
  const guarded = (when: Expression, text: string): string =>
    when === true ? text : `<<if ${print(when)}>>${text}<</if>>`;
  const link = (label: string, to: Passage): string =>
    /^\p{L}[\p{L}\p{N}\p{M} ,]*$/u.test(label)
      ? `[[${label}|${nameOf(to)}]]`
      : `<a data-passage="${nameOf(to)}">${escaped(oneLine(label) || "…")}</a>`;
  function bodyOf({ steps, diverts, options }: Passage): string {
    const told = steps.map((step) => {
      if ("note" in step) return `<!-- ${oneLine(step.note).replace(/-(?=-)/g, "- ")} -->`;
      if ("variable" in step) return guarded(step.when, `<<set ${variable(step.variable)} to ${print(step.value)}>>`);
      return guarded(
        step.when ?? true,
        `<p>${step.speaker ? `''${escaped(`${step.speaker}:`)}'' ` : ""}${escaped(step.text).replaceAll("\n", "<br>")}</p>`,
      );
    });
    const offered = options.map(({ label, when, to }) => guarded(when, `${link(label, to)}<br>`));
    const ways = diverts.map(({ when, to }, i) => {
      const test = when === true ? (i > 0 ? "<<else>>" : "") : `<<${i > 0 ? "elseif" : "if"} ${print(when)}>>`;
      return `${test}<<include [[${nameOf(to)}]]>>`;
    });
    const isForked = diverts.some(({ when }) => when !== true);
    return [
      ...told,
      ...ways,
      ...(isForked && offered.length > 0 ? ["<<else>>"] : []),
      ...offered,
      ...(isForked ? ["<</if>>"] : []),
    ].join("\n");
  }
  const data = { ifid: ifidFor(title), format: "SugarCube", "format-version": "2.37.3", start: nameOf(passages[0]) };
  const positions = positionsOf(passages);
  const bodies = passages.map(bodyOf);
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
