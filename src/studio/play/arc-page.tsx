import { Clapperboard, Zap } from "lucide-react";
import { type ReactNode, useState } from "react";
import { beatName } from "../../engine/conversation/directions";
import { triggeredArcs } from "../../engine/model/arcs";
import { type Id, lookup } from "../../engine/model/ids";
import { interactionRef, labelOf } from "../../engine/model/tables";
import { openOnBoard } from "../commands/navigation";
import { setFields } from "../commands/row-edits";
import { currentProject, useProject, useSetting } from "../document/derived";
import { Gesture } from "../document/gesture";
import { Conditions, SingleCondition } from "../forms/conditions";
import { Check, Line, NumberField, Section, Select, TextField } from "../forms/fields";
import { PageProblems } from "../forms/page";
import { ResponseForm } from "./response-form";

const BEGINNINGS = [
  ["start", "At the start"],
  ["when", "When a condition holds"],
  ["never", "Never by itself"],
] as const;

/** The first arc is played while no arc has a trigger. It is given one, so that it still is. */
function setTrigger(id: Id, trigger: string | undefined): void {
  new Gesture().run(() => {
    for (const [other, arc] of triggeredArcs(currentProject()))
      if (other !== id && arc.trigger === undefined && arc.beats.length > 0)
        setFields({ table: "arcs", id: other }, { trigger: "" });
    setFields({ table: "arcs", id }, { trigger });
  });
}

export function ResponseSection({ id, index }: { id: Id; index: number }): ReactNode {
  const project = useProject();
  const arc = lookup(project.arcs, id);
  const response = arc?.responses?.[index];
  if (!arc || !response) return null;
  const { interaction, cast = {}, at } = response;
  const names = Object.values(cast).map((each) =>
    labelOf(project, { table: lookup(project.areas, each) ? "areas" : "objects", id: each }),
  );
  return (
    <Section
      title={
        interaction === undefined
          ? "If the player does nothing"
          : `Response to: ${labelOf(project, interactionRef(project, interaction))}`
      }
    >
      <p className="muted">
        {names.length > 0 && `With ${names.join(", ")}. `}
        {at ? `At: ${at.map((beat) => beatName(arc, beat)).join(", ")}.` : "At any beat."}
      </p>
      <ResponseForm arc={id} index={index} scope={response} />
    </Section>
  );
}

export function ArcPage({ id }: { id: Id }): ReactNode {
  const project = useProject();
  const setting = useSetting();
  const row = { table: "arcs", id } as const;
  const [isAsked, setAsked] = useState(false);
  const arc = lookup(project.arcs, id);
  if (!arc) return null;
  const isPlayed = triggeredArcs(project).some(([each]) => each === id);
  const begins = arc.trigger || isAsked ? "when" : isPlayed ? "start" : "never";
  const context = { setting, names: [] };
  /** An empty trigger holds at once, so none is written until it has a statement. */
  function begin(next: typeof begins): void {
    setAsked(next === "when");
    if (next !== "when") setTrigger(id, next === "never" ? undefined : "");
  }
  return (
    <>
      <div className="bar page-bar">
        <Zap size={16} aria-hidden />
        <h2 className="grow clip">Arc</h2>
        <button className="button" onClick={() => openOnBoard({ arc: id })}>
          <Clapperboard size={15} aria-hidden /> Open on the board
        </button>
      </div>
      <div className="scroll page">
        <div className="section">
          <TextField
            isName
            label="Name"
            className="name"
            value={arc.label}
            onChange={(label) => setFields(row, { label })}
          />
          <Line label="Begins">
            <Select label="Begins" className="grow" value={begins} options={BEGINNINGS} onChange={begin} />
          </Line>
          {isPlayed && (
            <Line label="Priority">
              <NumberField
                label="Priority"
                value={arc.priority ?? 0}
                least={-1000}
                most={1000}
                isWhole
                onChange={(priority) => setFields(row, { priority: priority || undefined })}
              />
              <small className="muted grow">It interrupts lower arcs with the same cast.</small>
            </Line>
          )}
          {begins === "when" && (
            <Check
              label="Again, each time that the trigger comes to hold"
              value={arc.repeats}
              onChange={(repeats) => setFields(row, { repeats })}
            />
          )}
        </div>
        {begins === "when" && (
          <SingleCondition
            title="Trigger"
            adding="Add a statement"
            context={context}
            text={arc.trigger}
            onChange={(trigger) => [setAsked(true), setTrigger(id, trigger || undefined)]}
          >
            {!arc.trigger && (
              <p className="muted small-print">
                Until it has a statement, the arc {isPlayed ? "begins at the start" : "does not begin"}.
              </p>
            )}
          </SingleCondition>
        )}
        {(begins !== "start" || arc.assumes) && (
          <Conditions
            title="Assumed to have happened"
            adding="Add a fact"
            context={{ ...context, isEffect: true }}
            texts={arc.assumes}
            onChange={(assumes) => setFields(row, { assumes })}
          >
            <p className="muted small-print">
              The board and the analysis begin from here. In play, a difference is repaired.
            </p>
          </Conditions>
        )}
        {arc.responses?.map((_, index) => (
          <ResponseSection key={index} id={id} index={index} />
        ))}
      </div>
      <PageProblems row={row} />
    </>
  );
}
