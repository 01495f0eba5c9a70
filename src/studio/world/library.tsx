import { memo, type ReactNode, useMemo, useState } from "react";
import { builtInKind, kindLike } from "../../engine/editing/kinds";
import { TEMPLATE_GROUPS, TEMPLATES } from "../../engine/editing/library";
import { type Id, rows } from "../../engine/model/ids";
import { ancestry } from "../../engine/model/kinds";
import type { Kind } from "../../engine/model/project";
import { type FullLook, fullLook } from "../../scenery/looks";
import { useDocument } from "../document/document";
import { pickWith } from "../forms/row-list";
import { useSnapshot } from "../stage/snapshots";
import { beginDrag, type Cargo } from "../ui/drag";
import { NamedIcon } from "../ui/named-icon";
import { matches, SearchField } from "../ui/search-field";
import { pickedRows, useView } from "../view/view";
import { NewKind } from "./kind-list";
import { placeThing } from "./placing";

const MOST_SHOWN = 120;

export function Thumbnail({
  look,
  size = 48,
  isFlat = false,
}: {
  look: FullLook;
  size?: number;
  isFlat?: boolean;
}): ReactNode {
  const picture = useSnapshot(look);
  return (
    <span className="thumbnail" style={{ width: size, height: size }}>
      {picture && !isFlat ? (
        <img src={picture} alt="" draggable={false} />
      ) : (
        <NamedIcon name={look.icon} size={size * 0.4} />
      )}
    </span>
  );
}

function ghostOf(look: FullLook, label: string): ReactNode {
  return (
    <>
      <Thumbnail look={look} size={32} /> {label}
    </>
  );
}

const KindTile = memo(function KindTile({
  kinds,
  id,
  isPlace,
}: {
  kinds: Record<Id, Kind>;
  id: Id;
  isPlace: boolean;
}): ReactNode {
  const isPicked = useView((view) => pickedRows(view).some((ref) => ref.table === "kinds" && ref.id === id));
  const look = fullLook(kinds, id, { kind: id });
  const { label } = kinds[id];
  const cargo: Cargo = { type: "kind", id };
  return (
    <button
      className="cast-item"
      title={isPlace ? "A kind of area" : "Drag it into the scene, or click to edit the kind"}
      aria-pressed={isPicked}
      onPointerDown={(press) => !isPlace && beginDrag(press, cargo, ghostOf(look, label))}
      onClick={(click) => pickWith(click, { table: "kinds", id })}
    >
      <Thumbnail look={look} isFlat={isPlace} />
      <span>{label}</span>
    </button>
  );
});

/** `made` lists those that the world already has as kinds, which are shown among its own. */
const BuiltIn = memo(function BuiltIn({ query, made }: { query: string; made: string }): ReactNode {
  return Object.entries(TEMPLATE_GROUPS).map(([group, templates]) => {
    const found = templates.filter(({ label }) => matches(label, query) && !made.split(",").includes(label));
    return (
      found.length > 0 && (
        <div key={group} role="group" aria-label={`Built in: ${group}`}>
          <h2 className="eyebrow">{group}</h2>
          <div className="cast-grid">
            {found.map(({ label, look: own }) => {
              const look = fullLook({}, label, { look: own });
              const cargo = { type: "template", id: label } as const;
              return (
                <button
                  key={label}
                  className="cast-item"
                  title="Drag it into the scene, or click to add one"
                  onPointerDown={(press) => beginDrag(press, cargo, ghostOf(look, label))}
                  onClick={() => placeThing(cargo)}
                >
                  <Thumbnail look={look} />
                  <span>{label}</span>
                </button>
              );
            })}
          </div>
        </div>
      )
    );
  });
});

export const Library = memo(function Library(): ReactNode {
  const kinds = useDocument(({ project }) => project.kinds);
  const placeKind = useDocument(({ project }) => builtInKind(project, "location", 1));
  const [query, setQuery] = useState("");
  const own = useMemo(() => rows(kinds).filter(([, { label }]) => matches(label, query)), [kinds, query]);
  return (
    <section className="pane" aria-label="Library">
      <div className="bar">
        <SearchField label="Library" value={query} onChange={setQuery} />
        <NewKind />
      </div>
      <div className="scroll library">
        {own.length > 0 && (
          <div role="group" aria-label="This world's kinds">
            <h2 className="eyebrow">This world's kinds</h2>
            <div className="cast-grid">
              {own.slice(0, MOST_SHOWN).map(([id]) => (
                <KindTile key={id} kinds={kinds} id={id} isPlace={ancestry(kinds, id).includes(placeKind ?? "")} />
              ))}
            </div>
            {own.length > MOST_SHOWN && <p className="muted">Search to find the other {own.length - MOST_SHOWN}.</p>}
          </div>
        )}
        <BuiltIn
          query={query}
          made={TEMPLATES.flatMap((template) => (kindLike(kinds, template) ? template.label : [])).join()}
        />
      </div>
    </section>
  );
});
