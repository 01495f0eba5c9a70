import { Pencil, Plus, Trash } from "lucide-react";
import { Tabs } from "radix-ui";
import { type ReactNode, useState } from "react";
import type { World } from "../../../engine/logic/world";
import { type Id, rows } from "../../../engine/model/ids";
import { LIMITS } from "../../../engine/model/limits";
import type { Rule } from "../../../engine/model/project";
import { addRule } from "../../../engine/model/rules";
import { transact } from "../../document/edits";
import { NumberField } from "../../forms/fields";
import { useStory } from "../../jobs/story";
import { Modal } from "../../ui/modal";
import { NamedIcon } from "../../ui/named-icon";
import { matches, SearchField } from "../../ui/search-field";
import { openDialog } from "../../view/view";
import { describeRule, RuleForm } from "./rule-form";

interface Draft {
  id?: Id;
  rule: Rule;
}

function Rules({ world, arc, onEdit }: { world: World; arc: Id; onEdit: (draft: Draft) => void }): ReactNode {
  const rules = rows(world.source.rules)
    .filter(([, rule]) => rule.arc === undefined || rule.arc === arc)
    .sort(([, a], [, b]) => Number(b.arc === arc) - Number(a.arc === arc));
  return (
    <>
      <div className="row wrap">
        <button className="button outlined" onClick={() => onEdit({ rule: { label: "", always: "" } })}>
          <Plus size={14} aria-hidden /> Something that must always hold
        </button>
        <button className="button outlined" onClick={() => onEdit({ rule: { label: "", avoid: [] } })}>
          <Plus size={14} aria-hidden /> Something a character would never do
        </button>
      </div>
      <ul className="scroll ruled">
        {rules.length === 0 && <li className="muted">No rules yet. Anyone may do anything that they are able to.</li>}
        {rules.map(([id, rule]) => (
          <li key={id} className="row">
            <div className="grow">
              <strong>{rule.label}</strong> {rule.arc !== undefined && <span className="badge">This arc</span>}
              {describeRule(world, rule) !== rule.label && <p className="muted">{describeRule(world, rule)}</p>}
            </div>
            <button className="button icon" aria-label={`Edit ${rule.label}`} onClick={() => onEdit({ id, rule })}>
              <Pencil size={15} aria-hidden />
            </button>
            <button
              className="button icon"
              aria-label={`Delete ${rule.label}`}
              onClick={() => transact("Delete rule", (project) => delete project.rules[id])}
            >
              <Trash size={15} aria-hidden />
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

function Costs({ world }: { world: World }): ReactNode {
  const [query, setQuery] = useState("");
  const setCost = (id: Id, cost: number): unknown =>
    transact("Change cost", (project) => (project.events[id].cost = cost));
  return (
    <>
      <p className="muted">
        The planner prefers cheap events. One that costs over five times the cheapest is a last resort.
      </p>
      <SearchField label="Search the events" value={query} onChange={setQuery} />
      <ul className="scroll ruled">
        {[...world.operators.values()]
          .filter(({ event }) => matches(event.label, query))
          .map(({ id, event, cost }) => (
            <li key={id} className="row">
              <NamedIcon name={event.icon} /> <span className="grow">{event.label}</span>
              <NumberField
                label={event.label}
                value={cost}
                least={0}
                most={LIMITS.cost}
                onChange={(next) => setCost(id, next)}
              />
            </li>
          ))}
      </ul>
    </>
  );
}

export function Steering(): ReactNode {
  const { world, id: arc } = useStory();
  const [draft, setDraft] = useState<Draft>();
  function save(rule: Rule): void {
    transact("Save rule", (project) =>
      draft?.id === undefined ? addRule(project, rule) : void (project.rules[draft.id] = rule),
    );
    setDraft(undefined);
  }
  return (
    <Modal title="Steering" className="wide" onClose={() => openDialog(undefined)}>
      {draft ? (
        <RuleForm world={world} arc={arc} initial={draft.rule} onSave={save} onCancel={() => setDraft(undefined)} />
      ) : (
        <Tabs.Root defaultValue="rules" className="tabs">
          <Tabs.List aria-label="Steering">
            <Tabs.Trigger value="rules" className="button">
              Rules
            </Tabs.Trigger>
            <Tabs.Trigger value="costs" className="button">
              Costs
            </Tabs.Trigger>
          </Tabs.List>
          <Tabs.Content value="rules">
            <Rules world={world} arc={arc} onEdit={setDraft} />
          </Tabs.Content>
          <Tabs.Content value="costs">
            <Costs world={world} />
          </Tabs.Content>
        </Tabs.Root>
      )}
    </Modal>
  );
}
