/** Everything that a game's story may read or use, which agents and the level of detail must leave alone. */
import type { Stretch } from "../controllers/story/storyteller";
import type { Playbook } from "../interaction/playbook";
import type { Script, ScriptBeat } from "../logic/script";
import type { Flow } from "../story/flow";
import { cached } from "../structures/cached";

interface WholeScript {
  script: Script;
  /** Where each arc's beats lie in it. */
  stretches: Map<Flow, Stretch>;
}

const beatsOf = ({ stops, trigger }: Flow): ScriptBeat[] => [
  ...stops.flatMap(({ steps, ways }) => [...steps, ...ways.flatMap((way) => way.steps)]),
  ...[trigger, ...stops.flatMap(({ when, ways }) => [when, ...ways.map((way) => way.when)])].flatMap((until) =>
    until ? { events: [], until } : [],
  ),
];

export const wholeScriptOf = cached((playbook: Playbook): WholeScript => {
  const { script, stretches }: WholeScript = { script: { beats: [] }, stretches: new Map() };
  for (const flow of playbook.flows.values()) {
    const from = script.beats.length;
    script.beats = script.beats.concat(beatsOf(flow));
    stretches.set(flow, [from, script.beats.length]);
  }
  return { script, stretches };
});
