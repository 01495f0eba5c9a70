import type { ReactNode } from "react";
import type { World } from "../../../engine/logic/world";
import { findCard } from "../../../engine/model/arcs";
import type { Id } from "../../../engine/model/ids";
import { commands } from "../../commands/commands";
import { useShownWorld } from "../../document/shown-world";
import { useReview } from "../../jobs/reviews";
import { type Shape, useShape } from "../../jobs/story";
import { CommandButton } from "../../ui/command-button";
import { type Selection, useView } from "../../view/view";
import { BeatDetails } from "./beat-details";
import { CardDetails } from "./card-details";
import { EntityDetails } from "./entity-details";
import "./inspector.css";
import { Sheet } from "./sheet";
import { StorySummary } from "./story-summary";
import { WayDetails } from "./way-details";

function LineDetails({ from, to, stops }: { from: Id; to: Id; stops: boolean }): ReactNode {
  const cards = useReview((review) => review.cards);
  const [first, second] = [from, to].map((id) => cards.get(id)?.sentence ?? id);
  return (
    <Sheet title={stops ? "One event stops another" : "One event follows another"}>
      <p>
        {stops
          ? `As soon as “${first}” is over, so is “${second}”.`
          : `First “${first}”, and in a later beat “${second}”.`}
      </p>
      <div>
        <CommandButton command={commands.delete} look="outlined" />
      </div>
    </Sheet>
  );
}

function detailsOf(world: World, { id: story, arc }: Shape, selection: Selection): ReactNode {
  switch (selection.type) {
    case "cards": {
      const cards = selection.ids.flatMap((id) => findCard(arc, id) ?? []);
      if (cards.length < 2) return cards[0] && <CardDetails arc={story} id={cards[0].card.id} row={cards[0].row} />;
      return (
        <Sheet
          title={`${cards.length} cards`}
          actions={[commands.keep, commands.forbid, commands.addFrame, commands.duplicate, commands.delete]}
        >
          <p className="muted">Drag any of them to move them all.</p>
        </Sheet>
      );
    }
    case "beat": {
      const row = arc.beats.findIndex(({ id }) => id === selection.id);
      return row >= 0 && <BeatDetails row={row} />;
    }
    case "entity": {
      const entity = world.entityById.get(selection.id);
      return entity && <EntityDetails entity={entity} />;
    }
    case "line": {
      const { from, to } = selection;
      const second = findCard(arc, from) && findCard(arc, to)?.card;
      return second && <LineDetails from={from} to={to} stops={second.endsWith === from} />;
    }
    case "way":
      return <WayDetails lead={selection.lead} />;
    case "note":
    case "frame":
    case "none":
      return undefined;
  }
}

export function Inspector(): ReactNode {
  const world = useShownWorld();
  const shape = useShape();
  const selection = useView((view) => view.selection);
  return (
    <section className="pane" aria-label="Inspector">
      {detailsOf(world, shape, selection) || <StorySummary />}
    </section>
  );
}
