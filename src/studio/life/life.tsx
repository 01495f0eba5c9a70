import { Plus, Users } from "lucide-react";
import { type ReactNode, useEffect, useMemo } from "react";
import { addGroup, groupsIn } from "../../engine/editing/groups";
import type { Id } from "../../engine/model/ids";
import { make, setFields } from "../commands/row-edits";
import { useSetting } from "../document/derived";
import { Line } from "../forms/fields";
import { NameField, Page } from "../forms/page";
import { RowList } from "../forms/row-list";
import { type Part, Split } from "../ui/split";
import { pick, useView } from "../view/view";
import { Members } from "./members";
import { MixForm } from "./mix-form";
import { Watch } from "./watch";
import "./life.css";

function useGroups(): Map<Id, Id[]> {
  const setting = useSetting();
  return useMemo(() => groupsIn(setting), [setting]);
}

const NewGroup = (): ReactNode => (
  <button className="button outlined" onClick={() => make("New group", addGroup)}>
    <Plus size={14} aria-hidden /> New group
  </button>
);

function GroupList(): ReactNode {
  const groups = useGroups();
  return (
    <section className="pane" aria-label="Groups">
      <div className="bar">
        <h2 className="grow clip">Groups</h2>
        <NewGroup />
      </div>
      <RowList entries={[...groups.keys()].map((id) => ({ table: "objects", id }))}>
        <p className="muted">This world has no groups yet.</p>
      </RowList>
    </section>
  );
}

function Details(): ReactNode {
  const groups = useGroups();
  const setting = useSetting();
  const picked = useView((view) => view.picked.life.at(-1));
  const group = setting.entityById.get(picked?.id ?? "");
  const members = groups.get(picked?.id ?? "");
  const row = { table: "objects", id: group?.id ?? "" } as const;
  return (
    <section className="pane" aria-label="Details">
      {group && members ? (
        <Page row={row} noun="group">
          <div className="section">
            <Line label="Name">
              <NameField row={row} value={group.label} onChange={(label) => setFields(row, { label })} />
            </Line>
          </div>
          <MixForm key={group.id} group={group.id} />
          <Members setting={setting} group={group.id} members={members} />
        </Page>
      ) : (
        <div className="empty">
          <Users size={28} aria-hidden />
          <strong>Groups keep a world busy</strong>
          <p>
            A group's members chat, queue and use things while the story does not need them. A group can also fill a
            role, as a crowd that flees. {groups.size > 0 ? "Choose one on the left." : "Make one to begin."}
          </p>
        </div>
      )}
    </section>
  );
}

/** Opens on a group, if there is one. */
function useFirstGroup(): void {
  const [first] = useGroups().keys();
  const hasPicked = useView((view) => view.picked.life.length > 0);
  useEffect(() => {
    if (!hasPicked && first !== undefined) pick([{ table: "objects", id: first }]);
  }, [first, hasPicked]);
}

const COLUMNS: Part[] = [
  { name: "group list", size: "16%", least: 200, content: <GroupList /> },
  { name: "details", size: "30%", least: 380, content: <Details /> },
  { name: "ambient life", least: 320, content: <Watch /> },
];

export function Life(): ReactNode {
  useFirstGroup();
  return <Split id="life" orientation="horizontal" parts={COLUMNS} />;
}
