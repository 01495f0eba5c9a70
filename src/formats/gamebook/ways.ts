/** The ways on from a beat, as a passage's diverts, options and fallbacks. */
import { audienceOf } from "../../engine/logic/describe";
import { conjuncts, TRUE } from "../../engine/logic/formula";
import type { Deed } from "../../engine/logic/mind";
import { eventsIn } from "../../engine/logic/script";
import { stockWord } from "../../engine/model/stock-words";
import type { Flow, Way } from "../../engine/story/flow";
import { allOf, anyOf, type Expression, not, variablesIn } from "./expressions";
import type { Option, Passage, Route } from "./passage";
import { phraseOf } from "./phrases";
import type { Scripting } from "./scripting";

/** Without the visit, which is counted where it arrives. */
export function deedOf({ counts, arc }: Flow, { steps, to }: Way): Deed | undefined {
  const visits = counts.visited.get(arc.beats[to]?.id);
  const operator = eventsIn(steps).at(0)?.operator;
  const effects = operator?.effects.filter(({ args }) => args !== visits?.args) ?? [];
  return operator && { operator: { ...operator, effects }, cast: [] };
}

function optionOf({ world }: Flow, scripting: Scripting, way: Way, route: Route): Option {
  const { label = { words: [] }, exit, taken, when = TRUE } = way;
  const [once] = taken ? variablesIn([scripting.value(taken)]) : [];
  const own = conjuncts(when).filter((part) => !once || part.op !== "compare" || part.left !== taken);
  return {
    ...route,
    label: phraseOf(scripting, audienceOf(world), label),
    when: allOf(own.map((part) => scripting.condition(part))),
    once,
    tags: exit?.tags,
    isDefault: exit?.default,
    after: exit?.after,
  };
}

/** With `isAlone`, the passage will have no other options, so a way after its last choice can be a plain fallback. */
export function addWays(
  passage: Passage,
  flow: Flow,
  scripting: Scripting,
  ways: Way[],
  { routeOf, isAlone }: { routeOf: (way: Way) => Route; isAlone: boolean },
): void {
  const lastChoice = ways.findLastIndex(({ choice }) => choice !== undefined);
  const choices: Expression[] = [];
  const plain: Expression[] = [];
  for (const [i, way] of ways.entries()) {
    const route = routeOf(way);
    const isOpen = scripting.condition(way.when ?? TRUE);
    const isFallback = isAlone && lastChoice >= 0 && i > lastChoice;
    const after = way.exit?.after;
    if (way.choice !== undefined) passage.options.push(optionOf(flow, scripting, way, route));
    else if (isFallback) passage.fallbacks.push({ ...route, when: isOpen });
    else passage.diverts.push({ ...route, when: allOf([isOpen, not(anyOf(choices))]) });
    if (way.choice === undefined && choices.length > 0 && after !== undefined) {
      const label = [stockWord(flow.world.source.play, "wait")];
      passage.options.push({
        ...route,
        label,
        when: allOf([isOpen, not(anyOf(plain))]),
        after,
        needsOthers: isFallback,
      });
    }
    (way.choice === undefined ? plain : choices).push(isOpen);
  }
}
