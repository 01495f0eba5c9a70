import { type ReactNode, useState } from "react";
import { capitalise, describeState } from "../../../engine/logic/describe";
import { isJunction } from "../../../engine/model/arcs";
import { BeatForm } from "../../forms/beat-form";
import { commands } from "../../store/commands";
import type { Story } from "../../store/derived";
import { useView } from "../../store/view";
import { matches, SearchField } from "../../ui/search-field";
import { Changes, factsIn } from "./facts";
import { Part, Sheet } from "./sheet";

const MOST_SHOWN = 300;

export function BeatDetails({ story: { world, id, arc, review }, row }: { story: Story; row: number }): ReactNode {
  const [query, setQuery] = useState("");
  const showsOutline = useView((view) => view.showsOutline);
  const beat = review.beats.get(arc.beats[row].id);
  if (!beat) return null;
  const isCharacter = (entity: number | undefined): number =>
    Number(entity === undefined || world.entities[entity].character);
  const literals = factsIn(world, beat.after)
    .filter(({ predicate }) => predicate.changes || query !== "")
    .sort(
      (a, b) => isCharacter(b.args.at(0)) - isCharacter(a.args.at(0)) || (a.args.at(0) ?? -1) - (b.args.at(0) ?? -1),
    );
  const facts = describeState(world, literals, beat.after)
    .map(capitalise)
    .filter((text) => matches(text, query));
  const steers = isJunction(arc.beats[row]) || arc.beats[row].when !== undefined;
  const form = <BeatForm key={arc.beats[row].id} id={id} arc={arc} beat={arc.beats[row]} />;
  return (
    <Sheet
      title={`Beat ${row + 1}`}
      actions={[
        ...(arc.beats[row].until === undefined ? [] : [commands.editCondition]),
        commands.beginAct,
        commands.earlier,
        commands.later,
        commands.delete,
      ]}
    >
      {steers && !showsOutline && form}
      {beat.isUncertain && <p className="muted">What depends on an open slot is left out until the slot is filled.</p>}
      <div className="columns">
        <Part title="What changes">
          <Changes world={world} before={beat.before} after={beat.after} />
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
