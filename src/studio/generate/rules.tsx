import { Hourglass, Plus } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { addHistoryRule } from "../../engine/editing/generation";
import { HERE, type HistoryRule, namesIn, type Stage, STAGES } from "../../engine/model/generation";
import { type Id, lookup, rows } from "../../engine/model/ids";
import type { Ref } from "../../engine/model/tables";
import { make, setFields } from "../commands/row-edits";
import { useProject, useSetting } from "../document/derived";
import { Conditions } from "../forms/conditions";
import { Line, Section, Segments, Select, TextField } from "../forms/fields";
import { NameField, Page } from "../forms/page";
import { type Entry, RowList } from "../forms/row-list";
import { matches, SearchField } from "../ui/search-field";
import { pick, useView } from "../view/view";
import { Editor } from "./editor";
import { PatternForm } from "./pattern-form";
import { SamplePane } from "./samples";
import { Chance } from "./settings-form";

const ABOUT: Record<Stage, [name: string, text: string]> = {
  history: ["History", "Fires when an area is entered, before its quest, until nothing more follows."],
  aftermath: ["Aftermath", "Fires after the quest, and whatever its chance where a quest needs what it gives."],
  backstory: ["Backstory", "Told only when someone asks why. What it gives is in the past, and no part of the world."],
};

const addRule = (): unknown => make("New rule", (project) => addHistoryRule(project, "history"));

function RulePage({ id }: { id: Id }): ReactNode {
  const rule = useProject().history[id];
  const setting = useSetting();
  const row = { table: "history", id } as const;
  const { label, stage, chance = 1, hint, explains, roles = [] } = rule;
  const set = (fields: Partial<HistoryRule>): void => setFields(row, fields);
  const isPast = stage === "backstory";
  return (
    <Page row={row}>
      <div className="section">
        <Line label="Name">
          <NameField row={row} value={label} onChange={(next) => set({ label: next })} />
        </Line>
        <Line label="Stage">
          <Segments
            label="Stage"
            value={stage}
            options={STAGES.map((each) => [each, ABOUT[each][0]] as const)}
            onChange={(next) => set({ stage: next })}
          />
          <span className="muted caption">Chance</span>
          <Chance label="Chance" value={chance} onChange={(next) => set({ chance: next < 1 ? next : undefined })} />
        </Line>
        <p className="muted">{ABOUT[stage][1]}</p>
      </div>
      {isPast && (
        <Conditions
          title="Accounts for"
          adding={explains ? "Choose another fact" : "Choose a fact"}
          context={{ setting, names: [{ id: HERE }, ...roles], isEffect: true, isStart: true }}
          texts={explains ? [explains] : []}
          onChange={(texts) => set({ explains: texts.at(-1) })}
        />
      )}
      <PatternForm owner={row} pattern={rule} makes={!isPast} onChange={set} />
      {!isPast && (
        <Section title="Drops a hint">
          <div className="row">
            <Select
              label="Who drops the hint"
              value={hint?.who}
              options={[[undefined, "Nobody"], ...namesIn(rule).map((name) => [name, `The ${name}`] as const)]}
              onChange={(who) => set({ hint: who === undefined ? undefined : { who, text: hint?.text ?? "" } })}
            />
            {hint && (
              <TextField
                label="Hint"
                placeholder="What they say"
                value={hint.text}
                onChange={(text) => set({ hint: { ...hint, text } })}
              />
            )}
          </div>
        </Section>
      )}
    </Page>
  );
}

export function Rules(): ReactNode {
  const { history } = useProject();
  const picked = useView((view) => view.picked.generate.at(-1));
  const [query, setQuery] = useState("");
  const id = picked?.table === "history" && lookup(history, picked.id) ? picked.id : undefined;
  const entries = STAGES.flatMap((stage): Entry[] => {
    const own = rows(history).filter(([, rule]) => rule.stage === stage && matches(rule.label, query));
    own.sort(([, a], [, b]) => a.label.localeCompare(b.label));
    return own.length > 0 ? [ABOUT[stage][0], ...own.map(([each]): Ref => ({ table: "history", id: each }))] : [];
  });
  const first = entries.find((entry) => typeof entry !== "string")?.id;
  useEffect(() => {
    if (!picked && first !== undefined) pick([{ table: "history", id: first }]);
  }, [picked, first]);
  const list = (
    <section className="pane" aria-label="History rules">
      <div className="bar">
        <SearchField label="Find" value={query} onChange={setQuery} />
        <button className="button icon outlined" aria-label="New rule" title="New rule" onClick={addRule}>
          <Plus size={14} aria-hidden />
        </button>
      </div>
      <RowList entries={entries} />
    </section>
  );
  const page = (
    <section className="pane" aria-label="Rule">
      {id === undefined ? (
        <div className="empty">
          <Hourglass aria-hidden />
          <strong>History rules say what follows from what</strong>
          <p>Water and a mild climate make a town. A lake makes it trade in fish. That makes a fisherman.</p>
          <button className="button primary" onClick={addRule}>
            Write a rule
          </button>
        </div>
      ) : (
        <RulePage id={id} />
      )}
    </section>
  );
  return <Editor list={list} page={page} samples={<SamplePane type="rule" id={id} />} />;
}
