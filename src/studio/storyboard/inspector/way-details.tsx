import type { ReactNode } from "react";
import type { Lead } from "../../../engine/model/way-edits";
import { revealBeat } from "../../commands/board-edits";
import { commands } from "../../commands/commands";
import { WayFields } from "../../forms/beat-form";
import { useBeatRemarks } from "../../jobs/reviews";
import { useStory } from "../../jobs/story";
import { CommandButton } from "../../ui/command-button";
import { Notes } from "../notes";
import { Sheet } from "./sheet";

/** One line of the story. */
export function WayDetails({ lead }: { lead: Lead }): ReactNode {
  const { id, arc } = useStory();
  const beat = lead.type === "start" ? undefined : arc.beats.find((each) => each.id === lead.beat);
  const way = lead.type === "after" ? lead.way : undefined;
  const index = beat?.exits?.findIndex((exit) => exit.id === way) ?? -1;
  const warnings = useBeatRemarks(beat?.id ?? "").ofWays.flatMap((each) => (each.way === way ? each.message : []));
  const isCut = beat !== undefined && lead.type !== "into";
  return (
    <Sheet
      title={isCut ? "A way on" : "The way in"}
      actions={isCut ? [commands.takeRoute, commands.foldBranch, commands.delete] : []}
    >
      {beat && index >= 0 && <WayFields id={id} arc={arc} beat={beat} index={index} />}
      <Notes unmet={[]} errors={[]} warnings={warnings} />
      <div className="row wrap">
        <CommandButton command={commands.addDraft} look="outlined" />
        {beat && isCut && (
          <button className="button outlined" onClick={() => revealBeat(beat.id)}>
            Every way from here
          </button>
        )}
      </div>
      <p className="muted">A click on an event in the list puts it on this line.</p>
    </Sheet>
  );
}
