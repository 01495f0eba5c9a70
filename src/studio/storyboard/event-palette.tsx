import { Plus } from "lucide-react";
import { memo, type ReactNode, useDeferredValue, useMemo, useRef, useState } from "react";
import { addEventRow } from "../../engine/editing/actions";
import { weightsOf } from "../../engine/editing/suggestions";
import { capitalise, describeEvent } from "../../engine/logic/describe";
import { OPEN } from "../../engine/logic/formula";
import type { Operator, World } from "../../engine/logic/world";
import type { Id, Table } from "../../engine/model/ids";
import { addEvent, usualPlace, type Where } from "../commands/adding";
import { make } from "../commands/row-edits";
import { useShownWorld } from "../document/shown-world";
import { CommandButton } from "../ui/command-button";
import { beginDrag } from "../ui/drag";
import { NamedIcon } from "../ui/named-icon";
import { isSameName, matches, SearchField } from "../ui/search-field";
import { PalettePieces } from "./palette-pieces";
import { useSuggested } from "./suggested-events";

const categoryOf = ({ event }: Operator): string => event.category ?? "Events";

const NEW_EVENT = { label: "New event", icon: Plus, run: () => make("New event", addEventRow) };

interface Entry {
  operator: Operator;
  sentence: string;
}

/** By label, within categories. Those in which nothing matters to a story come last. */
function entriesOf(world: World): Map<Id, Entry> {
  const operators = [...world.operators.values()];
  const telling = new Set(operators.filter((operator) => weightsOf(world).get(operator)).map(categoryOf));
  operators.sort(
    (a, b) =>
      Number(telling.has(categoryOf(b))) - Number(telling.has(categoryOf(a))) ||
      categoryOf(a).localeCompare(categoryOf(b)) ||
      a.event.label.localeCompare(b.event.label),
  );
  const sentenceOf = (operator: Operator): string =>
    capitalise(
      describeEvent(
        world,
        operator,
        operator.roles.map(() => OPEN),
      ),
    );
  return new Map(operators.map((operator) => [operator.id, { operator, sentence: sentenceOf(operator) }]));
}

/** The very label first, then labels that begin so, then labels with those words, and then the rest. */
function bestMatches(entries: Entry[], query: string): Entry[] {
  function rank({ operator: { event } }: Entry): number {
    if (isSameName(event.label, query)) return 0;
    if (!matches(event.label, query)) return 3;
    return matches(event.label.slice(0, query.length), query) ? 1 : 2;
  }
  return entries
    .filter(({ operator, sentence }) => matches(`${operator.event.label} ${categoryOf(operator)} ${sentence}`, query))
    .sort((a, b) => rank(a) - rank(b));
}

const EventItem = memo(function EventItem({
  entry: { operator, sentence },
  place = "to the story",
  where = usualPlace,
  cast,
}: {
  entry: Entry;
  place?: string;
  where?: () => Where;
  cast?: Table<Id>;
}): ReactNode {
  const { id, event } = operator;
  const icon = <NamedIcon name={event.icon} />;
  return (
    <button
      className="library-item"
      title={`${sentence}.\nDrag it onto the board, or click to add it ${place}.`}
      onPointerDown={(press) =>
        beginDrag(
          press,
          { type: "event", id, cast },
          <>
            {icon} {event.label}
          </>,
        )
      }
      onClick={() => addEvent(id, where(), cast)}
    >
      {icon}
      <span className="grow clip">{event.label}</span>
      <Plus size={14} className="on-hover" aria-hidden />
    </button>
  );
});

function Group({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div role="group" aria-label={title}>
      <h2 className="eyebrow clip">{title}</h2>
      {children}
    </div>
  );
}

const PIECES = <PalettePieces query="" />;

function AllEvents({ world, entries }: { world: World; entries: Map<Id, Entry> }): ReactNode {
  const suggested = useSuggested(world).filter(({ events }) => events.length > 0);
  const listed = new Set(suggested.flatMap(({ events }) => events.map(({ operator }) => operator.id)));
  const categories = new Map<string, Entry[]>();
  for (const entry of entries.values()) {
    if (listed.has(entry.operator.id)) continue;
    const category = categories.get(categoryOf(entry.operator)) ?? [];
    category.push(entry);
    categories.set(categoryOf(entry.operator), category);
  }
  return (
    <>
      {suggested.map(({ title, events, place, where }) => (
        <Group key={title} title={title}>
          {events.map(({ operator, cast }) => {
            const entry = entries.get(operator.id);
            return entry && <EventItem key={operator.id} entry={entry} place={place} where={where} cast={cast} />;
          })}
        </Group>
      ))}
      {PIECES}
      {entries.size === 0 && <p className="muted">This world has no events.</p>}
      {[...categories].map(([category, some]) => (
        <Group key={category} title={category}>
          {some.map((entry) => (
            <EventItem key={entry.operator.id} entry={entry} />
          ))}
        </Group>
      ))}
    </>
  );
}

const Events = memo(function Events({ world }: { world: World }): ReactNode {
  const [typed, setTyped] = useState("");
  const query = typed.trim();
  const entries = useMemo(() => entriesOf(world), [world]);
  const found = query === "" ? undefined : bestMatches([...entries.values()], query);
  const list = useRef<HTMLDivElement>(null);
  // The best match is the first thing listed, which may also be a piece such as a choice.
  const addFirst = (): void => list.current?.querySelector("button")?.click();
  return (
    <section className="pane" aria-label="Events">
      <div className="bar">
        <SearchField label={`Search ${entries.size} events`} value={typed} onChange={setTyped} onEnter={addFirst} />
        <CommandButton command={NEW_EVENT} />
      </div>
      <div className={`scroll library ${found ? "event-matches" : ""}`} ref={list}>
        {found ? (
          <>
            {found.map((entry) => (
              <EventItem key={entry.operator.id} entry={entry} />
            ))}
            <PalettePieces query={query} />
            {found.length === 0 && <p className="muted">No event matches “{query}”.</p>}
          </>
        ) : (
          <AllEvents world={world} entries={entries} />
        )}
      </div>
    </section>
  );
});

/** It follows a change to the world after the board has shown that. */
export const EventPalette = (): ReactNode => <Events world={useDeferredValue(useShownWorld())} />;
