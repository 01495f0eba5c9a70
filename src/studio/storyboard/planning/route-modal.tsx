import { type ReactNode, useEffect, useState } from "react";
import { branches } from "../../../engine/model/arcs";
import type { RouteWish } from "../../../engine/story/routes";
import type { Crossing } from "../../../workers/planner.worker";
import { Line, Select } from "../../forms/fields";
import { askPlanner } from "../../jobs/planning";
import { currentStory } from "../../jobs/story";
import { Modal } from "../../ui/modal";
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

const MOST_SHOWN = 200;

function Choices({ crossings, onChange }: { crossings: Crossing[]; onChange: (wish: RouteWish) => void }): ReactNode {
  const upTo = (at: number, way: string): RouteWish => ({
    choices: [...crossings.slice(0, at).map(({ taken }) => taken), way],
  });
  return (
    <div className="route-choices scroll" role="group" aria-label="The route">
      {crossings.slice(0, MOST_SHOWN).map(({ options, taken }, at) => (
        <Line key={at} label={`Choice ${at + 1}`}>
          <Select
            label={`Choice ${at + 1}`}
            value={taken}
            options={options.map(([id, words]) => [id, words ?? "Make no choice"] as const)}
            onChange={(way) => onChange(upTo(at, way))}
          />
        </Line>
      ))}
    </div>
  );
}

/** A dialog that puts a question about one route to the planner, and lets the author make the route's choices. */
export function RouteModal<T>({ title, className, question, routeOf, children }: Props<T>): ReactNode {
  const [wish, setWish] = useState<RouteWish>();
  const [known, setKnown] = useState<{ answer: T; crossings: Crossing[]; wish?: RouteWish }>();
  useEffect(() => {
    let isWanted = true;
    void askPlanner(async (remote, story, report) => {
      const answer = await question(wish)(remote, story, report);
      const crossings = branches(story.arc)
        ? await remote.crossings(story.id, story.arc, wish ?? routeOf?.(answer) ?? {})
        : [];
      return { answer, crossings, wish };
    }).then((found) => isWanted && found && setKnown(found));
    return () => void (isWanted = false);
  }, [question, routeOf, wish]);
  return (
    <Modal title={title} className={known ? className : ""} onClose={closeAsking}>
      {known && known.crossings.length > 0 && (
        <>
          <p className="muted">“{currentStory().arc.label}” branches, and this is about one route of it.</p>
          <Choices crossings={known.crossings} onChange={setWish} />
        </>
      )}
      {known && known.wish === wish ? children(known.answer) : <Working className="row" onCancel={closeAsking} />}
    </Modal>
  );
}
