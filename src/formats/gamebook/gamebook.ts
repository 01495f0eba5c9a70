/** A story as a hypertext, with only the variables and passages that it needs. */
import { numbersIn } from "../../engine/dialogue/numbers";
import type { Playbook } from "../../engine/interaction/playbook";
import { lifeHelps } from "../../engine/logic/passing-time";
import { turnsAt } from "../../engine/story/reads";
import { type Consequences, consequencesIn, NO_CONSEQUENCES } from "./minds/consequences";
import { assignmentsIn, type Gamebook, possible, waysOf } from "./passage";
import { Scripting } from "./scripting";
import { Writer } from "./writer";

function notesOn({ world, triggered, flows }: Playbook, scripting: Scripting, followsMinds: boolean): string[] {
  const responses = [...flows.values()].flatMap(({ arc }) => arc.responses ?? []);
  const isKept = ({ interaction, ending }: (typeof responses)[number]): boolean =>
    interaction === undefined && ending !== undefined;
  const notes = {
    "The scene, staging and timing are left out, and events in one beat are told one after another.": true,
    "No time passes, so no fact runs out and no routine changes one. An arc or a way that waits for that never comes.":
      [...flows.values()].some((flow) => [flow.trigger, ...turnsAt(flow)].some((turn) => lifeHelps(world, turn))),
    "Only the interactions that begin an arc are offered, as choices. Nothing is repaired, so a condition reads the facts as the cards leave them.":
      world.interactions.size > 0,
    "The author's responses are left out, but for an ending that follows from doing nothing.": !responses.every(isKept),
    "Arcs that would run side by side take turns, and one interrupts another only between beats.": triggered.length > 1,
    "Beliefs and reactions take the player to be where the story has put them, and to do nothing that is not offered.":
      followsMinds && world.player !== undefined,
    "A condition on whether there is a way somewhere always holds.": scripting.hasAssumedRoutes,
    "A line that draws on the grammar has the one wording that the board shows.": Object.values(
      world.source.events,
    ).some(({ lines }) => lines?.some(({ text }) => /#[^\s#{}]+#/.test(text))),
  };
  return Object.entries(notes).flatMap(([note, applies]) => (applies ? note : []));
}

export function gamebookOf(playbook: Playbook): Gamebook {
  const scripting = new Scripting(playbook.world);
  const write = (consequences: Consequences): Writer => new Writer(playbook, scripting, consequences);
  // A later condition may read what an earlier event sets, so it is written again until no variable is new.
  function writeFully(consequences: Consequences): Writer {
    const known = scripting.variables.size;
    const writer = write(consequences);
    return known < scripting.variables.size ? writeFully(consequences) : writer;
  }
  const plain = writeFully(NO_CONSEQUENCES);
  const consequences = consequencesIn(playbook.world, playbook.triggered, scripting, write);
  const full = consequences === NO_CONSEQUENCES ? plain : writeFully(consequences);
  scripting.keepOnly(new Set(full.passages.flatMap(assignmentsIn).map(({ variable }) => variable)));
  const { passages } = write(consequences);
  for (const passage of passages) {
    passage.diverts = possible(passage.diverts);
    const isLeft = passage.diverts.at(-1)?.when === true;
    passage.options = isLeft ? [] : passage.options.filter(({ when }) => when !== false);
    passage.fallbacks = isLeft ? [] : possible(passage.fallbacks);
    passage.steps = passage.steps.filter((step) => !("when" in step) || step.when !== false);
  }
  const reached = new Set([passages[0]]);
  for (const passage of reached) for (const { to } of waysOf(passage)) reached.add(to);
  return {
    title: playbook.name,
    variables: [...scripting.variables.values()],
    passages: passages.filter((passage) => reached.has(passage)),
    language: numbersIn(playbook.world.source.writtenIn).tag,
    notes: notesOn(playbook, scripting, consequences !== NO_CONSEQUENCES),
  };
}
