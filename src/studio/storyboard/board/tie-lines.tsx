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

/** Only those that the author has tied can be selected. */
const selectorOf = ({ sort, from, to }: DrawnTie): (() => void) | undefined =>
  sort === "after" || sort === "ends" ? () => select({ type: "line", from, to }) : undefined;

function TieLine(tie: DrawnTie): ReactNode {
  const { sort, from, to, text, corners } = tie;
  const choose = selectorOf(tie);
  const isAuthored = choose !== undefined;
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
      onClick={choose}
    >
      {title && <title>{title}</title>}
    </Arrow>
  );
}

function TieLabel(tie: DrawnTie): ReactNode {
  const { x, y, width } = tie.end;
  return (
    <div className="tie-label" data-sort={tie.sort} style={{ translate: `${x}px ${y}px`, width }}>
      <span className="clip nopan nokey" onClick={(click) => [click.stopPropagation(), selectorOf(tie)?.()]}>
        {tie.label}
      </span>
    </div>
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
      {ties.map((tie) => tie.label && <TieLabel key={`${tie.sort} ${tie.to}`} {...tie} />)}
    </>
  );
});
