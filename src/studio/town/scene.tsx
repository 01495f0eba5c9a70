import { type ReactNode } from "react";
import { lifeOptionsOf } from "../../engine/controllers/routine/options";
import type { Id } from "../../engine/model/ids";
import { useDocument } from "../document/document";
import { Check, Select } from "../forms/fields";
import { useStory } from "../jobs/story";
import { usePlayback } from "../run/playback";
import { canTell, startTown, useTown } from "../run/town";
import { TownClock, TownStage } from "../stage/town-stage";
import { counted } from "../ui/counted";
import { pick } from "../view/view";
import { setLife, Troubles } from "./town-page";

const POPULATIONS = [1000, 10_000, 100_000];

function choose(id: Id): void {
  const { loaded } = useTown.getState();
  if (!loaded?.people.includes(loaded.setting.entityById.get(id)?.index ?? -1)) return;
  useTown.setState({ copy: usePlayback.getState().copy });
  pick([{ table: "objects", id }]);
}

export function Scene(): ReactNode {
  const loaded = useTown((town) => town.loaded);
  const hasStory = useTown((town) => town.hasStory);
  const population = useDocument(({ project }) => lifeOptionsOf(project).population);
  const { arc } = useStory();
  const sizes = [...new Set([...POPULATIONS, ...(population ? [population] : [])])].sort((a, b) => a - b);
  function tell(next: boolean): void {
    useTown.setState({ hasStory: next });
    void startTown(false);
  }
  return (
    <section className="pane" aria-label="The running town">
      <div className="bar">
        <TownClock />
        {canTell() && <Check label={`With “${arc.label}”`} value={hasStory} onChange={tell} />}
        {Boolean(loaded?.people.length) && (
          <Select
            label="How many people"
            className="population"
            value={population}
            options={[
              [undefined, `${counted(loaded?.people.length ?? 0, "person", "people")}, as built`],
              ...sizes.map((size) => [size, `${size.toLocaleString("en")} people`] as const),
            ]}
            onChange={(next) => setLife({ population: next })}
          />
        )}
      </div>
      <TownStage onPick={choose}>
        <Troubles />
      </TownStage>
    </section>
  );
}
