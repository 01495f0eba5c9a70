import { memo, type ReactNode } from "react";
import type { StartingFact } from "../../../engine/logic/start";
import type { Entity } from "../../../engine/logic/world";
import { rangeOf } from "../../../engine/model/facts";
import type { Id } from "../../../engine/model/ids";
import { currentProject, settingOf } from "../../document/derived";
import { useDocument } from "../../document/document";
import { sentenceFor } from "../../forms/fitting";
import { RowName } from "../../forms/row-link";
import { ValueField } from "../../forms/value-field";
import { startWith } from "../start-with";

type Held = StartingFact["value"];

interface Props {
  /** The fact's. */
  id: Id;
  isEditable: boolean;
}

/** Each edit makes new entities, but of the hundreds of controls it changes one or two. */
const areAlike = (a: Entity[], b: Entity[]): boolean =>
  a.length === b.length && a.every(({ id, label }, i) => id === b[i].id && label === b[i].label);

/** The checkbox, the number or the text for one cast. */
export const Value = memo(
  function Value({ id, cast, value, isEditable }: Props & { cast: Entity[]; value: Held }): ReactNode {
    const fact = useDocument(({ project }) => project.facts[id]);
    if (!fact) return null;
    const args = cast.map((entity) => entity.id);
    const label = sentenceFor({ setting: settingOf(currentProject()), names: [] }, fact, args, true);
    const set = (next: Held): void => startWith([{ fact: id, args, value: next }]);
    if (typeof value === "boolean")
      return (
        <input
          type="checkbox"
          data-undoes
          aria-label={label}
          title={label}
          checked={value}
          disabled={!isEditable}
          onChange={() => set(!value)}
        />
      );
    return <ValueField label={label} value={value} range={rangeOf(fact)} onChange={set} />;
  },
  (a, b) => a.id === b.id && a.value === b.value && a.isEditable === b.isEditable && areAlike(a.cast, b.cast),
);

const Heading = ({ scope, entity: { id, area } }: { scope: "row" | "col"; entity: Entity }): ReactNode => (
  <th scope={scope}>
    <div>
      <RowName row={{ table: area ? "areas" : "objects", id }} />
    </div>
  </th>
);

const MatrixRow = memo(
  function MatrixRow({
    subject,
    columns,
    values,
    ...props
  }: Props & { subject: Entity; columns: Entity[]; values: Held[] }): ReactNode {
    return (
      <tr>
        <Heading scope="row" entity={subject} />
        {columns.map((entity, i) => (
          <td key={entity.id} data-self={entity.id === subject.id}>
            <Value {...props} cast={[subject, entity]} value={values[i]} />
          </td>
        ))}
      </tr>
    );
  },
  (a, b) =>
    a.id === b.id &&
    a.isEditable === b.isEditable &&
    JSON.stringify(a.values) === JSON.stringify(b.values) &&
    areAlike([a.subject, ...a.columns], [b.subject, ...b.columns]),
);

export function Matrix({
  rows,
  columns,
  valueOf,
  ...props
}: Props & { rows: Entity[]; columns: Entity[]; valueOf: (cast: Entity[]) => Held }): ReactNode {
  const [first, second] = currentProject().facts[props.id].roles ?? [];
  return (
    <table className="matrix">
      <thead>
        <tr>
          <td className="muted">
            {first.id} ↓ &nbsp; {second.id} →
          </td>
          {columns.map((entity) => (
            <Heading key={entity.id} scope="col" entity={entity} />
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((subject) => (
          <MatrixRow
            key={subject.id}
            {...props}
            subject={subject}
            columns={columns}
            values={columns.map((entity) => valueOf([subject, entity]))}
          />
        ))}
      </tbody>
    </table>
  );
}
