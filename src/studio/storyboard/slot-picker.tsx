import { Command as List } from "cmdk";
import { CircleDashed, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { capitalise, oneOfKind } from "../../engine/logic/describe";
import type { Entity, Operator, World } from "../../engine/logic/world";
import { type Id, isBlank } from "../../engine/model/ids";
import { addressOf, indentOf, nestedEntities, withAddress } from "../forms/area-list";
import type { Verdict } from "../ui/drag";
import { Portrait } from "../ui/portrait";
import { isSameName, matches } from "../ui/search-field";

const MOST_SHOWN = 100;

interface Props {
  world: World;
  role: Operator["roles"][number];
  isFilled: boolean;
  verdictOn: (id: Id) => Verdict;
  onPick: (entity: Entity | undefined) => void;
  /** Absent for a slot that takes an area. */
  onCreate?: (name: string | undefined) => void;
}

export function SlotPicker({ world, role, isFilled, verdictOn, onPick, onCreate }: Props): ReactNode {
  const [query, setQuery] = useState("");
  const kindOf = ({ object }: Entity): string => world.domainById.get(object?.kind ?? "")?.label ?? "";
  const name = isBlank(query) ? undefined : query.trim();
  // Someone who is called just that is whom the author means, whether or not they fit.
  const namesakes = name ? world.entities.filter(({ label }) => isSameName(label, name)) : [];
  const listed = nestedEntities(
    world,
    role.domain.members.map((index) => world.entities[index]),
  );
  const depths = new Map(listed.flatMap(({ entity, depth }) => (depth > 0 && !name ? [[entity, depth] as const] : [])));
  const found = listed.flatMap(({ entity, address }) =>
    matches(`${entity.label} ${address} ${kindOf(entity)}`, query) ? entity : [],
  );
  const misfits = name
    ? world.entities.filter(({ index, label }) => !role.domain.has.has(index) && matches(label, name))
    : [];
  const isRefused = namesakes.length > 0 && namesakes.every(({ id }) => !verdictOn(id).fits);
  const rank = (entity: Entity): number =>
    namesakes.includes(entity) ? 0 : misfits.includes(entity) ? 3 : matches(entity.label, query) ? 1 : 2;
  const options = (isRefused ? namesakes : [...new Set([...namesakes, ...found, ...misfits])])
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_SHOWN)
    .map((entity) => ({ entity, verdict: verdictOn(entity.id) }))
    .sort((a, b) => Number(b.verdict.fits) - Number(a.verdict.fits));
  return (
    <List label="Who or what" shouldFilter={false}>
      <List.Input placeholder={`Choose ${oneOfKind(role.domain)}`} value={query} onValueChange={setQuery} />
      <List.List>
        <List.Empty>Nothing of that name fits here.</List.Empty>
        {isFilled && query === "" && (
          <List.Item className="menu-item" value="?" onSelect={() => onPick(undefined)}>
            <CircleDashed size={24} strokeWidth={1.5} aria-hidden /> Leave it to the planner
          </List.Item>
        )}
        {options.map(({ entity, verdict }) => (
          <List.Item
            key={entity.id}
            className="menu-item"
            value={entity.id}
            style={indentOf(depths.get(entity))}
            disabled={!verdict.fits}
            onSelect={() => onPick(entity)}
          >
            <Portrait world={world} entity={entity} size={24} />
            <span className="grow">
              {withAddress(capitalise(entity.label), addressOf(world.space, entity.index))}
              {!verdict.fits && <small>{verdict.text}</small>}
            </span>
            {verdict.fits && <small className="muted">{kindOf(entity)}</small>}
          </List.Item>
        ))}
        {onCreate && namesakes.length === 0 && (
          <List.Item className="menu-item" value="+" onSelect={() => onCreate(name)}>
            <Plus size={24} strokeWidth={1.5} aria-hidden /> New {role.domain.label.toLowerCase()}
            {name && ` called “${name}”`}
          </List.Item>
        )}
      </List.List>
    </List>
  );
}
