/** What the player can do: with one thing that they have pointed at, or with anything. */
import { Footprints, Hand, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { capitalise } from "../../engine/logic/describe";
import type { Setting } from "../../engine/logic/world";
import type { Id } from "../../engine/model/ids";
import { distance } from "../../engine/space/geometry";
import { currentProject, useProject } from "../document/derived";
import { addressOf, nestedAreas } from "../forms/area-list";
import { Chooser, type Option } from "../forms/chooser";
import { IconButton } from "../forms/fields";
import { hasCauses, Whys } from "../forms/why";
import { playerPosition } from "../run/growth";
import { Anchored } from "../stage/anchored";
import { above, whereIs } from "../stage/performance";
import { WIDE_SHOT } from "../stage/run-stage";
import type { Viewpoint } from "../stage/viewpoint";
import { give, useGame, useOffers } from "./game";

function isNear(entity: number): boolean {
  const here = playerPosition();
  const there = whereIs(entity);
  return here !== undefined && there !== undefined && distance(here, there) < WIDE_SHOT;
}

/** Everything that the player can do, for a keyboard or a screen reader. */
export function DoSomething({ world }: { world: Setting }): ReactNode {
  const offers = useOffers() ?? [];
  const { space } = world;
  const options = (): Option[] => [
    ...offers.map(({ label, order }) => ({ label, group: "Do", choose: () => give(order) })),
    ...Object.values(currentProject().causes)
      .flatMap(({ hint }) => world.entityById.get(hint?.who ?? "") ?? [])
      .filter((entity, i, all) => all.indexOf(entity) === i && isNear(entity.index))
      .map(({ id, label }) => ({
        label: `Talk to ${label}`,
        group: "Talk",
        choose: () => useGame.setState({ aimed: id }),
      })),
    ...nestedAreas(space).map(({ area, depth }) => ({
      label: `Walk to ${space.places[area].area.label}`,
      note: addressOf(space, area),
      depth,
      group: "Go",
      icon: () => <Footprints size={14} aria-hidden />,
      choose: () => give({ type: "walk", to: space.places[area].centre }),
    })),
  ];
  return (
    <Chooser label="Do something" options={options}>
      <Hand size={15} aria-hidden /> Do something…
    </Chooser>
  );
}

export function Offers({ world, id, viewpoint }: { world: Setting; id: Id; viewpoint: Viewpoint }): ReactNode {
  const offers = useOffers(id);
  const entity = world.entityById.get(id);
  // It stays where it was opened, or its buttons would walk away from the pointer.
  const [at] = useState(() => entity && above(entity.index, 0));
  const isGenerated = hasCauses(useProject(), id);
  if (!entity || !offers) return null;
  return (
    <Anchored viewpoint={viewpoint} at={() => at} isPopup>
      <div className="popup offers" role="group" aria-label={`What ${entity.label} affords`}>
        <div className="row">
          <strong className="grow">{capitalise(entity.label)}</strong>
          <IconButton label="Close" onClick={() => useGame.setState({ aimed: undefined })}>
            <X size={14} aria-hidden />
          </IconButton>
        </div>
        {offers.map(({ label, order }, i) => (
          <button key={i} className="offer" onClick={() => give(order)}>
            {label}
          </button>
        ))}
        {isGenerated && (
          <div className="section asking">
            <Whys id={id} />
          </div>
        )}
        {offers.length === 0 && !isGenerated && (
          <p className="muted">There is nothing to do with {entity.label} just now.</p>
        )}
      </div>
    </Anchored>
  );
}
