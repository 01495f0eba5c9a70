/** An event as steps of a passage: what is told of it, its lines in turn, and what it sets. */
import { runsOf, speakerOf, wordsOfCaption } from "../../engine/dialogue/said";
import type { CompiledLine } from "../../engine/dialogue/words";
import { audienceOf } from "../../engine/logic/describe";
import type { Effect } from "../../engine/logic/formula";
import type { Occurrence } from "../../engine/logic/script";
import type { World } from "../../engine/logic/world";
import { type Expression, not } from "./expressions";
import { type Paragraph, type Phrase, possible, type Step } from "./passage";
import { capitalised, isEmpty, phraseOf, stopped } from "./phrases";
import type { Scripting } from "./scripting";

function told(paragraph: Paragraph): Step[] {
  return oneOf([{ when: not(isEmpty(paragraph.text)), steps: [paragraph] }]);
}

function oneOf(all: { when: Expression; steps: Step[] }[]): Step[] {
  const cases = possible(all);
  if (cases.every(({ steps }) => steps.length === 0)) return [];
  return cases[0].when === true ? cases[0].steps : [{ cases }];
}

/** With a capital, and without a stop. */
export function captionIn(world: World, scripting: Scripting, event: Occurrence, isOwn = false): Phrase {
  const phrase = phraseOf(scripting, audienceOf(world, event), wordsOfCaption(world, event), isOwn);
  return capitalised(phrase, world.source.writtenIn);
}

/** With `isTold`, it begins with what happens. */
export function stepsOf(world: World, scripting: Scripting, event: Occurrence, isTold: boolean): Step[] {
  const { operator, cast, speech, writing } = event;
  const audience = audienceOf(world, event);
  const sets = (effects: Effect[] = []): Step[] => scripting.assignments(effects, cast);
  function saying(compiled: CompiledLine): Step[] {
    const { line, effects, counts } = compiled;
    const text = phraseOf(scripting, audience, compiled, speech?.runs !== undefined);
    const paragraph = { id: line.id, speaker: speakerOf(world, event, compiled).name, text, tags: line.tags };
    return [...(line.note ? [{ note: line.note }] : []), ...told(paragraph), ...sets([...effects, ...counts])];
  }
  function oneOfRun(run: CompiledLine[]): Step[] {
    if (run.length < 2 || run.some(({ line }) => line.once === true || line.when?.trim()))
      return oneOf(
        run.map((each) => ({
          when: each.when ? scripting.condition(each.when, [...cast]) : true,
          steps: saying(each),
        })),
      );
    // Where all are always open, the least recently heard is simply the next.
    const turn = scripting.own(`turn of ${run[0].line.id}`, "which of some alternative lines is next", 0);
    const next: Expression = { op: "mod", left: { op: "+", left: turn, right: 1 }, right: run.length };
    const cases = run.map((each, i) => ({
      when: i === run.length - 1 || ({ op: "=", left: turn, right: i } as const),
      steps: saying(each),
    }));
    return [...oneOf(cases), { variable: turn, value: next, when: true }];
  }
  const caption = isTold ? stopped(captionIn(world, scripting, event, true), world.source.writtenIn) : [];
  return [
    ...(writing?.note ? [{ note: writing.note }] : []),
    ...told({ text: caption, tags: operator.fails ? ["fails"] : undefined }),
    ...sets(speech?.caption?.counts),
    ...runsOf(world, event).flatMap(oneOfRun),
    ...(speech?.closing ?? [operator.effects]).flatMap(sets),
  ];
}
