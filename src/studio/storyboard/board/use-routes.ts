/** The routes that the board marks: those to the ending that is pointed at, and the one that has been chosen. */
import { useEffect } from "react";
import { create } from "zustand";
import type { Id } from "../../../engine/model/ids";
import type { Passed } from "../../../engine/story/route-report";
import { askRoutesTo, useAnswer } from "../../jobs/reviews";
import { currentStory, useOfShape } from "../../jobs/story";
import { toast } from "../../view/notices";

const usePointed = create<{ ending?: Id }>(() => ({}));

export const pointAtEnding = (ending?: Id): void => usePointed.setState({ ending });

async function routesOrWhyNot(ending: Id): Promise<Passed | undefined> {
  const found = await askRoutesTo(currentStory().id, ending);
  if (!found) toast("It is undecided which routes reach this ending: the story is too intricate.");
  return found;
}

export function useLitRoutes(): Passed | undefined {
  const pointed = usePointed().ending;
  const ending = useOfShape(
    ({ arc }) => pointed && arc.beats.find((beat) => beat.id === pointed && beat.ending !== undefined)?.id,
  );
  useEffect(() => () => pointAtEnding(), []);
  const answer = useAnswer(ending, routesOrWhyNot);
  return answer?.question === ending ? answer?.found : undefined;
}
