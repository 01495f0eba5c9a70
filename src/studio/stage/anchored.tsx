import { type ReactNode, useLayoutEffect, useRef } from "react";
import type { Triple } from "../../scenery/batch";
import type { Viewpoint } from "./viewpoint";

interface Props {
  viewpoint: Viewpoint;
  /** Asked again for every frame. Undefined hides the element. */
  at: () => Triple | undefined;
  /** It is moved as far as it takes to stay whole inside the view, as anything that is read or pressed must. */
  isPopup?: boolean;
  children: ReactNode;
}

/** Page content that stays over a point in the 3D view. Text is drawn by the page, so that any script works. */
export function Anchored({ viewpoint, at, isPopup = false, children }: Props): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (element.current ? viewpoint.anchor(element.current, at) : undefined));
  return (
    <div ref={element} className={isPopup ? "anchored kept-inside" : "anchored"}>
      {children}
    </div>
  );
}
