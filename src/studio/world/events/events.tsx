import { ReactFlowProvider } from "@xyflow/react";
import { Clapperboard, Hand, Plus, Workflow } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { addAffordance, addEventRow } from "../../../engine/editing/actions";
import { rows, type Table } from "../../../engine/model/ids";
import type { StoryEvent } from "../../../engine/model/project";
import { ROOT } from "../../../engine/model/trees";
import { make } from "../../commands/row-edits";
import { useDocument } from "../../document/document";
import { Chooser, type Option } from "../../forms/chooser";
import { SeveralPage } from "../../forms/page";
import { type Entry, RowList } from "../../forms/row-list";
import { matches, SearchField } from "../../ui/search-field";
import { type Part, Split } from "../../ui/split";
import { useView } from "../../view/view";
import { ActionPage } from "./action-page";
import { ActionTree } from "./action-tree";
import "./events.css";
import { useField, useOpenAction } from "./open-action";
import { StepForm } from "./step-form";
import { StepPicker } from "./step-picker";
import { Trial } from "./trial";

const NEW = (): Option[] => [
  {
    label: "Event",
    note: "a moment in a story",
    icon: () => <Clapperboard size={15} aria-hidden />,
    choose: () => make("New event", addEventRow),
  },
  {
    label: "Affordance",
    note: "what an object offers",
    icon: () => <Hand size={15} aria-hidden />,
    choose: () => make("New affordance", (project) => addAffordance(project)),
  },
];

const byLabel = new Intl.Collator();

/** The table as it was when a row last came, went, or changed its label or its category. */
function useListed(table: "events" | "affordances"): Table<StoryEvent> {
  const last = useRef<Table<StoryEvent>>({});
  return useDocument(({ project }) => {
    const before: Table<StoryEvent> = last.current;
    const after: Table<StoryEvent> = project[table];
    const ids = Object.keys(after);
    const isAlike = (id: string): boolean =>
      before[id]?.label === after[id].label && before[id].category === after[id].category;
    return (last.current =
      before === after || (ids.length === Object.keys(before).length && ids.every(isAlike)) ? before : after);
  });
}

export function ActionList(): ReactNode {
  const events = useListed("events");
  const affordances = useListed("affordances");
  const [query, setQuery] = useState("");
  const entries = useMemo(() => {
    const all = [
      ...rows(events).map(([id, { label, category = "Events" }]) => ({
        table: "events" as const,
        id,
        label,
        category,
      })),
      ...rows(affordances).map(([id, { label }]) => ({
        table: "affordances" as const,
        id,
        label,
        category: "Affordances",
      })),
    ].filter(({ label, category }) => query === "" || matches(`${label} ${category}`, query));
    all.sort(
      (a, b) =>
        Number(a.table === "affordances") - Number(b.table === "affordances") ||
        byLabel.compare(a.category, b.category) ||
        byLabel.compare(a.label, b.label),
    );
    return all.flatMap(({ table, id, category }, i): Entry[] =>
      all[i - 1]?.category === category ? [{ table, id }] : [category, { table, id }],
    );
  }, [events, affordances, query]);
  return (
    <section className="pane" aria-label="Events and affordances">
      <div className="bar">
        <SearchField label="Search" value={query} onChange={setQuery} />
        <Chooser label="New event or affordance" className="button outlined" options={NEW}>
          <Plus size={14} aria-hidden /> New
        </Chooser>
      </div>
      <RowList entries={entries}>
        <p className="muted">{query ? `Nothing matches “${query}”.` : "This world has no events yet."}</p>
      </RowList>
    </section>
  );
}

function Details(): ReactNode {
  const open = useOpenAction();
  const page = useView((view) => view.page);
  const count = useView((view) => view.picked.events.length);
  return (
    <section className="pane" aria-label="Details">
      {open ? (
        <ActionPage key={page} open={open} />
      ) : count > 1 ? (
        <SeveralPage title={`${count} selected`} />
      ) : (
        <div className="empty">
          <Clapperboard size={28} aria-hidden />
          <strong>Events are what stories are made of</strong>
          <p>
            Each has roles, needs and effects. An affordance is something that an object offers, which any event can
            use. Choose one on the left, or make a new one.
          </p>
        </div>
      )}
    </section>
  );
}

function Tree(): ReactNode {
  const open = useOpenAction();
  const page = useView((view) => view.page);
  const tree = useField(open?.row, "tree");
  return (
    <section className="pane tree" aria-label="Tree">
      {open && tree && (
        <ReactFlowProvider key={page}>
          <ActionTree open={open} tree={tree} />
        </ReactFlowProvider>
      )}
      {open && !tree && (
        <div className="empty">
          <Workflow size={28} aria-hidden />
          <strong>How it is acted out</strong>
          <p>
            {open.row.table === "events" ? "Without steps, it gets a simple staging. " : ""}Add steps to say who goes
            where, does what, and what changes.
          </p>
          <StepPicker open={open} parent={ROOT} className="button outlined">
            <Plus size={14} aria-hidden /> Add a step
          </StepPicker>
        </div>
      )}
    </section>
  );
}

function Step(): ReactNode {
  const open = useOpenAction();
  return (
    <section className="pane" aria-label="Step">
      {open && <StepForm open={open} />}
    </section>
  );
}

function TrialPane(): ReactNode {
  const open = useOpenAction();
  const page = useView((view) => view.page);
  return open && <Trial key={page} open={open} />;
}

const BELOW: Part[] = [
  { name: "step", size: "48%", least: 280, content: <Step /> },
  { name: "trial", least: 220, content: <TrialPane /> },
];

const ACTING: Part[] = [
  { name: "tree", size: "58%", least: 160, content: <Tree /> },
  { name: "lower panels", least: 160, content: <Split id="step" orientation="horizontal" parts={BELOW} /> },
];

const COLUMNS: Part[] = [
  { name: "details", size: "34%", least: 340, content: <Details /> },
  { name: "acting", least: 500, content: <Split id="acting" orientation="vertical" parts={ACTING} /> },
];

export const Events = (): ReactNode => <Split id="event" orientation="horizontal" parts={COLUMNS} />;
