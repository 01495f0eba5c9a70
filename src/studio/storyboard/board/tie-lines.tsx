import { memo, type ReactNode, useMemo } from "react";
import { useShallow } from "zustand/shallow";
import type { Id } from "../../../engine/model/ids";
import type { CardLink } from "../../../engine/story/review";
import { getOrAdd } from "../../../engine/structures/cached";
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

/** The labels of the ties into one card share a row above it. */
function TieLabels({ ties }: { ties: DrawnTie[] }): ReactNode {
  const { x, y, width } = ties[0].end;
  return (
    <div className="tie-labels" style={{ translate: `${x}px ${y}px`, width }}>
      {ties.map((tie) => (
        <span
          key={tie.sort}
          className="tie-label clip nopan nokey"
          data-sort={tie.sort}
          onClick={(click) => [click.stopPropagation(), selectorOf(tie)?.()]}
        >
          {tie.label}
        </span>
      ))}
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
  const labelled = new Map<Id, DrawnTie[]>();
  for (const tie of ties) if (tie.label) getOrAdd(labelled, tie.to, () => []).push(tie);
  return (
    <>
      <svg className="chart-lines ties" aria-hidden>
        <Arrowheads />
        {ties.map((tie) => (
          <TieLine key={`${tie.sort} ${tie.from} ${tie.to}`} {...tie} />
        ))}
      </svg>
      {[...labelled].map(([card, into]) => (
        <TieLabels key={card} ties={into} />
      ))}
    </>
  );
});
