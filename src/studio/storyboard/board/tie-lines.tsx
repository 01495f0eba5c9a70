import { memo, type ReactNode, useMemo } from "react";
import { useShallow } from "zustand/shallow";
import type { CardLink } from "../../../engine/story/review";
import { Arrow, Arrowheads } from "../../chart/arrow";
import { useReview } from "../../jobs/reviews";
import { useOfStory } from "../../jobs/story";
import { select, selectedCards, useView } from "../../view/view";
import type { Visible } from "./nodes";
import { START } from "./panels";
import type { Scene } from "./scene";
import { cardsWith, causesAmong, drawn, type DrawnTie, threadThrough, tiesIn } from "./ties";

const NO_LINKS: CardLink[] = [];

function TieLine({ sort, from, to, text, corners }: DrawnTie): ReactNode {
  const isAuthored = sort === "after" || sort === "ends";
  const title = useReview(({ cards }) => {
    if (!isAuthored) return from === START ? `From the start: ${text}` : text;
    const [first, second] = [from, to].map((card) => cards.get(card)?.sentence ?? card);
    return `${second}, ${sort === "after" ? "after" : "until"} ${first}`;
  });
  const isSelected = useView(
    ({ selection }) => isAuthored && selection.type === "line" && selection.from === from && selection.to === to,
  );
  return (
    <Arrow
      corners={corners}
      className={`line ${sort}${from === START ? " from-start" : ""}`}
      isSelected={isSelected}
      onClick={isAuthored ? () => select({ type: "line", from, to }) : undefined}
    >
      {title && <title>{title}</title>}
    </Arrow>
  );
}

/** The inspector lists the same for the keyboard and for screen readers. */
export const TieLines = memo(function TieLines({ scene, visible }: { scene: Scene; visible: Visible }): ReactNode {
  const entity = useView(({ selection }) => (selection.type === "entity" ? selection.id : undefined));
  const showsLinks = useView((view) => view.showsLinks);
  const focus = useView((view) => (showsLinks ? selectedCards(view) : undefined));
  const links = useReview((review) => (showsLinks ? review.links : NO_LINKS));
  const thread = useOfStory(useShallow(({ arc }) => (entity === undefined ? [] : cardsWith(arc, entity))));
  const all = useMemo(
    () => [...tiesIn(scene.chart), ...threadThrough(scene.chart, thread), ...causesAmong(links, focus ?? [])],
    [scene.chart, thread, links, focus],
  );
  const ties = useMemo(() => drawn(scene, visible, all), [scene, visible, all]);
  if (ties.length === 0) return null;
  return (
    <>
      <svg className="chart-lines ties" aria-hidden>
        <Arrowheads />
        {ties.map((tie) => (
          <TieLine key={`${tie.sort} ${tie.from} ${tie.to}`} {...tie} />
        ))}
      </svg>
      {ties.map(
        ({ sort, to, label = sort === "ends" ? "ends too" : "", end: { x, y, width, height } }) =>
          label && (
            <div
              key={`${sort} ${to}`}
              className="tie-label"
              data-sort={sort}
              style={{ translate: `${x}px ${y + (sort === "ends" ? height : 0)}px`, width }}
            >
              <span className="clip">{label}</span>
            </div>
          ),
      )}
    </>
  );
});
