/** A screenplay, in the order of the board. Every element is forced, so that no text can be taken for another. */
import {
  beatName,
  conditionInWords,
  directionsOf,
  effectsOfCard,
  FAILS,
  termsOfSpoken,
} from "../engine/conversation/directions";
import { captionOf, dialogueOf, type Spoken } from "../engine/dialogue/said";
import { capitalise, describeText } from "../engine/logic/describe";
import { eventsIn, type Occurrence } from "../engine/logic/script";
import { placeOf } from "../engine/logic/whereabouts";
import type { World } from "../engine/logic/world";
import { branches } from "../engine/model/arcs";
import { type Id, lookup } from "../engine/model/ids";
import type { Arc, Beat, Card, Project } from "../engine/model/project";
import { flowOf } from "../engine/story/flow";
import { statesAfter } from "../engine/story/walk";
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

function speech(world: World, event: Occurrence, line: Spoken): string {
  const { name, text } = line;
  const speaker =
    name === undefined
      ? "NARRATOR (V.O.)"
      : escaped(upperCase(oneLine(name.replace(/^the /i, "").replace(/[()^]/g, " ")), world.source.writtenIn)) ||
        "SOMEONE";
  const terms = termsOfSpoken(world, event, line);
  const aside = terms ? [`(${escaped(oneLine(terms.replace(/[()]/g, "")))})`] : [];
  // A blank line would end the speech, unless it has two spaces.
  return [
    `@${speaker}`,
    ...aside,
    ...linesOf(/^\([^]*\)$/.test(text) ? JOINER + text : text).map((row) => escaped(row) || "  "),
  ].join("\n");
}

const remark = (text: string | undefined): string[] =>
  text ? [`[[${escaped(oneLine(text).replaceAll("[", "(").replaceAll("]", ")"))} ]]`] : [];

function blocksOf(world: World, event: Occurrence, card: Card | undefined): string[] {
  const { note, status, lines } = event.writing ?? {};
  const sets = card && effectsOfCard(world, card);
  return [
    ...(captionOf(world, event) === "" ? [] : action(asSentence(captionOf(world, event), world.source.writtenIn))),
    ...(card?.fails && card.text?.trim() ? action(`${FAILS}.`) : []),
    ...remark([status && capitalise(status.replace("-", " ")), note].filter(Boolean).join(": ")),
    ...dialogueOf(world, event).flatMap((line) => [
      ...remark(lines?.find(({ id }) => id === line.id)?.note),
      speech(world, event, line),
    ]),
    ...(sets ? action(`${capitalise(sets)}.`) : []),
  ];
}

function waysOn(project: Project, world: World, arc: Arc, beat: Beat): string[] {
  if (beat.ending !== undefined) {
    const { label = beat.ending, text = "" } = lookup(project.endings, beat.ending) ?? {};
    return [...action(text), centred(`THE END: ${label}`)];
  }
  return directionsOf(world, beat).flatMap(({ sort, choice, terms, to, note }) => {
    if (to === undefined) return sort === "stop" ? centred("END OF THIS ARC") : action(`${capitalise(terms)}.`);
    const cause = [choice !== undefined && `the player chooses “${choice}”`, terms].filter(Boolean).join(", ");
    return [
      ...remark(note),
      ...action(capitalise(`${cause}: ${sort === "call" ? "" : "go to "}“${beatName(arc, to)}”.`)),
    ];
  });
}

function scriptOf(project: Project, world: World, id: Id, arc: Arc): string[] {
  const flow = flowOf(world, id, arc);
  const states = statesAfter(flow);
  const targets = new Set(arc.beats.flatMap(({ exits = [], calls }) => calls ?? exits.map(({ to }) => to)));
  const blocks = [
    heading(1, arc.label),
    ...(arc.trigger?.trim() ? action(`This begins when ${describeText(world, arc.trigger)}.`) : []),
  ];
  let scene: number | undefined;
  for (const [row, { beat, steps }] of flow.stops.entries()) {
    if (beat.act !== undefined) blocks.push(heading(2, beat.act));
    if (beat.label || targets.has(beat.id))
      blocks.push(heading(3, beatName(arc, beat.id)), centred(beatName(arc, beat.id)));
    if (beat.act !== undefined || targets.has(beat.id)) scene = undefined;
    blocks.push(...remark(beat.note));
    if (beat.when?.trim())
      blocks.push(...action(`The next beat is played only if ${conditionInWords(world, beat.when)}.`));
    for (const event of eventsIn(steps).filter(({ folded }) => !folded)) {
      const state = states[row] ?? world.start;
      const place = event.cast
        .flatMap((entity) => (world.entities[entity]?.character ? (placeOf(world, state, entity) ?? []) : []))
        .at(0);
      const area = place === undefined ? undefined : world.entities[place].area;
      if (area && place !== scene)
        blocks.push(
          `.${area.walled ? "INT" : "EXT"}. ${escaped(upperCase(oneLine(area.label), project.writtenIn)).replace(/#$/, `#${JOINER}`)}`,
        );
      scene = place ?? scene;
      blocks.push(
        ...blocksOf(
          world,
          event,
          beat.cards.find((card) => card.id === event.card),
        ),
      );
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
      ...(!arcs.some(([, arc]) => branches(arc))
        ? []
        : ["A screenplay cannot branch, so choices and conditions are written out as directions."]),
      ...(world.reactions.length + world.beliefs.size > 0
        ? ["Reactions, and what witnesses come to believe, are not told."]
        : []),
      ...(arcs.some(([, { responses }]) => responses)
        ? ["The responses to a player who interferes are left out."]
        : []),
    ],
  };
}
