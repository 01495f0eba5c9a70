import { Play } from "lucide-react";
import type { ReactNode } from "react";
import type { Id } from "../../../engine/model/ids";
import { setFields } from "../../commands/row-edits";
import { groupsOf, useProject, useSetting } from "../../document/derived";
import { Line } from "../../forms/fields";
import { NameField, Page } from "../../forms/page";
import { showLens } from "../../view/view";
import { Members } from "./members";
import { MixForm } from "./mix-form";

export function GroupPage({ id }: { id: Id }): ReactNode {
  const project = useProject();
  const setting = useSetting();
  const row = { table: "objects", id } as const;
  return (
    <Page row={row} noun="group">
      <div className="section">
        <Line label="Name">
          <NameField row={row} value={project.objects[id].label} onChange={(label) => setFields(row, { label })} />
        </Line>
        <button className="button add" onClick={() => showLens("crowds")}>
          <Play size={14} aria-hidden /> Watch them in Play
        </button>
      </div>
      <MixForm key={id} group={id} />
      <Members setting={setting} group={id} members={groupsOf(project).get(id) ?? []} />
    </Page>
  );
}
