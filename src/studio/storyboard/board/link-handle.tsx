import { Plus, Spline } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { Id } from "../../../engine/model/ids";
import { waysOnFrom } from "../../commands/ways";
import { Chooser } from "../../forms/chooser";
import { beginDrag } from "../../ui/drag";

const GHOST = (
  <>
    <Spline size={16} aria-hidden /> Where next?
  </>
);

/** A line is drawn out of it. A click, or Enter, lists the same places. */
export const LinkHandle = memo(function LinkHandle({
  beat,
  number,
  isOpen,
}: {
  beat: Id;
  number: number;
  isOpen: boolean;
}): ReactNode {
  return (
    <div className="link-handle nodrag nopan nokey" data-open={isOpen}>
      <Chooser
        label={`Lead on from beat ${number}`}
        className=""
        options={() => waysOnFrom(beat)}
        onPointerDown={(press) => beginDrag(press, { type: "link", id: beat }, GHOST)}
      >
        <Plus size={12} aria-hidden />
      </Chooser>
      {isOpen && <span>Ends here</span>}
    </div>
  );
});
