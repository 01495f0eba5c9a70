import { memo, type PointerEvent, type ReactNode, useDeferredValue, useEffect, useMemo, useRef, useState } from "react";
import { capitalise } from "../../engine/logic/describe";
import type { Entity, World } from "../../engine/logic/world";
import { useShownWorld } from "../document/shown-world";
import { addressOf, withAddress } from "../forms/area-list";
import { beginDrag } from "../ui/drag";
import { Portrait } from "../ui/portrait";
import { matches, SearchField } from "../ui/search-field";
import { select, useView } from "../view/view";

/** More than this are left to the search field to find. */
const MOST_SHOWN = 48;

const kindOf = ({ domainById }: World, { object, area }: Entity): string =>
  domainById.get((object ?? area)?.kind ?? "")?.label ?? "Other";

/** Everyone and everything that some role could take, by kind: characters first, and crowds of extras after the principals. */
function castByKind(world: World): [string, Entity[]][] {
  const domains = new Set([...world.operators.values()].flatMap(({ roles }) => roles.map(({ domain }) => domain)));
  const counts = new Map<string | undefined, number>();
  for (const { object, area } of world.entities)
    counts.set((object ?? area)?.kind, (counts.get((object ?? area)?.kind) ?? 0) + 1);
  const groups = new Map<string, Entity[]>();
  for (const entity of world.entities) {
    if (![...domains].some(({ has }) => has.has(entity.index))) continue;
    const isOneOfAKind = counts.get((entity.object ?? entity.area)?.kind) === 1;
    const name = isOneOfAKind
      ? entity.character
        ? "Characters"
        : entity.area
          ? "Place"
          : "Things"
      : kindOf(world, entity);
    const group = groups.get(name) ?? [];
    group.push(entity);
    groups.set(name, group);
  }
  const rank = (group: Entity[]): number => (group[0].character ? (group.length > 8 ? 1 : 0) : group[0].area ? 3 : 2);
  return [...groups].sort(
    ([a, ours], [b, theirs]) => rank(ours) - rank(theirs) || theirs.length - ours.length || a.localeCompare(b),
  );
}

export function dragEntity(press: PointerEvent, world: World, entity: Entity): void {
  const ghost = (
    <>
      <Portrait world={world} entity={entity} size={28} /> {capitalise(entity.label)}
    </>
  );
  beginDrag(press, { type: "entity", id: entity.id }, ghost);
}

const PORTRAIT_SIZE = 34;

/** Portraits are most of the page's elements in a large world, so a group has none until it has been in sight. */
function Group({ world, kind, entities }: { world: World; kind: string; entities: Entity[] }): ReactNode {
  const selected = useView(({ selection }) => (selection.type === "entity" ? selection.id : undefined));
  const element = useRef<HTMLDivElement>(null);
  const [isSeen, setSeen] = useState(false);
  useEffect(() => {
    if (isSeen || !element.current) return undefined;
    const watcher = new IntersectionObserver((entries) => entries.some((each) => each.isIntersecting) && setSeen(true));
    watcher.observe(element.current);
    return () => watcher.disconnect();
  }, [isSeen]);
  return (
    <div ref={element} role="group" aria-label={kind}>
      <h2 className="eyebrow">{kind}</h2>
      <div className="cast-grid">
        {entities.slice(0, MOST_SHOWN).map((entity) => (
          <button
            key={entity.id}
            className="cast-item"
            aria-pressed={selected === entity.id}
            onPointerDown={(press) => dragEntity(press, world, entity)}
            onClick={() => select(selected === entity.id ? undefined : { type: "entity", id: entity.id })}
          >
            {isSeen ? (
              <Portrait world={world} entity={entity} size={PORTRAIT_SIZE} />
            ) : (
              <span style={{ height: PORTRAIT_SIZE }} />
            )}
            <span>{withAddress(capitalise(entity.label), addressOf(world.space, entity.index))}</span>
          </button>
        ))}
      </div>
      {entities.length > MOST_SHOWN && (
        <p className="muted">Search to find the other {entities.length - MOST_SHOWN}.</p>
      )}
    </div>
  );
}

const Cast = memo(function Cast({ world }: { world: World }): ReactNode {
  const [query, setQuery] = useState("");
  const [role, setRole] = useState("");
  const groups = useMemo(() => castByKind(world), [world]);
  const roles = useMemo(() => {
    const listed = new Set(groups.flatMap(([, entities]) => entities.map(({ index }) => index)));
    return [...world.domainById]
      .filter(([, { members }]) => members.some((index) => listed.has(index)))
      .sort(([, a], [, b]) => a.label.localeCompare(b.label));
  }, [world, groups]);
  const domain = world.domainById.get(role);
  const found = groups
    .map(([kind, entities]) => ({
      kind,
      entities: entities.filter(
        (entity) =>
          (domain?.has.has(entity.index) ?? true) && matches(`${entity.label} ${kindOf(world, entity)}`, query),
      ),
    }))
    .filter(({ entities }) => entities.length > 0);

  return (
    <section className="pane" aria-label="Cast">
      <div className="bar">
        <SearchField label="Cast" value={query} onChange={setQuery} />
        <select
          className="field role-filter"
          aria-label="Filter by role"
          value={role}
          onChange={(event) => setRole(event.target.value)}
        >
          <option value="">All roles</option>
          {roles.map(([id, { label }]) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </select>
      </div>
      <div className="scroll library">
        {found.length === 0 && <p className="muted">Nobody and nothing matches.</p>}
        {found.map(({ kind, entities }) => (
          <Group key={kind} world={world} kind={kind} entities={entities} />
        ))}
      </div>
    </section>
  );
});

/** It follows a change to the world after the board has shown that. */
export const CastList = (): ReactNode => <Cast world={useDeferredValue(useShownWorld())} />;
