import { CalendarClock, Shapes } from "lucide-react";
import type { ReactNode } from "react";
import { desiresOf } from "../../../engine/model/desires";
import { type Id, lookup } from "../../../engine/model/ids";
import { groupsOf, useProject } from "../../document/derived";
import { Section } from "../../forms/fields";
import { Page } from "../../forms/page";
import { RowLink } from "../../forms/row-link";
import { jumpTo, pick } from "../../view/view";
import { Motives } from "../pages/motives";
import { ObjectName } from "../pages/object-page";

/** All that one character does by itself: its goals, its kind's routine, and its groups. */
export function CharacterPage({ id }: { id: Id }): ReactNode {
  const project = useProject();
  const row = { table: "objects", id } as const;
  const { kind } = project.objects[id];
  const groups = [...groupsOf(project)].filter(([, members]) => members.includes(id));
  return (
    <Page row={row} noun="character">
      <div className="section">
        <ObjectName id={id} />
        <button className="button add" onClick={() => pick([row], "scene")}>
          <Shapes size={14} aria-hidden /> Edit its place, facts and look
        </button>
      </div>
      <Motives row={{ table: "objects", id }} />
      {lookup(project.kinds, kind) && (
        <Section title="Routine">
          <button className="button add" onClick={() => jumpTo([{ table: "kinds", id: kind }], "routines")}>
            <CalendarClock size={14} aria-hidden />{" "}
            {desiresOf(project.kinds, kind).length > 0 ? "Edit its kind's routine" : "Give its kind a routine"}
          </button>
        </Section>
      )}
      {groups.length > 0 && (
        <Section title="Groups">
          <div className="links">
            {groups.map(([group]) => (
              <RowLink
                key={group}
                row={{ table: "objects", id: group }}
                note=""
                onOpen={() => jumpTo([{ table: "objects", id: group }], "crowds")}
              />
            ))}
          </div>
        </Section>
      )}
    </Page>
  );
}
