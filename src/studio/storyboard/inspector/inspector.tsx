import type { ReactNode } from "react";
import { findCard } from "../../../engine/model/arcs";
import { commands } from "../../commands/commands";
import { type Story, useStory } from "../../jobs/story";
import { CommandButton } from "../../ui/command-button";
import { type Selection, useView } from "../../view/view";
import { BeatDetails } from "./beat-details";
import { CardDetails } from "./card-details";
import { EntityDetails } from "./entity-details";
import { Sheet } from "./sheet";
import { StorySummary } from "./story-summary";
import "./inspector.css";

function detailsOf(story: Story, selection: Selection): ReactNode {
  const { world, arc, review } = story;
  switch (selection.type) {
    case "cards": {
      const cards = selection.ids.flatMap((id) => findCard(arc, id) ?? []);
      if (cards.length < 2) return cards[0] && <CardDetails story={story} {...cards[0]} />;
      return (
        <Sheet
          title={`${cards.length} cards`}
          actions={[commands.keep, commands.forbid, commands.duplicate, commands.delete]}
        >
          <p className="muted">Drag any of them to move them all.</p>
        </Sheet>
      );
    }
    case "beat": {
      const row = arc.beats.findIndex(({ id }) => id === selection.id);
      return row >= 0 && <BeatDetails story={story} row={row} />;
    }
    case "entity": {
      const entity = world.entityById.get(selection.id);
      return entity && <EntityDetails story={story} entity={entity} />;
    }
    case "line": {
      const [from, to] = [selection.from, selection.to].map((id) => review.cards.get(id)?.sentence);
      const stops = findCard(arc, selection.to)?.card.endsWith === selection.from;
      return (
        from &&
        to && (
          <Sheet title={stops ? "One event stops another" : "One event follows another"}>
            <p>
              {stops ? `As soon as “${from}” is over, so is “${to}”.` : `First “${from}”, and in a later beat “${to}”.`}
            </p>
            <div>
              <CommandButton command={commands.delete} look="outlined" />
            </div>
          </Sheet>
        )
      );
    }
    case "none":
      return undefined;
  }
}

export function Inspector(): ReactNode {
  const story = useStory();
  const selection = useView((view) => view.selection);
  return (
    <section className="pane" aria-label="Inspector">
      {detailsOf(story, selection) || <StorySummary story={story} />}
    </section>
  );
}
