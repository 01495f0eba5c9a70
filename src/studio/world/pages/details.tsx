import { Shapes, Users } from "lucide-react";
import { type ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import { type Id, lookup } from "../../../engine/model/ids";
import { inherited } from "../../../engine/model/kinds";
import { type Ref, rowAt, withRows } from "../../../engine/model/tables";
import { commands } from "../../commands/commands";
import { groupsOf, useProject } from "../../document/derived";
import { useDocument } from "../../document/document";
import { revise } from "../../document/edits";
import { Line } from "../../forms/fields";
import { KindPicker } from "../../forms/kind-picker";
import { SeveralPage } from "../../forms/page";
import { CommandButton } from "../../ui/command-button";
import { pickedRows, useView } from "../../view/view";
import { CharacterPage } from "../life/character-page";
import { DrivePage } from "../life/drive-page";
import { GroupPage } from "../life/group-page";
import { IntentionPage } from "../life/intention-page";
import { RoutinePage } from "../life/routine-page";
import { SettingsPage } from "../life/settings-page";
import { AreaPage } from "./area-page";
import { KindPage } from "./kind-page";
import { ObjectPage } from "./object-page";
import { PassagePage } from "./passage-page";
import { WorldPage } from "./world-page";

function Several({ refs }: { refs: Ref[] }): ReactNode {
  const project = useProject();
  const objects = refs.filter(({ table }) => table === "objects");
  const kinds = new Set(objects.map(({ id }) => project.objects[id].kind));
  const setKind = (kind: string | undefined): void =>
    revise("Change kind", (known) =>
      kind
        ? withRows(
            known,
            objects.map((ref) => ({ ...ref, row: { ...known.objects[ref.id], kind } })),
          )
        : known,
    );
  return (
    <SeveralPage title={`${refs.length} selected`}>
      <div className="section">
        {objects.length > 0 && (
          <Line label="Kind">
            <KindPicker label="Kind" value={kinds.size === 1 ? [...kinds][0] : "Mixed"} onChange={setKind} />
          </Line>
        )}
        <Line label="Turn">
          <CommandButton command={commands.turnLeft} />
          <CommandButton command={commands.turnRight} />
        </Line>
        <p className="muted">Drag any of them to move them all.</p>
      </div>
    </SeveralPage>
  );
}

function Living({ id }: { id: Id }): ReactNode {
  const project = useProject();
  if (groupsOf(project).has(id)) return <GroupPage id={id} />;
  const isCharacter = inherited(project.kinds, lookup(project.objects, id)?.kind ?? "", "character");
  return isCharacter ? <CharacterPage id={id} /> : <ObjectPage id={id} />;
}

function Introduction({ isOfKinds }: { isOfKinds: boolean }): ReactNode {
  return (
    <div className="empty">
      {isOfKinds ? <Shapes size={28} aria-hidden /> : <Users size={28} aria-hidden />}
      <strong>{isOfKinds ? "A kind is what things have in common" : "A crowd fills the background"}</strong>
      <p>
        {isOfKinds
          ? "It gives them a look, traits and things to offer."
          : "It is a group whose members keep busy with a mix of idle events."}{" "}
        Choose one on the left, or make a new one.
      </p>
    </div>
  );
}

function Chosen(): ReactNode {
  const picked = useView(pickedRows);
  const section = useView((view) => view.section);
  const isLife = section === "routines" || section === "crowds";
  const refs = useDocument(useShallow(({ project }) => picked.filter((ref) => rowAt(project, ref))));
  if (refs.length > 1) return <Several refs={refs} />;
  const [{ table, id } = { table: undefined, id: "" }] = refs;
  if (table === "intentions") return <IntentionPage id={id} />;
  if (table === "facts") return <DrivePage id={id} />;
  if (table === undefined && section !== "scene")
    return section === "routines" ? <SettingsPage /> : <Introduction isOfKinds={section === "kinds"} />;
  if (isLife && table === "kinds") return <RoutinePage id={id} />;
  if (table === "objects") return isLife ? <Living id={id} /> : <ObjectPage id={id} />;
  if (table === "kinds") return <KindPage id={id} />;
  if (table === "areas") return <AreaPage id={id} />;
  return table === "passages" ? <PassagePage id={id} /> : <WorldPage />;
}

export function Details(): ReactNode {
  return (
    <section className="pane" aria-label="Details">
      <Chosen />
    </section>
  );
}
