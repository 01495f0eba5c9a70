import { Plus } from "lucide-react";
import { memo, type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { addEventRow } from "../../engine/editing/actions";
import { capitalise, describeEvent } from "../../engine/logic/describe";
import { OPEN } from "../../engine/logic/formula";
import type { Operator, World } from "../../engine/logic/world";
import { addEvent } from "../commands/board-edits";
import { make } from "../commands/row-edits";
import { useShownWorld } from "../document/shown-world";
import { CommandButton } from "../ui/command-button";
import { beginDrag } from "../ui/drag";
import { NamedIcon } from "../ui/named-icon";
import { matches, SearchField } from "../ui/search-field";
import { PalettePieces } from "./palette-pieces";

const categoryOf = ({ event }: Operator): string => event.category ?? "Events";

const NEW_EVENT = { label: "New event", icon: Plus, run: () => make("New event", addEventRow) };

const Events = memo(function Events({ world }: { world: World }): ReactNode {
  const [query, setQuery] = useState("");
  const entries = useMemo(
    () =>
      [...world.operators.values()]
        .map((operator) => ({
          operator,
          sentence: capitalise(
            describeEvent(
              world,
              operator,
              operator.roles.map(() => OPEN),
            ),
          ),
        }))
        .sort((a, b) => a.operator.event.label.localeCompare(b.operator.event.label)),
    [world],
  );
  const found = entries.filter(({ operator, sentence }) =>
    matches(`${operator.event.label} ${categoryOf(operator)} ${sentence}`, query),
  );
  const isNamed = (category: string): boolean =>
    query !== "" &&
    found.some(({ operator }) => categoryOf(operator) === category && matches(operator.event.label, query));
  const categories = [...new Set(found.map(({ operator }) => categoryOf(operator)))].sort(
    (a, b) => Number(isNamed(b)) - Number(isNamed(a)) || a.localeCompare(b),
  );

  return (
    <section className="pane" aria-label="Events">
      <div className="bar">
        <SearchField label={`Search ${entries.length} events`} value={query} onChange={setQuery} />
        <CommandButton command={NEW_EVENT} />
      </div>
      <div className="scroll library">
        <PalettePieces query={query} />
        {found.length === 0 && (
          <p className="muted">{query ? `No event matches “${query}”.` : "This world has no events."}</p>
        )}
        {categories.map((category) => (
          <div key={category} role="group" aria-label={category}>
            <h2 className="eyebrow">{category}</h2>
            {found
              .filter(({ operator }) => categoryOf(operator) === category)
              .map(({ operator: { id, event }, sentence }) => (
                <button
                  key={id}
                  className="library-item"
                  title={`${sentence}.\nDrag it onto the board, or click to add it at the end.`}
                  onPointerDown={(press) =>
                    beginDrag(
                      press,
                      { type: "event", id },
                      <>
                        <NamedIcon name={event.icon} /> {event.label}
                      </>,
                    )
                  }
                  onClick={() => addEvent(id)}
                >
                  <NamedIcon name={event.icon} />
                  <span className="grow clip">{event.label}</span>
                  <Plus size={14} className="on-hover" aria-hidden />
                </button>
              ))}
          </div>
        ))}
      </div>
    </section>
  );
});

/** It follows a change to the world after the board has shown that. */
export const EventPalette = (): ReactNode => <Events world={useDeferredValue(useShownWorld())} />;
