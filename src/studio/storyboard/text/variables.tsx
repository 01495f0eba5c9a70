/** The facts and values of a playthrough, as they were when it began and as they are. Changing one changes nothing in the project. */
import { type ReactNode, useState } from "react";
import type { ShownVariable } from "../../../engine/conversation/read-through";
import { ValueField } from "../../forms/value-field";
import { matches, SearchField } from "../../ui/search-field";

const MOST_SHOWN = 40;
const FEW = 8;

type Value = ShownVariable["now"];

function Cell({
  label,
  value,
  range,
  onChange,
}: Pick<ShownVariable, "range"> & { label: string; value: Value; onChange: (value: Value) => void }): ReactNode {
  return (
    <td>
      {typeof value === "boolean" ? (
        <input type="checkbox" aria-label={label} checked={value} onChange={({ target }) => onChange(target.checked)} />
      ) : (
        <ValueField label={label} value={value} range={range} onChange={onChange} />
      )}
    </td>
  );
}

interface Props {
  variables: ShownVariable[];
  onFirst: (key: string, value: Value) => void;
  onNow: (key: string, value: Value) => void;
}

export function Variables({ variables, onFirst, onNow }: Props): ReactNode {
  const [query, setQuery] = useState("");
  const isSearched = variables.length > FEW;
  const found = variables.filter(({ name }) => !isSearched || matches(name, query));
  if (variables.length === 0) return null;
  return (
    <div className="variables">
      <table aria-label="Facts and values">
        <thead>
          <tr>
            <th scope="col">
              {isSearched ? (
                <SearchField label="Search the facts and values" value={query} onChange={setQuery} />
              ) : (
                "Facts and values"
              )}
            </th>
            <th scope="col">At the start</th>
            <th scope="col">Now</th>
          </tr>
        </thead>
        <tbody>
          {found.slice(0, MOST_SHOWN).map(({ key, name, range, first, now }) => (
            <tr key={key}>
              <th scope="row">{name}</th>
              <Cell
                label={`${name}, at the start`}
                value={first}
                range={range}
                onChange={(value) => onFirst(key, value)}
              />
              <Cell label={`${name}, now`} value={now} range={range} onChange={(value) => onNow(key, value)} />
            </tr>
          ))}
        </tbody>
      </table>
      {found.length > MOST_SHOWN && <p className="muted">Search to find the other {found.length - MOST_SHOWN}.</p>}
    </div>
  );
}
