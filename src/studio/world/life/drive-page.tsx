import type { ReactNode } from "react";
import { capitalise } from "../../../engine/logic/describe";
import { rangeInWords } from "../../../engine/logic/resolve";
import { plainSentence } from "../../../engine/model/facts";
import { type Id, rows } from "../../../engine/model/ids";
import { setFields } from "../../commands/row-edits";
import { useProject } from "../../document/derived";
import { Line, NumberField, Section } from "../../forms/fields";
import { Page } from "../../forms/page";
import { RowLink } from "../../forms/row-link";
import { jumpTo } from "../../view/view";

export function DrivePage({ id }: { id: Id }): ReactNode {
  const { facts, kinds } = useProject();
  const row = { table: "facts", id } as const;
  const { counter = {} } = facts[id];
  const driven = rows(kinds).filter(([, { desires = [] }]) => desires.some(({ drive }) => drive === id));
  return (
    <Page row={row} noun="drive">
      <div className="section">
        <strong>{capitalise(plainSentence(facts[id]))}</strong>
        <Line label="Gains">
          <NumberField
            label="Gain an hour"
            value={counter.perHour ?? 0}
            onChange={(perHour) => setFields(row, { counter: { ...counter, perHour: perHour || undefined } })}
          />
          <span className="muted">
            an hour{(counter.least ?? counter.most) !== undefined && `, ${rangeInWords(counter)}`}
          </span>
        </Line>
        <p className="muted">An affordance satisfies it with an effect that sets it back.</p>
        <RowLink row={row} note="edit as a fact" />
      </div>
      <Section title="Moves">
        <div className="links">
          {driven.map(([kind]) => (
            <RowLink
              key={kind}
              row={{ table: "kinds", id: kind }}
              note="routine"
              onOpen={() => jumpTo([{ table: "kinds", id: kind }])}
            />
          ))}
        </div>
        {driven.length === 0 && <p className="muted">No routine has a desire that waits for it.</p>}
      </Section>
    </Page>
  );
}
