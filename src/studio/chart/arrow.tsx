import type { ReactNode } from "react";
import { type Corner, pathThrough } from "../../layout/path";

/** A line glides from one course to another only if the two have as many corners, so short ones are padded to this. */
const CORNERS = 10;

/** Once in each drawing that has arrows. */
export const Arrowheads = (): ReactNode => (
  <marker id="arrowhead" viewBox="0 0 10 10" refX={11} refY={5} markerWidth={5} markerHeight={5} orient="auto">
    <path d="M 0 0 L 10 5 L 0 10 z" />
  </marker>
);

interface Props {
  corners: Corner[];
  className?: string;
  isSelected?: boolean;
  onClick?: () => void;
  children?: ReactNode;
}

export function Arrow({ corners, className, isSelected, onClick, children }: Props): ReactNode {
  const padding = Array.from({ length: CORNERS - corners.length }, () => corners[0]);
  const path = pathThrough([...padding, ...corners]);
  return (
    <g
      className={className}
      data-selected={isSelected || undefined}
      onClick={onClick && ((click) => [click.stopPropagation(), onClick()])}
    >
      {onClick && <path className="reach nopan" d={pathThrough(corners)} />}
      <path className="arrow" d={path} />
      {children}
    </g>
  );
}
