import { Ban, Sparkles } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactNode, useId, useState } from "react";
import { flushSync } from "react-dom";
import { addFitting } from "../../engine/editing/provide";
import { capitalise } from "../../engine/logic/describe";
import { OPEN } from "../../engine/logic/formula";
import type { Entity, Operator, World } from "../../engine/logic/world";
import { fullCast } from "../../engine/model/arcs";
import { type Id, lookup } from "../../engine/model/ids";
import type { Card } from "../../engine/model/project";
import { roleLabel, whyUnfit } from "../../engine/story/fit";
import { castRole } from "../commands/board-edits";
import { currentProject } from "../document/derived";
import { revise } from "../document/edits";
import { Gesture } from "../document/gesture";
import { currentStory } from "../jobs/story";
import { useDrag, useDropZone, type Verdict } from "../ui/drag";
import { Portrait } from "../ui/portrait";
import { toast } from "../view/notices";
import { useView } from "../view/view";
import { dragEntity } from "./cast-list";
import { SlotPicker } from "./slot-picker";

export interface SlotProps {
  world: World;
  card: Card;
  operator: Operator;
  slot: number;
}

const givenOn = ({ world, card, operator }: Omit<SlotProps, "slot">): number[] =>
  operator.roles.map((role) => world.entityById.get(lookup(card.cast, role.id) ?? "")?.index ?? OPEN);

/** Only the author's own choices on the card limit who else can join it. */
export function verdictOn({ world, card, operator, slot }: SlotProps, id: Id): Verdict {
  const entity = world.entityById.get(id);
  const objection = entity
    ? whyUnfit(world, operator, givenOn({ world, card, operator }), slot, entity.index)
    : "There is no such object.";
  return { fits: !objection, text: objection ?? `As ${roleLabel(operator.roles[slot]).toLowerCase()}` };
}

export function Slot(props: SlotProps): ReactNode {
  const { world, card, operator, slot } = props;
  const role = operator.roles[slot];
  const entity = world.entityById.get(lookup(fullCast(card), role.id) ?? "");
  const isChosen = entity !== undefined && lookup(card.cast, role.id) === undefined;
  const [isPicking, setPicking] = useState(false);
  const triggerId = useId();
  const dragged = useDrag(({ cargo }) => (cargo?.type === "entity" ? cargo.id : undefined));
  const isThreaded = useView(({ selection }) => selection.type === "entity" && selection.id === entity?.id);
  const fits = dragged === undefined ? undefined : verdictOn(props, dragged).fits;
  const zone = useDropZone({
    accepts: ["entity"],
    over: (id) => verdictOn(props, id),
    drop: (id) => castRole(card.id, role.id, id),
  });

  /** Before the next key, which would otherwise find the focus nowhere. The edit is drawn along with the closing. */
  function closeWith(edit: () => void): void {
    flushSync(() => {
      // First, while the page is as it was laid out. Afterwards it would be laid out for this, and again for the frame.
      document.getElementById(triggerId)?.focus({ preventScroll: true });
      setPicking(false);
      edit();
    });
  }

  const pick = (picked: Entity | undefined): void => closeWith(() => castRole(card.id, role.id, picked?.id));

  function create(label: string | undefined): void {
    const { project, id } = addFitting(currentProject(), world, operator, givenOn(props), slot, label);
    closeWith(() => new Gesture().run(() => [revise("New object", () => project), castRole(card.id, role.id, id)]));
    toast(`${capitalise(project.objects[id].label)} is now in the scene, and can be edited in World.`);
  }

  const takesArea = role.domain.members.some((member) => world.entities[member].area) && role.kind !== undefined;
  const name = `${roleLabel(role)}: ${entity?.label ?? "open"}${isChosen ? ", chosen by the planner" : ""}`;
  return (
    <Popover.Root open={isPicking} onOpenChange={setPicking}>
      <Popover.Trigger
        id={triggerId}
        ref={zone}
        className="slot nodrag nopan nokey"
        aria-label={name}
        title={capitalise(name)}
        data-fits={fits}
        data-threaded={isThreaded}
        onPointerDown={(press) => entity && dragEntity(press, world, entity)}
      >
        <span
          className="slot-picture"
          data-round={entity?.character ?? role.domain.character}
          data-open={!entity}
          data-chosen={isChosen}
        >
          {entity ? (
            <Portrait world={world} entity={entity} size={42} />
          ) : fits === false ? (
            <Ban size={16} aria-hidden />
          ) : (
            "?"
          )}
          {isChosen && <Sparkles className="chosen-mark" size={16} aria-hidden />}
        </span>
        <span className="clip">{roleLabel(role)}</span>
      </Popover.Trigger>
      {isPicking && (
        <Popover.Portal>
          <Popover.Content
            className="popup slot-picker nokey"
            aria-label={`Fill the ${roleLabel(role)} slot`}
            sideOffset={4}
            collisionPadding={8}
            onClick={(click) => click.stopPropagation()}
          >
            <SlotPicker
              world={world}
              role={role}
              isFilled={entity !== undefined}
              verdictOn={(id) => verdictOn(props, id)}
              onPick={pick}
              onCreate={takesArea || currentStory().arc.template ? undefined : create}
            />
          </Popover.Content>
        </Popover.Portal>
      )}
    </Popover.Root>
  );
}
