/** One HTML file with the player and the story in it, which asks for nothing else. */
import { playedArcs } from "../engine/model/arcs";
import { type Id, idFromLabel } from "../engine/model/ids";
import type { Project } from "../engine/model/project";
import { stockWord } from "../engine/model/stock-words";
import { localeOf } from "../engine/writing/language";
import { mapTexts } from "../engine/writing/texts";
import { translated } from "../engine/writing/translation";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:; connect-src data: blob:";

const asText = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

export function writePage(
  project: Project,
  language: Id | undefined,
  player: string,
): { contents: string; notes: string[] } {
  const { removed, conflicts, boards, ...rest } = project;
  const played = { ...rest, arcs: Object.fromEntries(playedArcs(project)), history: {}, causes: {} };
  const edition = translated(played, language);
  const { tag, direction } = localeOf(played, language);
  const story = {
    project: mapTexts(played, ({ sort, text }) => (sort === "note" ? "" : text)),
    language: language && idFromLabel(language, ""),
  };
  const contents = `<!doctype html>
<html lang="${tag}" dir="${direction}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${asText(edition.name)}</title>
<body>
<noscript>${asText(stockWord(edition.play, "needs-script"))}</noscript>
<script type="application/json" id="story">${JSON.stringify(story).replaceAll("<", "\\u003c")}</script>
<script>${player.replace(/<(?=\/script|!--)/gi, "\\x3c")}</script>
</html>
`;
  const isMap = Object.values(project.areas).some(({ tile }) => tile);
  return {
    contents,
    notes: [
      "Notes are left out, and games cannot be saved.",
      ...(isMap ? ["The map does not grow, and nobody can be asked why."] : []),
      ...(project.life?.population ? ["The world is there once, and not repeated to its population."] : []),
    ],
  };
}
