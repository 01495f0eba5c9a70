import { Clapperboard, Plus, ScrollText } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { addTemplate } from "../../engine/editing/generation";
import { roleIdFor } from "../../engine/editing/role-names";
import { arcsInOrder, cardsOf } from "../../engine/model/arcs";
import { namesIn, sitesSeenFrom, type Site, type Template, USUAL_REACH } from "../../engine/model/generation";
import { type Id, lookup } from "../../engine/model/ids";
import type { Ref } from "../../engine/model/tables";
import { openRows } from "../commands/navigation";
import { make, setFields } from "../commands/row-edits";
import { useProject } from "../document/derived";
import { Check, Line, Select, TextField } from "../forms/fields";
import { KindPicker } from "../forms/kind-picker";
import { NameField, Page } from "../forms/page";
import { RowList } from "../forms/row-list";
import { counted } from "../ui/counted";
import { pick, useView } from "../view/view";
import { Editor } from "./editor";
import { PatternForm, REACHES, RemoveRoles, RoleName } from "./pattern-form";
import { SamplePane } from "./samples";

const add = (): unknown => make("New quest template", addTemplate, true, pick);

interface SiteProps {
  owner: Ref<"arcs">;
  sites: Site[];
  index: number;
  onChange: (site: Site) => void;
}

function SiteForm({ owner, sites, index, onChange }: SiteProps): ReactNode {
  const site = sites[index];
  const { id, kind, within = USUAL_REACH, promised } = site;
  const earlier = sitesSeenFrom(sites, index).flatMap((other) => [
    other,
    ...(other.roles ?? []),
    ...(other.makes ?? []),
  ]);
  return (
    <>
      <div className="section">
        <Line label="Site">
          <RoleName owner={owner} id={id} label="Site's name" />
          <KindPicker
            label="Biome"
            none="Any biome"
            value={kind}
            onChange={(next) => onChange({ ...site, kind: next })}
          />
          {index > 0 && (
            <Select
              label="How far from the first"
              value={within}
              options={REACHES.slice(1)}
              onChange={(next) => onChange({ ...site, within: next })}
            />
          )}
          {index > 0 && <RemoveRoles owner={owner} ids={[...namesIn(site), id]} label="Remove the site" />}
        </Line>
        {index === 0 ? (
          <p className="muted">The quest can begin in any area that fits this site.</p>
        ) : (
          <Check
            label="Promised"
            hint={
              promised
                ? "An area under the fog is set aside for it at once."
                : "Its cards join the quest when an area that fits is entered."
            }
            value={promised}
            onChange={(next) => onChange({ ...site, promised: next || undefined })}
          />
        )}
      </div>
      <PatternForm
        owner={owner}
        pattern={site}
        earlier={earlier}
        kind={kind}
        seeks={index === 0 || !promised}
        onChange={(fields) => onChange({ ...site, ...fields })}
      />
    </>
  );
}

function TemplatePage({ id, template }: { id: Id; template: Template }): ReactNode {
  const project = useProject();
  const row = { table: "arcs", id } as const;
  const [wanted, setWanted] = useState(0);
  const arc = project.arcs[id];
  const { sites, title, partial } = template;
  const index = Math.min(wanted, sites.length - 1);
  const set = (fields: Partial<Template>): void => setFields(row, { template: { ...template, ...fields } });
  function addSite(): void {
    set({ sites: [...sites, { id: roleIdFor(project, row, "site"), promised: sites.length > 0 || undefined }] });
    setWanted(sites.length);
  }
  return (
    <Page row={row} noun="quest template">
      <div className="section">
        <Line label="Name">
          <NameField row={row} value={arc.label} onChange={(label) => setFields(row, { label })} />
        </Line>
        <Line label="Each is">
          <TextField
            label="Title of each quest"
            placeholder={`${arc.label}, in {${sites.at(0)?.id}}`}
            value={title}
            onChange={(next) => set({ title: next || undefined })}
          />
        </Line>
        <Line label="Events">
          <button className="button outlined" onClick={() => openRows([row])}>
            <Clapperboard size={15} aria-hidden /> Draw on the storyboard
          </button>
          <span className="muted">{counted(cardsOf(arc).length, "card")}</span>
        </Line>
        <Check
          label="Partly ordered"
          hint="Only the lines between cards order them. Otherwise, nearer sites come first."
          value={partial}
          onChange={(next) => set({ partial: next || undefined })}
        />
      </div>
      <div className="row sites" role="group" aria-label="Sites">
        {sites.map((site, i) => (
          <button key={i} className="button" aria-pressed={i === index} onClick={() => setWanted(i)}>
            {i + 1}. {site.id}
          </button>
        ))}
        <button className="button add" onClick={addSite}>
          <Plus size={14} aria-hidden /> Add a site
        </button>
      </div>
      {index >= 0 && (
        <SiteForm
          key={index}
          owner={row}
          sites={sites}
          index={index}
          onChange={(site) => set({ sites: sites.with(index, site) })}
        />
      )}
    </Page>
  );
}

export function Templates(): ReactNode {
  const project = useProject();
  const picked = useView((view) => view.picked.generate.at(-1));
  const page = useView((view) => view.page);
  const entries = arcsInOrder(project).flatMap(([id, { template }]): Ref[] =>
    template ? [{ table: "arcs", id }] : [],
  );
  const template = picked?.table === "arcs" ? lookup(project.arcs, picked.id)?.template : undefined;
  const first = entries.at(0)?.id;
  useEffect(() => {
    if (!picked && first !== undefined) pick([{ table: "arcs", id: first }]);
  }, [picked, first]);
  const list = (
    <section className="pane" aria-label="Quest templates">
      <div className="bar page-bar">
        <h2 className="grow">Quest templates</h2>
        <button
          className="button icon outlined"
          aria-label="New quest template"
          title="New quest template"
          onClick={add}
        >
          <Plus size={14} aria-hidden />
        </button>
      </div>
      <RowList entries={entries} />
    </section>
  );
  const shown = (
    <section className="pane" aria-label="Template">
      {picked && template ? (
        <TemplatePage key={page} id={picked.id} template={template} />
      ) : (
        <div className="empty">
          <ScrollText aria-hidden />
          <strong>A quest template is an arc with open roles</strong>
          <p>Say here where it happens and who is in it, and then draw its events on the storyboard.</p>
          <button className="button primary" onClick={add}>
            Write a template
          </button>
        </div>
      )}
    </section>
  );
  return <Editor list={list} page={shown} samples={<SamplePane type="template" id={template && picked?.id} />} />;
}
