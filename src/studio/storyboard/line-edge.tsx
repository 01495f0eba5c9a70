import { BaseEdge, EdgeLabelRenderer, type EdgeProps } from "@xyflow/react";
import { Square } from "lucide-react";
import type { ReactNode } from "react";
import { useReview } from "../jobs/reviews";
import { type Line, titleId } from "./graph";
import { type Box, ROW_GAP } from "./layout";
import { type Corner, pathThrough } from "./path";

/** Lines keep to the gaps between rows and between columns, so that they never cross a card. */
function route({ sort, from, to, lane }: NonNullable<Line["data"]>): { corners: Corner[]; label: Corner } {
  const across = (box: Box, share: number): number => box.x + box.width * share;
  if (sort === "ends") {
    const start = across(from, to.x > from.x ? 0.62 : 0.15);
    const end = across(to, to.x > from.x ? 0.15 : 0.62);
    const y = from.y - 17;
    return {
      corners: [
        [start, from.y],
        [start, y],
        [end, y],
        [end, to.y],
      ],
      label: [(start + end) / 2, y],
    };
  }
  const shift = sort === "cause" ? ((lane % 5) - 2) * 3.5 : 0;
  const share = { after: 0.5, thread: 0.35, cause: 0.6 + shift / 80 }[sort];
  const start = across(from, share);
  const end = across(to, share);
  const bottom = from.y + from.height;
  const above = to.y - ROW_GAP + shift / 2;
  const isNextRow = to.y - bottom < 130;
  const side = from.x + from.width + 11 + shift;
  const detour: Corner[] = isNextRow
    ? [[start, above]]
    : [
        [start, bottom + 14],
        [side, bottom + 14],
        [side, above],
      ];
  return { corners: [[start, bottom], ...detour, [end, above], [end, to.y]], label: [end, above] };
}

export function LineEdge({ id, source, target, data, style, markerEnd }: EdgeProps<Line>): ReactNode {
  const title = useReview(({ cards }) => {
    if (data?.sort !== "after" && data?.sort !== "ends") return data?.text;
    const [first, second] = [source, target].map((card) => cards.get(card)?.sentence ?? card);
    return `${second}, ${data.sort === "after" ? "after" : "until"} ${first}`;
  });
  if (!data) return null;
  const { corners, label } = route(data);
  const { sort } = data;
  return (
    <>
      <BaseEdge
        className={`line ${sort}`}
        path={pathThrough(corners)}
        style={style}
        markerEnd={markerEnd}
        interactionWidth={14}
      />
      {title && <title id={titleId(id)}>{title}</title>}
      {data.label && (
        <EdgeLabelRenderer>
          <span className="cause-label clip" style={{ translate: `${data.to.x}px calc(${label[1]}px - 50%)` }}>
            {data.label}
          </span>
        </EdgeLabelRenderer>
      )}
      {sort === "ends" && (
        <EdgeLabelRenderer>
          <span className="line-label" style={{ translate: `calc(${label[0]}px - 50%) calc(${label[1]}px - 50%)` }}>
            <Square size={7} fill="currentColor" aria-hidden /> stops
          </span>
        </EdgeLabelRenderer>
      )}
    </>
  );
}
