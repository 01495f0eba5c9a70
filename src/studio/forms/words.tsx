import type { ReactNode } from "react";
import { plainestCharacter } from "../../engine/editing/kinds";
import { oneOfKind } from "../../engine/logic/describe";
import { printCondition } from "../../engine/logic/print";
import { inScope, scopeOf } from "../../engine/logic/resolve";
import { beliefIn, believedBy, type Condition, type Reading } from "../../engine/logic/syntax";
import { rangeOf } from "../../engine/model/facts";
import { freeId, lookup } from "../../engine/model/ids";
import { currentProject } from "../document/derived";
import type { Option } from "./chooser";
import { AtTheEnd, Formulas, plainly, rangeAt, SignAndAmount, written } from "./comparison";
import type { Context } from "./fitting";
import { KindPicker } from "./kind-picker";
import { Participant, Sentence } from "./statement";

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
  const scope = {
    ...scopeOf(context.setting, []),
    names: new Map(context.names.map(({ id }, slot) => [id, ~slot])),
    amounts: context.amounts,
  };
  const inner = inScope(condition.op === "not" ? condition.of : condition, scope);
  const signed = (next: Condition): Condition => (value ? next : { op: "not", of: next });
  const put = (next: Condition): void => onChange(signed(next));

  function sentence(
    reading: Reading,
    rebuild: (reading: Reading) => Condition,
    amount?: ReactNode,
    isTrue = true,
  ): ReactNode {
    const belief = beliefIn(reading);
    if (belief) {
      const { who, about } = belief;
      const plain: Option = { label: "nobody: it is simply so", choose: () => put(rebuild(about)) };
      return (
        <>
          <Participant
            context={context}
            label="Believer"
            kind={plainestCharacter(currentProject())}
            value={who}
            more={[plain]}
            onChange={(next) => put(rebuild(believedBy(next, about)))}
          />{" "}
          believes that {sentence(about, (next) => rebuild(believedBy(who, next)), amount, isTrue)}
        </>
      );
    }
    const fact = lookup(facts, reading.fact);
    if (
      !fact ||
      reading.args.length !== (fact.roles?.length ?? 0) ||
      (rangeOf(fact) === undefined) !== (amount === undefined)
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
      if (context.isClaim) return [];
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
    case "compare": {
      const range = rangeAt(context, inner.left);
      const props = { context, compare: inner, onChange: put };
      const shown = range && plainly(context, inner, range);
      const denial = !value && "it is not true that ";
      if (!shown || shown.left.op !== "reading")
        return (
          <>
            {denial}
            <Formulas {...props} />
          </>
        );
      const { left, right } = shown;
      const withSide =
        (side: "left" | "right") =>
        (reading: Reading): Condition =>
          written({ ...shown, [side]: { ...reading, op: "reading" } }, range);
      return (
        <>
          {denial}
          {sentence(left, withSide("left"), <SignAndAmount {...props} range={range} />)}
          <AtTheEnd {...props} range={range} />
          {right.op === "reading" && rangeAt(context, right) && <>, where {sentence(right, withSide("right"), "N")}</>}
        </>
      );
    }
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
