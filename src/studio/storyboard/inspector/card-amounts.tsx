import type { ReactNode } from "react";
import { capitalise } from "../../../engine/logic/describe";
import { canRepeat } from "../../../engine/logic/repetition";
import type { World } from "../../../engine/logic/world";
import { type Id, lookup } from "../../../engine/model/ids";
import { LIMITS } from "../../../engine/model/limits";
import type { Card } from "../../../engine/model/project";
import { setOnCard } from "../../commands/board-edits";
import { Line, NumberField } from "../../forms/fields";
import { AmountField } from "../../forms/value-field";

/** The numbers that a card sets for its event, and how many times it happens. An amount left as usual follows the event. */
export function CardAmounts({ world, card }: { world: World; card: Card }): ReactNode {
  const operator = world.operators.get(card.event ?? "");
  if (!operator) return null;
  const { amounts = {}, times = 1 } = card;
  const declared = operator.event.amounts ?? [];
  function set(changed: Id, amount: number): void {
    const entries = declared.flatMap(({ id, usual }) => {
      const own = id === changed ? amount : lookup(amounts, id);
      return own === undefined || own === usual ? [] : [[id, own]];
    });
    setOnCard("Set amount", card.id, { amounts: entries.length > 0 ? Object.fromEntries(entries) : undefined });
  }
  const addsUp = operator.effects.some(({ change }) => change && change.sign !== "=") && canRepeat(operator);
  return (
    <>
      {declared.map(({ id, label = id.replaceAll("-", " "), usual }) => (
        <Line key={id} label={capitalise(label)}>
          <AmountField
            label={capitalise(label)}
            value={lookup(amounts, id) ?? usual}
            onChange={(amount) => set(id, amount)}
          />
          {(lookup(amounts, id) ?? usual) !== usual && <span className="muted">usually {usual}</span>}
        </Line>
      ))}
      {(addsUp || times > 1) && (
        <Line label="Times">
          <NumberField
            label="Times"
            value={times}
            least={1}
            most={LIMITS.times}
            isWhole
            onChange={(next) => setOnCard("Set times", card.id, { times: next === 1 ? undefined : next })}
          />
          <span className="muted">in a row</span>
        </Line>
      )}
    </>
  );
}
