import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { addAffordance } from "../../../engine/editing/actions";
import { type Id, rows } from "../../../engine/model/ids";
import { nodesOf } from "../../../engine/model/trees";
import { make, setFields } from "../../commands/row-edits";
import { useProject } from "../../document/derived";
import { colorOf } from "../../forms/colors";
import { ColorField, Line, Section } from "../../forms/fields";
import { NameField, Page } from "../../forms/page";
import { RowLink } from "../../forms/row-link";
import { jumpTo } from "../../view/view";

export function IntentionPage({ id }: { id: Id }): ReactNode {
  const project = useProject();
  const row = { table: "intentions", id } as const;
  const { intentions, affordances, kinds } = project;
  const desiring = rows(kinds).filter(([, { desires = [] }]) => desires.some(({ intention }) => intention === id));
  const achieving = rows(affordances).filter(
    ([, { tree }]) => tree && nodesOf(tree).some(({ node }) => node.type === "achieve" && node.intention === id),
  );
  return (
    <Page row={row}>
      <div className="section">
        <Line label="Name">
          <NameField row={row} value={intentions[id].label} onChange={(label) => setFields(row, { label })} />
          <ColorField label="Colour" value={colorOf(project, id)} onChange={(color) => setFields(row, { color })} />
        </Line>
      </div>
      <Section title="Served by">
        <div className="links">
          {rows(affordances)
            .filter(([, { serves }]) => serves === id)
            .map(([each, { suitability = "" }]) => (
              <RowLink key={each} row={{ table: "affordances", id: each }} note={suitability} />
            ))}
        </div>
        <button
          className="button add"
          onClick={() => make("New affordance", (known) => addAffordance(known, undefined, id))}
        >
          <Plus size={14} aria-hidden /> New affordance
        </button>
      </Section>
      <Section title="Arises from">
        <div className="links">
          {desiring.map(([kind]) => (
            <RowLink
              key={kind}
              row={{ table: "kinds", id: kind }}
              note="routine"
              onOpen={() => jumpTo([{ table: "kinds", id: kind }])}
            />
          ))}
          {achieving.map(([each]) => (
            <RowLink key={each} row={{ table: "affordances", id: each }} note="breakdown" />
          ))}
        </div>
        {desiring.length + achieving.length === 0 && <p className="muted">No routine or breakdown has it yet.</p>}
      </Section>
    </Page>
  );
}
