import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Id } from "../../../engine/model/ids";
import { setFields } from "../../commands/row-edits";
import { useSetting } from "../../document/derived";
import { useDocument } from "../../document/document";
import { Chooser, type Option } from "../../forms/chooser";
import { Conditions } from "../../forms/conditions";
import { IconButton, Line, Section } from "../../forms/fields";
import { NameField, Page } from "../../forms/page";
import { RowLink } from "../../forms/row-link";
import { Portrait } from "../../ui/portrait";

export function SecretPage({ id }: { id: Id }): ReactNode {
  const row = { table: "secrets", id } as const;
  const setting = useSetting();
  const { label, fact, instead, knownBy } = useDocument(({ project }) => project.secrets[id]);
  const context = { setting, names: [], isEffect: true, isClaim: true };
  const others = (): Option[] =>
    setting.entities
      .filter((entity) => entity.character && !knownBy.includes(entity.id))
      .map((entity) => ({
        label: entity.label,
        icon: () => <Portrait world={setting} entity={entity} size={20} />,
        choose: () => setFields(row, { knownBy: [...knownBy, entity.id] }),
      }));
  return (
    <Page row={row}>
      <div className="section">
        <Line label="Name">
          <NameField row={row} value={label} onChange={(next) => setFields(row, { label: next })} />
        </Line>
      </div>
      <Conditions
        title="The truth"
        adding={fact ? "Choose another fact" : "Choose a fact that holds at the start"}
        context={context}
        texts={fact ? [fact] : []}
        onChange={(texts) => setFields(row, { fact: texts.at(-1) ?? "" })}
      />
      <Section title="Known by">
        {knownBy.map((who) => (
          <div key={who} className="row">
            <RowLink row={{ table: "objects", id: who }} note="" />
            <IconButton
              label={`${setting.entityById.get(who)?.label ?? who} does not know`}
              onClick={() => setFields(row, { knownBy: knownBy.filter((other) => other !== who) })}
            >
              <X size={14} aria-hidden />
            </IconButton>
          </div>
        ))}
        <Chooser label="Add someone who knows" className="button add" options={others}>
          <Plus size={14} aria-hidden /> Add someone who knows
        </Chooser>
      </Section>
      <Conditions
        title="The others believe"
        adding={instead ? "Choose another cover story" : "Add a cover story"}
        context={context}
        texts={instead ? [instead] : []}
        onChange={(texts) => setFields(row, { instead: texts.at(-1) })}
        before={<p className="muted">The opposite{instead ? ", and that:" : "."}</p>}
      />
    </Page>
  );
}
