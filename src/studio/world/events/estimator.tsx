import { Check, Microscope, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { compare, effectsOf, type Estimate, TOLERANCE } from "../../../engine/controllers/routine/observations";
import { type Id, lookup } from "../../../engine/model/ids";
import type { Affordance } from "../../../engine/model/project";
import { setFields } from "../../commands/row-edits";
import { useProject } from "../../document/derived";
import { useDocument } from "../../document/document";
import { RowLink } from "../../forms/row-link";
import { cancelEstimate, driftedIn, estimate, useEstimates } from "../../jobs/estimates";
import { counted } from "../../ui/counted";

interface Props {
  id: Id;
  affordance: Affordance;
}

const shown = (value: number | boolean, unit: string): string =>
  typeof value === "boolean" ? (value ? "yes" : "no") : `${value}${unit}`;

function Findings({ id, affordance, seen }: Props & { seen: Estimate }): ReactNode {
  const facts = useDocument(({ project }) => project.facts);
  const comparisons = compare(affordance, seen, facts);
  function adopt(): void {
    const effects = effectsOf(seen, facts);
    const below = affordance.atomic?.below ?? 2;
    setFields(
      { table: "affordances", id },
      { duration: seen.duration, atomic: { below, ...(effects.length > 0 && { effects }) } },
    );
  }
  return (
    <>
      <table className="estimate" aria-label="Estimate">
        <thead>
          <tr>
            <th scope="col">{counted(seen.runs, "run")}</th>
            <th scope="col">Written</th>
            <th scope="col">Seen</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {comparisons.map(({ what, written, seen: value, hasDrifted }, i) => (
            <tr key={what} data-drifted={hasDrifted}>
              <th scope="row">{i === 0 ? "Duration" : <code>{what}</code>}</th>
              <td>{shown(written, i === 0 ? " s" : "")}</td>
              <td>{shown(value, i === 0 ? " s" : "")}</td>
              <td>
                {hasDrifted ? (
                  <TriangleAlert size={13} className="mark-warning" aria-label="Has drifted" />
                ) : (
                  <Check size={13} className="mark-good" aria-label="Agrees" />
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted" role="status">
        {comparisons.some(({ hasDrifted }) => hasDrifted)
          ? `What is written is more than ${TOLERANCE * 100}% off.`
          : `What is written is within ${TOLERANCE * 100}%.`}
        {seen.whole * 2 < seen.runs && " Most runs were cut short, so the amounts are those of the written duration."}
      </p>
      <div>
        <button className="button outlined" onClick={adopt}>
          Use what was seen
        </button>
      </div>
    </>
  );
}

export function Estimator({ id, affordance }: Props): ReactNode {
  const estimates = useEstimates();
  const project = useProject();
  const { progress, last } = estimates;
  const seen = last && lookup(last.byId, id);
  const others = driftedIn(project, estimates).filter((other) => other !== id);
  if (progress !== undefined)
    return (
      <div className="row">
        <progress className="grow" aria-label="Living a day and a half in full detail" value={progress} />
        <button className="button outlined" onClick={cancelEstimate}>
          Cancel
        </button>
      </div>
    );
  return (
    <>
      <div>
        <button className="button outlined" onClick={() => void estimate()}>
          <Microscope size={15} aria-hidden /> Estimate from full detail
        </button>
      </div>
      {last && lookup(last.affordances, id)?.tree !== affordance.tree ? (
        <p className="muted">Its tree has changed since the last estimate.</p>
      ) : seen ? (
        <Findings id={id} affordance={affordance} seen={seen} />
      ) : (
        last && <p className="muted">Nobody chose it in a day and a half, so there is nothing to go by.</p>
      )}
      {others.length > 0 && (
        <div className="links">
          {others.map((other) => (
            <RowLink key={other} row={{ table: "affordances", id: other }} note="has drifted" />
          ))}
        </div>
      )}
    </>
  );
}
