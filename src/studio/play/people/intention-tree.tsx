/** A person's intention, the way that they took, and its breakdown, as far down as the level goes. */
import { Goal, Scissors } from "lucide-react";
import type { ReactNode } from "react";
import type { Branch, Way } from "../../../engine/controllers/routine/portrait";
import { openRows } from "../../commands/navigation";

const FATES = { failed: "failed", taken: "taken", spare: "" };

function WayName({ way, named }: { way: Way; named: string[] }): ReactNode {
  return (
    <span className="grow">
      <button
        className="way"
        title="Edit the affordance"
        onClick={() => openRows([{ table: "affordances", id: way.id }])}
      >
        {way.label}
      </button>{" "}
      <span className="muted">{named.join(", ")}</span>
    </span>
  );
}

export function IntentionTree({ branch: { label, taken } }: { branch: Branch }): ReactNode {
  const isCut = taken?.phase === "atomic" && taken.opensAt !== undefined;
  return (
    <li data-active={taken !== undefined}>
      <p className="row intent">
        <Goal size={13} aria-hidden /> {label}
      </p>
      {taken && (
        <div className="taken">
          <p className="row">
            <WayName way={taken} named={taken.with.slice(0, 1)} />
            {taken.phase === "approach" ? (
              <small className="muted">on the way</small>
            ) : (
              <progress aria-label={`${taken.label}: how far along`} value={taken.share} />
            )}
          </p>
          {isCut && (
            <p className="row cut">
              <Scissors size={12} aria-hidden /> One step, until level {taken.opensAt}
            </p>
          )}
          <ul>
            {taken.parts.map((part) => (
              <IntentionTree key={part.id} branch={part} />
            ))}
          </ul>
        </div>
      )}
    </li>
  );
}

const activeIn = (branch: Branch): Branch[] => (branch.taken ? [branch, ...branch.taken.parts.flatMap(activeIn)] : []);

/** For each intention that is being pursued, from the innermost out. What all the options share is left unsaid. */
export function Options({ branch }: { branch: Branch }): ReactNode {
  return activeIn(branch)
    .filter(({ options }, depth) => options.length > (depth === 0 ? 0 : 1))
    .reverse()
    .map(({ label, options }, depth) => (
      <table key={depth} className="options">
        <caption>{label}</caption>
        <tbody>
          {options.map((option, i) => (
            <tr key={i} data-fate={option.fate}>
              <td>
                <WayName
                  way={option}
                  named={option.with.filter(
                    (name) => options.length === 1 || options.some((other) => !other.with.includes(name)),
                  )}
                />
              </td>
              <td className="muted">{FATES[option.fate]}</td>
              <td>{option.score.toFixed(1)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    ));
}
