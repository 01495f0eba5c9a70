import { type ReactNode, useState } from "react";
import { capitalise, describeText, listOf } from "../../../engine/logic/describe";
import type { World } from "../../../engine/logic/world";
import { type Id, lookup } from "../../../engine/model/ids";
import { LIMITS } from "../../../engine/model/limits";
import type { Avoidance, Rule } from "../../../engine/model/project";
import { compileWorld } from "../../../engine/logic/compile";
import { SingleCondition } from "../../forms/conditions";
import { NumberField, TextField } from "../../forms/fields";
import { matches, SearchField } from "../../ui/search-field";

const RELUCTANCE = 10;

/** What a rule does, in words. */
export function describeRule(world: World, rule: Rule): string {
  if ("always" in rule) return `Throughout: ${describeText(world, rule.always)}`;
  const { source, entityById, domainById } = world;
  const labels = rule.avoid.map((id) => `“${lookup(source.events, id)?.label ?? id}”`);
  const events = listOf(labels.length > 4 ? [...labels.slice(0, 3), `${labels.length - 3} more`] : labels, "or");
  const who =
    entityById.get(rule.by ?? "")?.label ?? (rule.byKind && `any ${domainById.get(rule.byKind)?.label.toLowerCase()}`);
  const cast = Object.values(rule.cast ?? {}).map((id) => entityById.get(id)?.label ?? id);
  return [
    rule.cost === undefined ? `Never ${events}` : `${rule.cost} dearer: ${events}`,
    who && `by ${who}`,
    cast.length > 0 && `with ${listOf(cast)}`,
    rule.when && `when ${describeText(world, rule.when, lookup(source.events, rule.avoid[0])?.roles)}`,
  ]
    .filter(Boolean)
    .join(", ");
}

function AvoidanceFields({
  world,
  rule,
  onChange,
}: {
  world: World;
  rule: Avoidance;
  onChange: (changes: Partial<Avoidance>) => void;
}): ReactNode {
  const [query, setQuery] = useState("");
  const events = [...world.operators.values()].filter(({ event }) =>
    matches(`${event.label} ${event.category ?? ""}`, query),
  );
  function chooseDoer(value: string): void {
    const [sort, id] = value.split(" ");
    onChange({ by: sort === "object" ? id : undefined, byKind: sort === "kind" ? id : undefined });
  }
  const toggle = (id: Id): void =>
    onChange({ avoid: rule.avoid.includes(id) ? rule.avoid.filter((other) => other !== id) : [...rule.avoid, id] });
  return (
    <>
      <div className="row wrap">
        <select
          className="field"
          aria-label="Who"
          value={rule.by ? `object ${rule.by}` : rule.byKind ? `kind ${rule.byKind}` : ""}
          onChange={(event) => chooseDoer(event.target.value)}
        >
          <option value="">Everyone</option>
          {[...world.domainById].map(
            ([id, { label, character }]) =>
              character && (
                <option key={id} value={`kind ${id}`}>
                  Any {label.toLowerCase()}
                </option>
              ),
          )}
          {world.entities.map(
            ({ id, label, character }) =>
              character && (
                <option key={id} value={`object ${id}`}>
                  {capitalise(label)}
                </option>
              ),
          )}
        </select>
        <select
          className="field"
          aria-label="How strongly"
          value={rule.cost === undefined ? "never" : "reluctant"}
          onChange={(event) => onChange({ cost: event.target.value === "never" ? undefined : RELUCTANCE })}
        >
          <option value="never">would never</option>
          <option value="reluctant">would rather not</option>
        </select>
        {rule.cost !== undefined && (
          <div className="row">
            at an extra cost of
            <NumberField
              label="Extra cost"
              value={rule.cost}
              least={0}
              most={LIMITS.cost}
              onChange={(cost) => onChange({ cost })}
            />
          </div>
        )}
        <span className="grow" />
        <SearchField label="Search the events" value={query} onChange={setQuery} />
      </div>
      <div className="event-choices">
        {events.map(({ id, event }) => (
          <label key={id} className="row">
            <input type="checkbox" checked={rule.avoid.includes(id)} onChange={() => toggle(id)} /> {event.label}
          </label>
        ))}
      </div>
      <TextField
        className="code"
        label="Only when"
        placeholder="Only when… (optional; may name the events' roles)"
        spellCheck={false}
        value={rule.when}
        onChange={(when) => onChange({ when: when || undefined })}
      />
    </>
  );
}

interface Props {
  world: World;
  arc: Id;
  initial: Rule;
  onSave: (rule: Rule) => void;
  onCancel: () => void;
}

export function RuleForm({ world, arc, initial, onSave, onCancel }: Props): ReactNode {
  const [rule, setRule] = useState(initial);
  const [fault, setFault] = useState<string>();
  const isBlank = "always" in rule ? rule.always.trim() === "" : rule.avoid.length === 0;
  function save(): void {
    if (isBlank) return setFault("always" in rule ? "It needs a condition." : "Choose at least one event.");
    const problem = compileWorld({ ...world.source, rules: { rule } }).problems.find(({ place }) =>
      place.startsWith("rules."),
    );
    if (problem) setFault(problem.message);
    else onSave({ ...rule, label: rule.label.trim() || describeRule(world, rule) });
  }
  return (
    <>
      <h3>
        {"always" in rule
          ? "Something that must hold from start to end"
          : "Something that the planner should not choose"}
      </h3>
      {"always" in rule ? (
        <SingleCondition
          title="Condition"
          adding="Add a statement"
          context={{ setting: world, names: [] }}
          text={rule.always}
          onChange={(always) => setRule({ ...rule, always })}
        />
      ) : (
        <AvoidanceFields world={world} rule={rule} onChange={(changes) => setRule({ ...rule, ...changes })} />
      )}
      <div className="row">
        <TextField
          label="Name of the rule"
          placeholder="A name for it (optional)"
          value={rule.label}
          onChange={(label) => setRule({ ...rule, label })}
        />
        <label className="row">
          <input
            type="checkbox"
            disabled={arc === ""}
            checked={rule.arc !== undefined}
            onChange={(event) => setRule({ ...rule, arc: event.target.checked ? arc : undefined })}
          />{" "}
          Only in this arc
        </label>
      </div>
      {fault && (
        <p className="note error" role="alert">
          {fault}
        </p>
      )}
      <div className="actions">
        <button className="button outlined" onClick={onCancel}>
          Cancel
        </button>
        <button className="button primary" onClick={save}>
          Save the rule
        </button>
      </div>
    </>
  );
}
