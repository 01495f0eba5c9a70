/** A screenplay, in the order of the board. Every element is forced, so that no text can be taken for another. */
import { capitalise, describeFormula, describeText, namesOf } from "../engine/logic/describe";
import { eventsIn, type Occurrence } from "../engine/logic/script";
import { placeOf } from "../engine/logic/whereabouts";
import type { World } from "../engine/logic/world";
import { isChain } from "../engine/model/arcs";
import { type Id, lookup } from "../engine/model/ids";
import type { Arc, Beat, Project } from "../engine/model/project";
import { flowOf } from "../engine/story/flow";
import { reviewArc } from "../engine/story/review";
import { captionOf, dialogueOf, type Spoken } from "../engine/writing/dialogue";
import { upperCase } from "../engine/writing/letter-case";
import { asSentence } from "../engine/writing/sentences";
import { linesOf, oneLine } from "./lines";

/** Invisible. It breaks up what would be markup, since readers print a backslash before anything but `*` and `_`. */
const JOINER = "\u2060";
const UNDERLINED = /_[^_\s](?:[^_]*[^_\s])?_/;

/** For one line. */
function escaped(line: string): string {
  const text = line
    .replace(/\\(?=[@#!*_$~`+=.><\\/])|\[(?=[[*_])|\](?=\])/g, `$&${JOINER}`)
    .replace(/^(?=[~!@>=#]|\.(?!\.))/, JOINER)
    .replace(/ TO:$/, ` TO${JOINER}:`)
    .replaceAll("*", "\\*");
  return UNDERLINED.test(line) ? text.replaceAll("_", "\\_") : text;
}

const action = (text: string): string[] =>
  linesOf(text)
    .filter(Boolean)
    .map((line) => `!${escaped(line)}`);
const heading = (depth: number, text: string): string => `${"#".repeat(depth)} ${escaped(oneLine(text))}`;
const centred = (text: string): string => `> ${escaped(oneLine(text))} <`;

function speech(world: World, { operator, cast }: Occurrence, { name, text, when }: Spoken): string {
  const speaker =
    name === undefined
      ? "NARRATOR (V.O.)"
      : escaped(upperCase(oneLine(name.replace(/^the /i, "").replace(/[()^]/g, " ")), world.source.writtenIn)) ||
        "SOMEONE";
  const test = when && describeFormula(world, when, namesOf(world, operator, cast));
  const aside = test ? [`(if ${escaped(oneLine(test.replace(/[()]/g, "")))})`] : [];
  // A blank line would end the speech, unless it has two spaces.
  return [
    `@${speaker}`,
    ...aside,
    ...linesOf(/^\([^]*\)$/.test(text) ? JOINER + text : text).map((line) => escaped(line) || "  "),
  ].join("\n");
}

function blocksOf(world: World, event: Occurrence): string[] {
  const { note, status } = event.writing ?? {};
  const remark = [status && capitalise(status.replace("-", " ")), note].filter(Boolean).join(": ");
  return [
    ...action(asSentence(captionOf(world, event), world.source.writtenIn)),
    ...(remark ? [`[[${escaped(oneLine(remark).replaceAll("[", "(").replaceAll("]", ")"))} ]]`] : []),
    ...dialogueOf(world, event).map((line) => speech(world, event, line)),
  ];
}

function waysOn(project: Project, world: World, arc: Arc, { exits, ending }: Beat): string[] {
  if (ending !== undefined) {
    const { label = ending, text = "" } = lookup(project.endings, ending) ?? {};
    return [...action(text), centred(`THE END: ${label}`)];
  }
  if (exits?.length === 0) return [centred("END OF THIS ARC")];
  return (exits ?? []).flatMap(({ to, choice, when }, i) => {
    const row = arc.beats.findIndex(({ id }) => id === to);
    const test = when?.trim() ? `if ${describeText(world, when)}` : i > 0 && choice === undefined ? "otherwise" : "";
    const cause = [choice === undefined ? "" : `the player chooses “${choice}”`, test].filter(Boolean).join(", ");
    return action(capitalise(`${cause && `${cause}: `}go to “${nameOf(arc, row)}”.`));
  });
}

const nameOf = ({ beats }: Arc, row: number): string => beats[row]?.label || `Beat ${row + 1}`;

function scriptOf(project: Project, world: World, id: Id, arc: Arc): string[] {
  const { stops } = flowOf(world, id, arc);
  const review = reviewArc(world, id, arc);
  const targets = new Set(arc.beats.flatMap(({ exits = [] }) => exits.map(({ to }) => to)));
  const blocks = [
    heading(1, arc.label),
    ...(arc.trigger?.trim() ? action(`This begins when ${describeText(world, arc.trigger)}.`) : []),
  ];
  let scene: number | undefined;
  for (const [row, { beat, steps }] of stops.entries()) {
    if (beat.act !== undefined) blocks.push(heading(2, beat.act));
    if (beat.label || targets.has(beat.id)) blocks.push(heading(3, nameOf(arc, row)), centred(nameOf(arc, row)));
    if (beat.act !== undefined || targets.has(beat.id)) scene = undefined;
    if (beat.when?.trim()) blocks.push(...action(`The next beat is played only if ${describeText(world, beat.when)}.`));
    for (const event of eventsIn(steps).filter(({ folded }) => !folded)) {
      const state = review.beats.get(beat.id)?.after ?? world.start;
      const place = event.cast
        .flatMap((entity) => (world.entities[entity]?.character ? (placeOf(world, state, entity) ?? []) : []))
        .at(0);
      const area = place === undefined ? undefined : world.entities[place].area;
      if (area && place !== scene)
        blocks.push(
          `.${area.walled ? "INT" : "EXT"}. ${escaped(upperCase(oneLine(area.label), project.writtenIn)).replace(/#$/, `#${JOINER}`)}`,
        );
      scene = place ?? scene;
      blocks.push(...blocksOf(world, event));
    }
    blocks.push(...waysOn(project, world, arc, beat));
  }
  return blocks;
}

export function writeFountain(project: Project, world: World, arcs: [Id, Arc][]): { text: string; notes: string[] } {
  const scripts = arcs.map(([id, arc]) => scriptOf(project, world, id, arc).join("\n\n"));
  return {
    text: `Title: ${escaped(oneLine(project.name)) || "Untitled"}\n\n${scripts.join("\n\n===\n\n")}\n`,
    notes: [
      "Line ids, staging and timing are left out. Walks show only as changes of scene, and events in one beat follow one another.",
      ...(arcs.every(([, arc]) => isChain(arc))
        ? []
        : ["A screenplay cannot branch, so choices and conditions are written out as directions."]),
      ...(arcs.some(([, { responses }]) => responses)
        ? ["The responses to a player who interferes are left out."]
        : []),
    ],
  };
}
