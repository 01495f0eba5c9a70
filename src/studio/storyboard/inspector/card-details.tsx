import { Ban } from "lucide-react";
import { memo, type ReactNode, useDeferredValue } from "react";
import { capitalise, describeEvent } from "../../../engine/logic/describe";
import type { Id } from "../../../engine/model/ids";
import { unlessFaulty } from "../../../engine/model/problem";
import { type Card, SHOTS } from "../../../engine/model/project";
import { readCard } from "../../../engine/story/read-card";
import { setOnCard } from "../../commands/board-edits";
import { commands } from "../../commands/commands";
import { useShownWorld } from "../../document/shown-world";
import { useCard } from "../../document/use-record";
import { Check, Line, Select } from "../../forms/fields";
import { useCardRemarks } from "../../jobs/reviews";
import { CommandButton, CommandMenu } from "../../ui/command-button";
import { NamedIcon } from "../../ui/named-icon";
import { useView } from "../../view/view";
import { Notes } from "../notes";
import { CardEditor } from "../writing/card-editor";
import { CardAmounts } from "./card-amounts";
import { CardLogic } from "./card-logic";
import { CardReasons } from "./card-reasons";
import { Sheet } from "./sheet";

function CardSheet({ card, row }: { card: Card; row: number }): ReactNode {
  const world = useShownWorld();
  const isDraft = card.event === undefined;
  const showsOutline = useView((view) => view.storyView === "outline");
  const { sentence, errors, moves, why } = useCardRemarks(card.id);
  const event = unlessFaulty(() => readCard(world, card));
  // The fields that can be typed into come with the edit's own frame, and the rest with the next.
  const settled = useDeferredValue<Card | null>(card, null);
  const actions = [
    commands.playFromCard,
    ...(isDraft ? [] : [commands.editEvent]),
    commands.earlier,
    commands.later,
    commands.duplicate,
    commands.delete,
  ];
  return (
    <Sheet
      title={event?.operator.event.label ?? card.event ?? "Draft"}
      icon={<NamedIcon name={event?.operator.event.icon} />}
      aside={`Beat ${row + 1}`}
      actions={actions}
    >
      {!isDraft && (
        <div>
          <p>
            <strong>{capitalise(event ? describeEvent(world, event.operator, event.cast) : sentence)}.</strong>
          </p>
          <Notes moves={moves} why={why} errors={errors} unmet={[]} />
        </div>
      )}
      <CardReasons card={card} />
      {card.origin && (
        <div className="row wrap">
          <CommandButton command={commands.keep} look="outlined" />
          <CommandMenu groups={[[commands.forbid, commands.forbidAll]]}>
            <button className="button outlined">
              <Ban size={16} aria-hidden /> Forbid…
            </button>
          </CommandMenu>
        </div>
      )}
      <CardAmounts world={world} card={card} />
      {!showsOutline && <CardEditor key={card.id} world={world} card={card} />}
      <Line label="Shot">
        <Select
          label="Shot"
          value={card.shot ?? "medium"}
          options={SHOTS.map((shot) => [shot, capitalise(shot.replaceAll("-", " "))] as const)}
          onChange={(shot) => setOnCard("Set shot", card.id, { shot: shot === "medium" ? undefined : shot })}
        />
      </Line>
      <Check
        label="Needed"
        hint="It is played even if the player has already done what it leads up to."
        value={card.needed}
        onChange={(needed) => setOnCard("Set needed", card.id, { needed: needed || undefined })}
      />
      {settled && <CardLogic card={settled} />}
    </Sheet>
  );
}

export const CardDetails = memo(function CardDetails({ arc, id, row }: { arc: Id; id: Id; row: number }): ReactNode {
  const card = useCard(arc, id);
  return card && <CardSheet card={card} row={row} />;
});
