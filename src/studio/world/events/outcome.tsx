import { ArrowRight, Check, CircleHelp } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { capitalise, describeEffects, describeFormula } from "../../../engine/logic/describe";
import { compileEvent } from "../../../engine/logic/operators";
import { useDocument } from "../../document/document";
import { Section } from "../../forms/fields";
import { type OpenAction, useField } from "./open-action";

/** What the planner is told, once the tree and the numbers' ranges are taken into account. */
export function Outcome({ open: { row, context } }: { open: OpenAction }): ReactNode {
  const affordances = useDocument(({ project }) => project.affordances);
  const { setting, names: roles } = context;
  const needs = useField(row, "needs");
  const effects = useField(row, "effects");
  const amounts = useField(row, "amounts");
  const tree = useField(row, "tree");
  const overlappingRoles = useField(row, "overlappingRoles");
  const operator = useMemo(() => {
    const source = { ...setting.source, affordances, secrets: {}, intentions: {}, events: {}, rules: {} };
    return compileEvent(
      row.table,
      "",
      { label: "", roles, amounts, needs, effects, tree, overlappingRoles },
      { ...setting, source, problems: [] },
    );
  }, [setting, affordances, row.table, roles, amounts, needs, effects, tree, overlappingRoles]);
  if (!operator || (!tree && !operator.effects.some(({ change }) => change))) return null;
  const names = roles.map(({ id }) => `the ${id}`);
  const list = (title: string, icon: ReactNode, texts: string[]): ReactNode => (
    <div role="group" aria-label={title}>
      <p className="muted">
        {title}
        {texts.length === 0 && ": nothing"}
      </p>
      <ul>
        {texts.map((text, i) => (
          <li key={i} className="note">
            {icon} {capitalise(text)}
          </li>
        ))}
      </ul>
    </div>
  );
  return (
    <Section title={tree ? "With its tree, it comes to this" : "It comes to this"}>
      {list(
        "Needs",
        <Check size={13} aria-hidden />,
        operator.needs.map((need) => describeFormula(setting, need, names)),
      )}
      {list("Afterwards", <ArrowRight size={13} aria-hidden />, describeEffects(setting, operator.effects, names))}
      {operator.doubtful.length > 0 &&
        list(
          "Left out, as it turns on timing",
          <CircleHelp size={13} aria-hidden />,
          describeEffects(setting, operator.doubtful, names),
        )}
    </Section>
  );
}
