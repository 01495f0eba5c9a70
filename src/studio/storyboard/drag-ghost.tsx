import { Ban, Check } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise } from "../../engine/logic/describe";
import { useWorld } from "../store/derived";
import { NamedIcon } from "../ui/named-icon";
import { Portrait } from "../ui/portrait";
import { useDrag } from "./drag";

/** What is being dragged, and what dropping it here would do or why it cannot be done. */
export function DragGhost(): ReactNode {
  const { cargo, pointer, verdict } = useDrag();
  const world = useWorld();
  if (!cargo || !pointer) return null;
  const entity = cargo.type === "entity" ? world.entityById.get(cargo.id) : undefined;
  const event = entity ? undefined : world.operators.get(cargo.id)?.event;
  return (
    <div className="popup drag-ghost" style={{ translate: `${pointer.x + 14}px ${pointer.y + 16}px` }}>
      <strong className="row">
        {entity ? <Portrait world={world} entity={entity} size={28} /> : <NamedIcon name={event?.icon} />}
        {capitalise(entity?.label ?? event?.label ?? "")}
      </strong>
      {verdict && (
        <p className={`note ${verdict.fits ? "good" : "error"}`}>
          {verdict.fits ? <Check size={13} aria-hidden /> : <Ban size={13} aria-hidden />}
          {verdict.text}
        </p>
      )}
    </div>
  );
}
