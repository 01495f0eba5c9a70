import { PencilRuler } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise, describeState } from "../../../engine/logic/describe";
import { describeWant } from "../../../engine/logic/describe-wants";
import { writtenFor } from "../../../engine/logic/wants";
import type { Entity } from "../../../engine/logic/world";
import { fullCast } from "../../../engine/model/arcs";
import { entityRef } from "../../../engine/model/tables";
import { factsIn } from "../../../engine/story/aftermath";
import { openRows } from "../../commands/navigation";
import { useDocument } from "../../document/document";
import { hasCauses, Whys } from "../../forms/why";
import { useReview } from "../../jobs/reviews";
import { useStory } from "../../jobs/story";
import { Portrait } from "../../ui/portrait";
import { revealCard } from "../../view/view";
import { Part, Sheet } from "./sheet";

export function EntityDetails({ entity }: { entity: Entity }): ReactNode {
  const { world, arc } = useStory();
  const remarks = useReview((review) => review.cards);
  const thread = arc.beats.flatMap(({ cards }, row) =>
    cards.filter((card) => Object.values(fullCast(card)).includes(entity.id)).map(({ id }) => ({ id, row })),
  );
  const facts = factsIn(world, world.start).filter(({ args }) => args.includes(entity.index));
  const kind = world.domainById.get((entity.object ?? entity.area)?.kind ?? "")?.label;
  const isGenerated = useDocument(({ project }) => hasCauses(project, entity.id)) && !arc.template;
  return (
    <Sheet
      title={capitalise(entity.label)}
      icon={<Portrait world={world} entity={entity} size={24} />}
      aside={kind}
      actions={
        arc.template
          ? []
          : [
              {
                label: "Edit it in the world",
                icon: PencilRuler,
                run: () => openRows([entityRef(world.source, entity.id)]),
              },
            ]
      }
    >
      <div className="columns">
        <Part title="In this story">
          {thread.length === 0 && <p className="muted">No part yet. Drag the portrait onto a card's slot.</p>}
          {thread.map(({ id, row }) => (
            <button key={id} className="jump" onClick={() => revealCard(id)}>
              <span className="badge">{row + 1}</span>
              {capitalise(remarks.get(id)?.sentence ?? "")}
            </button>
          ))}
        </Part>
        <Part title="At the start">
          <ul>
            {writtenFor(world, entity, "goals").map(({ text }) => (
              <li key={text}>Wants this: {describeWant(world, text, entity.label)}</li>
            ))}
            {describeState(world, facts).map((fact, i) => (
              <li key={i}>{capitalise(fact)}</li>
            ))}
          </ul>
        </Part>
        {isGenerated && (
          <Part title="How it came to be">
            <Whys id={entity.id} />
          </Part>
        )}
      </div>
    </Sheet>
  );
}
