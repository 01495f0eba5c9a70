import { factsToStartWith, setStartingFacts } from "../../engine/editing/starting-facts";
import { type StartingFact, startingState } from "../../engine/logic/start";
import type { Setting } from "../../engine/logic/world";
import { rangeOf } from "../../engine/model/facts";
import { lookup } from "../../engine/model/ids";
import type { Project } from "../../engine/model/project";
import { settingOf } from "../document/derived";
import { revise } from "../document/edits";

/** Makes each hold at the start, or not, and takes away whatever it displaces. */
export function startWith(facts: StartingFact[]): void {
  function withOne(project: Project, one: StartingFact): Project {
    const setting = settingOf(project);
    const predicate = setting.predicateById.get(one.fact);
    const { value } = one;
    const args = one.args.flatMap((id) => setting.entityById.get(id)?.index ?? []);
    const isPlain = !predicate || typeof value !== "boolean" || args.length < one.args.length;
    return setStartingFacts(
      project,
      isPlain ? [one] : factsToStartWith(setting, startingState(setting, [], one.fact), { predicate, args, value }),
    );
  }
  revise("Change the start", (project) => facts.reduce(withOne, project));
}

export const unset = ({ source }: Setting, fact: StartingFact): StartingFact => ({
  ...fact,
  value: rangeOf(lookup(source.facts, fact.fact))?.initial ?? false,
});
