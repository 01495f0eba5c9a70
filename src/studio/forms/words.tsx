import type { ReactNode } from "react";
import { oneOfKind } from "../../engine/logic/describe";
import { printCondition } from "../../engine/logic/print";
import type { Condition, Reading } from "../../engine/logic/syntax";
import { freeId, lookup } from "../../engine/model/ids";
import type { Option } from "./chooser";
import type { Context } from "./fitting";
import { KindPicker } from "./kind-picker";
import { Amount, Participant, Sentence } from "./statement";

/** A single statement, or its negation, in words that can be changed. */
export function Words({
  context,
  condition,
  onChange,
}: {
  context: Context;
  condition: Condition;
  onChange: (condition: Condition) => void;
}): ReactNode {
  const { facts, kinds } = context.setting.source;
  const value = condition.op !== "not";
  const inner = condition.op === "not" ? condition.of : condition;
  const signed = (next: Condition): Condition => (value ? next : { op: "not", of: next });
  const put = (next: Condition): void => onChange(signed(next));

  function sentence(
    reading: Reading,
    rebuild: (reading: Reading) => Condition,
    amount?: ReactNode,
    isTrue = true,
  ): ReactNode {
    const fact = lookup(facts, reading.fact);
    if (
      !fact ||
      reading.args.length !== (fact.roles?.length ?? 0) ||
      (fact.counter === undefined) !== (amount === undefined)
    )
      return <code>{printCondition(condition)}</code>;
    function quantifiers(role: number): Option[] {
      const { kind } = fact?.roles?.[role] ?? {};
      const { label = "thing" } = lookup(kinds, kind ?? "") ?? {};
      const name = freeId(
        kind ?? "thing",
        (id) => context.names.some((each) => each.id === id) || reading.args.includes(id),
      );
      const of = signed(rebuild({ ...reading, args: reading.args.with(role, name) }));
      const every: Option = {
        label: `every ${label.toLowerCase()}`,
        choose: () => onChange({ op: "every", name, kind, of }),
      };
      return context.isEffect
        ? [every]
        : [
            every,
            {
              label: oneOfKind({ label }),
              note: "any will do",
              choose: () => onChange({ op: "some", name, kind, of }),
            },
          ];
    }
    return (
      <Sentence
        context={context}
        fact={fact}
        args={reading.args}
        value={isTrue}
        amount={amount}
        moreFor={quantifiers}
        onChange={(args) => put(rebuild({ ...reading, args }))}
      />
    );
  }

  const is = value ? " is " : " is not ";
  switch (inner.op) {
    case "atom":
      return sentence(inner, ({ fact, args }) => ({ op: "atom", fact, args }), undefined, value);
    case "count":
      return (
        <>
          {!value && "it is not true that "}
          {sentence(
            inner.counter,
            (counter) => ({ ...inner, counter }),
            <Amount context={context} count={inner} onChange={put} />,
          )}
          {typeof inner.amount !== "number" && (
            <>, where {sentence(inner.amount, (amount) => ({ ...inner, amount }), "N")}</>
          )}
        </>
      );
    case "equal":
      return (
        <>
          <Participant context={context} label="One" value={inner.left} onChange={(left) => put({ ...inner, left })} />
          {is}
          <Participant
            context={context}
            label="The other"
            value={inner.right}
            onChange={(right) => put({ ...inner, right })}
          />
        </>
      );
    case "is":
      return (
        <>
          <Participant context={context} label="Who" value={inner.term} onChange={(term) => put({ ...inner, term })} />
          {is}of the kind{" "}
          <KindPicker
            label="Kind"
            className="token"
            value={inner.kind}
            onChange={(kind) => kind && put({ ...inner, kind })}
          />
        </>
      );
    default:
      return inner.op === "and" ? "always" : "never";
  }
}
