/** A condition or an effect as nested sentences, each of which can be negated, extended or removed. */
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { termsIn } from "../../engine/logic/readings";
import { believedBy, type Condition } from "../../engine/logic/syntax";
import { useDocument } from "../document/document";
import { uses } from "../document/features";
import { Chooser, type Option } from "./chooser";
import { IconButton, Select } from "./fields";
import { type Context, nameIn } from "./fitting";
import { KindPicker } from "./kind-picker";
import { StatementPicker } from "./statement";
import { Words } from "./words";

interface Props {
  context: Context;
  condition: Condition;
  /** With undefined, it is removed. */
  onChange: (condition: Condition | undefined) => void;
  within?: "and" | "or";
}

const negated = (condition: Condition): Condition =>
  condition.op === "not" ? condition.of : { op: "not", of: condition };

function series(op: "and" | "or", given: Condition[]): Condition | undefined {
  const parts = given.flatMap((part) => (part.op === op && "parts" in part ? part.parts : [part]));
  return parts.length > 1 ? { op, parts } : parts.at(0);
}

function Nest({ head, children }: { head: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="nest">
      <div className="nest-head">{head}</div>
      {children}
    </div>
  );
}

/** The same statement as what someone believes, if it is about one fact or value. */
function asBelief(condition: Condition, who: string): Condition | undefined {
  if (condition.op === "atom") return { ...condition, ...believedBy(who, condition) };
  if (condition.op === "compare" && condition.left.op === "reading")
    return { ...condition, left: { ...condition.left, ...believedBy(who, condition.left) } };
  const of = condition.op === "not" ? asBelief(condition.of, who) : undefined;
  return of && { op: "not", of };
}

function Believer({ context, condition, onChange }: Props): ReactNode {
  const hasMotives = useDocument(({ project }) => uses(project, "motives"));
  const { setting, names, isStart, isLife } = context;
  if (!hasMotives || isStart || isLife || !asBelief(condition, "")) return null;
  const options = (): Option[] =>
    [
      ...names.filter(({ kind }) => setting.domainById.get(kind ?? "")?.character),
      ...setting.entities.filter(({ character }) => character),
    ].map(({ id }) => ({ label: nameIn(context, id), choose: () => onChange(asBelief(condition, id)) }));
  return (
    <Chooser label="Make it what someone believes" placeholder="Who believes it?" className="" options={options}>
      believed
    </Chooser>
  );
}

export function Clause(props: Props): ReactNode {
  const { context, condition, onChange, within = "and" } = props;
  if ("parts" in condition && condition.parts.length > 0) {
    const { op, parts } = condition;
    const head = context.isEffect ? (
      "all of these"
    ) : (
      <Select
        label="How many must hold"
        className="token"
        value={op}
        options={[
          ["and", "all of these"],
          ["or", "any of these"],
        ]}
        onChange={(next) => onChange({ op: next, parts })}
      />
    );
    return (
      <Nest head={head}>
        {parts.map((part, i) => (
          <Clause
            key={i}
            context={context}
            condition={part}
            within={op}
            onChange={(next) => onChange(series(op, parts.toSpliced(i, 1, ...(next ? [next] : []))))}
          />
        ))}
        <StatementPicker
          context={context}
          label={op === "or" ? "Or" : "And"}
          onPick={(statement) => onChange({ op, parts: [...parts, statement] })}
        />
      </Nest>
    );
  }
  if (condition.op === "if") {
    return (
      <>
        <Nest head="if">
          <Clause
            context={{ ...context, isEffect: false }}
            condition={condition.when}
            within="or"
            onChange={(when) => onChange(when ? { ...condition, when } : condition.then)}
          />
        </Nest>
        <Nest head="then">
          <Clause
            context={context}
            condition={condition.then}
            onChange={(then) => onChange(then && { ...condition, then })}
          />
        </Nest>
      </>
    );
  }
  if (condition.op === "some" || condition.op === "every") {
    const { op, name, kind } = condition;
    const head = (
      <>
        for{" "}
        {context.isEffect ? (
          "every"
        ) : (
          <Select
            label="How many"
            className="token"
            value={op}
            options={[
              ["some", "some"],
              ["every", "every"],
            ]}
            onChange={(next) => onChange({ ...condition, op: next })}
          />
        )}{" "}
        <KindPicker
          label="Of the kind"
          className="token"
          none="thing"
          value={kind}
          onChange={(next) => onChange({ ...condition, kind: next })}
        />
        {name !== kind && `, called the ${name}`}
      </>
    );
    const inner = { ...context, names: [...context.names.filter(({ id }) => id !== name), { id: name, kind }] };
    return (
      <Nest head={head}>
        <Clause
          context={inner}
          condition={condition.of}
          within="or"
          onChange={(of) => onChange(of && termsIn(of).includes(name) ? { ...condition, of } : of)}
        />
      </Nest>
    );
  }
  if (condition.op === "not" && ("parts" in condition.of || "of" in condition.of || "then" in condition.of)) {
    return (
      <Nest
        head={
          <button type="button" className="token" title="Make it the opposite" onClick={() => onChange(condition.of)}>
            not
          </button>
        }
      >
        <Clause context={context} condition={condition.of} onChange={(of) => onChange(of && negated(of))} />
      </Nest>
    );
  }
  const other = within === "and" ? "or" : "and";
  return (
    <div className="clause">
      <p className="grow">
        <Words {...props} />
      </p>
      <span className="clause-tools">
        {condition.op !== "compare" && (
          <button
            type="button"
            aria-label="Make it the opposite"
            title="Make it the opposite"
            onClick={() => onChange(negated(condition))}
          >
            not
          </button>
        )}
        <Believer {...props} />
        {context.isClaim ? null : context.isEffect ? (
          <StatementPicker
            context={{ ...context, isEffect: false }}
            label="Only if"
            className=""
            onPick={(when) => onChange({ op: "if", when, then: condition })}
          >
            if
          </StatementPicker>
        ) : (
          <StatementPicker
            context={context}
            label={`${other === "or" ? "Or else" : "And also"}`}
            className=""
            onPick={(statement) => onChange({ op: other, parts: [condition, statement] })}
          >
            {other}
          </StatementPicker>
        )}
        <IconButton label="Remove" onClick={() => onChange(undefined)}>
          <X size={14} aria-hidden />
        </IconButton>
      </span>
    </div>
  );
}
