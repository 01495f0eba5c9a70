import type { ReactNode } from "react";
import type { Comparison } from "../forms/row-in-words";
import "./side-by-side.css";

const MOST_LETTERS = 600;

function Cell({ entries, others }: { entries: string[]; others: string[] }): ReactNode {
  return (
    <td>
      {entries.map((text, i) => (
        <div key={i} dir="auto" className={entries.length > 1 && others.includes(text) ? "muted" : undefined}>
          {text.length > MOST_LETTERS ? `${text.slice(0, MOST_LETTERS)}…` : text}
        </div>
      ))}
      {entries.length === 0 && <span className="muted">{others[0] === "yes" ? "no" : "none"}</span>}
    </td>
  );
}

/** Two versions of one thing. In a list, what both have is fainter. */
export function SideBySide({ rows }: { rows: Comparison[] }): ReactNode {
  return (
    <table>
      <thead>
        <tr>
          <td />
          <th scope="col">Mine</th>
          <th scope="col">Theirs</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, mine, theirs }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <Cell entries={mine} others={theirs} />
            <Cell entries={theirs} others={mine} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}
