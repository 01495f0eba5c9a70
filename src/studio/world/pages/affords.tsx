import { Plus } from "lucide-react";
import { memo, type ReactNode } from "react";
import { addAffordance } from "../../../engine/editing/actions";
import { oneOfKind } from "../../../engine/logic/describe";
import { type Id, lookup, rows } from "../../../engine/model/ids";
import { ancestry } from "../../../engine/model/kinds";
import type { Role } from "../../../engine/model/project";
import { make } from "../../commands/row-edits";
import { useDocument } from "../../document/document";
import { Section } from "../../forms/fields";
import { RowLink } from "../../forms/row-link";

const MOST_AFFORDANCES = 60;
const MOST_EVENTS = 8;

/** What objects of a kind offer and to whom, and the events that have a role for them. */
export const Affords = memo(function Affords({ kind }: { kind: Id | undefined }): ReactNode {
  const kinds = useDocument(({ project }) => project.kinds);
  const affordances = useDocument(({ project }) => project.affordances);
  const events = useDocument(({ project }) => project.events);
  const lineage = ancestry(kinds, kind);
  const fits = (role: Role | undefined): boolean =>
    role !== undefined && (role.kind === undefined || lineage.includes(role.kind));
  const nearness = ({ kind: wanted }: Role): number =>
    wanted === undefined ? lineage.length : lineage.indexOf(wanted);
  const offered = rows(affordances)
    .filter(([, { roles }]) => fits(roles.at(0)))
    .sort(([, a], [, b]) => nearness(a.roles[0]) - nearness(b.roles[0]));
  const played = rows(events)
    .flatMap(([id, { roles }]) =>
      roles
        .filter(fits)
        .slice(0, 1)
        .map((role) => ({ id, role })),
    )
    .sort((a, b) => nearness(a.role) - nearness(b.role));
  const toWhom = ([, user]: Role[]): string =>
    !user
      ? "to itself"
      : user.kind === undefined
        ? "to anyone"
        : `to ${oneOfKind(lookup(kinds, user.kind) ?? { label: user.kind })}`;
  const rest = (all: unknown[], most: number): ReactNode =>
    all.length > most && <p className="muted">And {all.length - most} more.</p>;
  return (
    <>
      <Section title="Affords">
        <div className="links">
          {offered.slice(0, MOST_AFFORDANCES).map(([id, { roles }]) => (
            <RowLink key={id} row={{ table: "affordances", id }} note={toWhom(roles)} />
          ))}
          {rest(offered, MOST_AFFORDANCES)}
        </div>
        <button
          className="button add"
          onClick={() => make("New affordance", (project) => addAffordance(project, kind))}
        >
          <Plus size={14} aria-hidden /> New affordance
        </button>
      </Section>
      {played.length > 0 && (
        <Section title="Can take part in">
          <div className="links">
            {played.slice(0, MOST_EVENTS).map(({ id, role }) => (
              <RowLink key={id} row={{ table: "events", id }} note={`as the ${role.id}`} />
            ))}
            {rest(played, MOST_EVENTS)}
          </div>
        </Section>
      )}
    </>
  );
});
