import { ArrowRight } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { branches, isJunction } from "../../../engine/model/arcs";
import { isOnlyName } from "../../../engine/model/steering";
import type { Aftermath } from "../../../engine/story/aftermath";
import { commands } from "../../commands/commands";
import { BeatForm } from "../../forms/beat-form";
import { askAftermath, useReview } from "../../jobs/reviews";
import { useStory } from "../../jobs/story";
import { matches, SearchField } from "../../ui/search-field";
import { useView } from "../../view/view";
import { BeatOutlook } from "./beat-outlook";
import { Routes } from "./routes";
import { Part, Sheet } from "./sheet";

const MOST_SHOWN = 300;

export function BeatDetails({ row }: { row: number }): ReactNode {
  const { id, arc } = useStory();
  const review = useReview();
  const [query, setQuery] = useState("");
  const showsOutline = useView((view) => view.storyView === "outline");
  const [beat, setBeat] = useState<Aftermath>();
  const chosen = arc.beats[row].id;
  const isSearching = query !== "";
  useEffect(() => {
    let isWanted = !review.isPending;
    if (isWanted)
      askAftermath(id, chosen, isSearching).then(
        (found) => isWanted && setBeat(found),
        () => setBeat(undefined),
      );
    return () => void (isWanted = false);
  }, [id, chosen, review, isSearching]);
  const facts = beat?.facts.filter((text) => matches(text, query)) ?? [];
  const steers = isJunction(arc.beats[row]) || arc.beats[row].when !== undefined;
  const form = <BeatForm key={arc.beats[row].id} id={id} arc={arc} beat={arc.beats[row]} />;
  return (
    <Sheet
      title={isOnlyName(arc.beats[row]) ? "The head of a branch" : `Beat ${row + 1}`}
      actions={[
        ...(arc.beats[row].until === undefined ? [] : [commands.editCondition]),
        ...(branches(arc) ? [commands.takeRoute] : []),
        commands.beginAct,
        commands.earlier,
        commands.later,
        commands.delete,
      ]}
    >
      {steers && !showsOutline && form}
      {beat && branches(arc) && <Routes {...beat.reach} mayBeLonger={beat.mayBeLonger} />}
      {beat?.isUncertain && <p className="muted">What depends on an open slot is left out until the slot is filled.</p>}
      <BeatOutlook beat={chosen} />
      <div className="columns">
        <Part title="What changes">
          {beat?.changes.length === 0 && <p className="muted">Nothing changes.</p>}
          <ul>
            {beat?.changes.map((change, i) => (
              <li key={i} className="note">
                <ArrowRight size={13} aria-hidden /> {change}
              </li>
            ))}
          </ul>
        </Part>
        <Part title="The world afterwards">
          <SearchField label="Search the facts" value={query} onChange={setQuery} />
          <ul>
            {facts.slice(0, MOST_SHOWN).map((text, i) => (
              <li key={i}>{text}</li>
            ))}
          </ul>
          {facts.length > MOST_SHOWN && <p className="muted">Search to find the other {facts.length - MOST_SHOWN}.</p>}
        </Part>
      </div>
      {!steers && form}
    </Sheet>
  );
}
