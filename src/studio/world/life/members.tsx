import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { setMembers } from "../../../engine/editing/groups";
import { capitalise } from "../../../engine/logic/describe";
import type { Entity, Setting } from "../../../engine/logic/world";
import { type Id, rows } from "../../../engine/model/ids";
import { placeAt } from "../../../engine/space/space";
import { revise } from "../../document/edits";
import { addressOf, nestedAreas, withAddress } from "../../forms/area-list";
import { Chooser, type Option } from "../../forms/chooser";
import { IconButton, Section } from "../../forms/fields";
import { Portrait } from "../../ui/portrait";

const MOST_SHOWN = 60;

export function Members({ setting, group, members }: { setting: Setting; group: Id; members: Id[] }): ReactNode {
  const { entities, entityById, domainById, space, source, builtIn } = setting;
  const set = (ids: Id[], value: boolean): void =>
    revise(value ? "Add members" : "Remove members", (project) => setMembers(project, setting, group, ids, value));

  function options(): Option[] {
    const known = new Set(members);
    const others = entities.filter(
      ({ id, index, character }) => character && !known.has(id) && builtIn.membership?.domains[0].has.has(index),
    );
    const several = (label: string, test: (entity: Entity) => unknown): Option[] => {
      const ids = others.filter(test).map(({ id }) => id);
      return ids.length > 1 ? [{ label, note: `${ids.length}`, group: "Several", choose: () => set(ids, true) }] : [];
    };
    return [
      ...nestedAreas(space).flatMap(({ area: index }) =>
        several(
          `Everyone in ${withAddress(space.places[index].area.label, addressOf(space, index))}`,
          ({ object }) => object?.position && placeAt(space, object.position) === index,
        ),
      ),
      ...rows(source.kinds).flatMap(([id, { label }]) =>
        several(`Every ${label.toLowerCase()}`, ({ index }) => domainById.get(id)?.has.has(index)),
      ),
      ...others.map((entity) => ({
        label: capitalise(entity.label),
        group: "Characters",
        icon: () => <Portrait world={setting} entity={entity} size={20} />,
        choose: () => set([entity.id], true),
      })),
    ];
  }

  const emptying = members.length > 1 && (
    <button className="button add" onClick={() => set(members, false)}>
      Remove all {members.length}
    </button>
  );
  return (
    <Section title="Members at the start" aside={emptying}>
      <div className="row wrap">
        {members
          .slice(0, MOST_SHOWN)
          .flatMap((id) => entityById.get(id) ?? [])
          .map((entity) => (
            <span key={entity.id} className="chip member">
              <Portrait world={setting} entity={entity} size={20} />
              {capitalise(entity.label.replace(/^the /i, ""))}
              <IconButton label={`Remove ${entity.label}`} onClick={() => set([entity.id], false)}>
                <X size={12} aria-hidden />
              </IconButton>
            </span>
          ))}
        {members.length > MOST_SHOWN && <span className="muted">and {members.length - MOST_SHOWN} more</span>}
      </div>
      <Chooser label="Add members" className="button add" options={options}>
        <Plus size={14} aria-hidden /> Add members
      </Chooser>
      <p className="muted">Membership is a fact, so a story's events can change it.</p>
    </Section>
  );
}
