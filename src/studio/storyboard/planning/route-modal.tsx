import { type ReactNode, useEffect, useState } from "react";
import { branches } from "../../../engine/model/arcs";
import type { RouteWish } from "../../../engine/story/routes";

import type { ChoiceMade } from "../../../engine/story/route-report";
import { Choices } from "../../forms/route-choices";
import { askPlanner } from "../../jobs/planning";
import { askRoute } from "../../jobs/reviews";
import { currentStory } from "../../jobs/story";
import { Modal } from "../../ui/modal";
import { useView } from "../../view/view";
import { closeAsking, type Question } from "./asking-modal";
import { Working } from "./working";

interface Props<T> {
  title: string;
  className?: string;
  /** It is asked again for each route, so it must be the same function each time. There is no wish until the author makes one. */
  question: (wish: RouteWish | undefined) => Question<T>;
  /** Where the answer is about another route than the default. */
  routeOf?: (answer: T) => RouteWish;
  children: (answer: T) => ReactNode;
}

/** A dialog that puts a question about one route to the planner, and lets the author make the route's choices. */
export function RouteModal<T>({ title, className, question, routeOf, children }: Props<T>): ReactNode {
  const [wish, setWish] = useState(useView.getState().keepsRoute ? useView.getState().route : undefined);
  const [known, setKnown] = useState<{ answer: T; crossings: ChoiceMade[]; wish?: RouteWish }>();
  useEffect(() => {
    let isWanted = true;
    void askPlanner(async (remote, story, report) => {
      const answer = await question(wish)(remote, story, report);
      const crossings = branches(story.arc) ? (await askRoute(story.id, wish ?? routeOf?.(answer) ?? {})).choices : [];
      return { answer, crossings, wish };
    }).then((found) => isWanted && found && setKnown(found));
    return () => void (isWanted = false);
  }, [question, routeOf, wish]);
  return (
    <Modal title={title} className={known ? className : ""} onClose={closeAsking}>
      {known && known.crossings.length > 0 && (
        <>
          <p className="muted">“{currentStory().arc.label}” branches, and this is about one route of it.</p>
          <div className="route-choices scroll" role="group" aria-label="The route">
            <Choices choices={known.crossings} onChange={setWish} />
          </div>
        </>
      )}
      {known && known.wish === wish ? children(known.answer) : <Working className="row" onCancel={closeAsking} />}
    </Modal>
  );
}
