/** Asks "why?" of a generated thing or fact, and again of each answer. */
import { ChevronDown, ChevronRight, MessageCircle } from "lucide-react";
import { type ReactNode, useState } from "react";
import { answerTo, causeOf, describeStatement, statementsAbout } from "../../engine/generation/why";
import { capitalise } from "../../engine/logic/describe";
import { type Id, lookup } from "../../engine/model/ids";
import type { Project } from "../../engine/model/project";
import { openRows } from "../commands/navigation";
import { settingOf, useProject } from "../document/derived";
import { generate } from "../jobs/generation";
import { useView } from "../view/view";
import { Section } from "./fields";
import "./why.css";

function Answer({ statement }: { statement: string }): ReactNode {
  const project = useProject();
  const isPlayer = useView(({ workspace }) => workspace === "play");
  const { reasons, because } = answerTo(project, statement);
  const cause = causeOf(project, statement);
  const rule = isPlayer || cause?.explains !== undefined ? undefined : cause?.rule;
  return (
    <div className="answer">
      <p>
        {reasons.join(" ")}{" "}
        {rule !== undefined && lookup(project.history, rule) && (
          <button className="way" onClick={() => openRows([{ table: "history", id: rule }])}>
            The rule
          </button>
        )}
      </p>
      {because.map((each) => (
        <Why key={each} statement={each} />
      ))}
    </div>
  );
}

function Why({ statement }: { statement: string }): ReactNode {
  const project = useProject();
  const [isOpen, setOpen] = useState(false);
  function toggle(): void {
    if (!isOpen && causeOf(project, statement)) void generate({ type: "deepen", statement });
    setOpen(!isOpen);
  }
  return (
    <div className="why">
      <button className="note" aria-expanded={isOpen} onClick={toggle}>
        {isOpen ? <ChevronDown size={14} aria-hidden /> : <ChevronRight size={14} aria-hidden />}
        <span className="grow">{capitalise(describeStatement(settingOf(project), statement))}</span>
        <span className="way">Why?</span>
      </button>
      {isOpen && <Answer statement={statement} />}
    </div>
  );
}

export const hasCauses = (project: Project, id: Id): boolean =>
  statementsAbout(project, id).some((statement) => causeOf(project, statement));

/** What someone has to say, and all that can be asked about a thing. */
export function Whys({ id }: { id: Id }): ReactNode {
  const project = useProject();
  const talk = Object.values(project.causes).filter(({ hint }) => hint?.who === id);
  const statements = [...talk.flatMap(({ because = [] }) => because), ...statementsAbout(project, id)];
  return (
    <>
      {[...new Set(talk.map(({ hint }) => hint?.text))].map((text) => (
        <p key={text} className="note saying">
          <MessageCircle size={14} aria-label="Says" /> <q>{text}</q>
        </p>
      ))}
      {[...new Set(statements)].map((statement) => (
        <Why key={`${id} ${statement}`} statement={statement} />
      ))}
    </>
  );
}

export function WhySection({ id }: { id: Id }): ReactNode {
  return (
    hasCauses(useProject(), id) && (
      <Section title="How it came to be">
        <Whys id={id} />
      </Section>
    )
  );
}
