/** What each group's members have done, beside what its mix asks for. */
import { LocateFixed, Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise } from "../../engine/logic/describe";
import type { Setting } from "../../engine/logic/world";
import { type Id, lookup, rows } from "../../engine/model/ids";
import type { Point } from "../../engine/model/project";
import { placeAt } from "../../engine/space/space";
import { extentOf } from "../../scenery/diorama";
import { groupsOf, settingOf, useProject } from "../document/derived";
import { Check, IconButton, Section } from "../forms/fields";
import { RowLink } from "../forms/row-link";
import { Share, sum } from "../forms/share";
import { useIsRepeated } from "../run/hooks";
import { usePlayback } from "../run/playback";
import { setFullDetail, useRun } from "../run/run";
import { flyTo } from "../stage/run-stage";
import { pick } from "../view/view";
import type { Panels } from "./panels";

/** The areas that some members start in. */
function hauntsOf(setting: Setting, members: Id[]): Point[] {
  const { entityById, space } = setting;
  const positions = members.map((id) => entityById.get(id)?.object?.position);
  const areas = new Set(positions.flatMap((position) => (position && placeAt(space, position)) ?? []));
  return areas.size > 0 ? [...areas].flatMap((area) => space.places[area].area.outline) : extentOf(setting);
}

function Group({ id, members }: { id: Id; members: Id[] }): ReactNode {
  const project = useProject();
  const counts = usePlayback(({ ambient }) => lookup(ambient, id)) ?? {};
  const { label, mix = {} } = project.objects[id];
  const tools = (
    <>
      <IconButton
        label={`Look at ${label}`}
        onClick={() => flyTo({ points: () => hauntsOf(settingOf(project), members), span: 10 })}
      >
        <LocateFixed size={14} aria-hidden />
      </IconButton>
      <IconButton label={`Edit ${label}`} onClick={() => pick([{ table: "objects", id }], "crowds")}>
        <Pencil size={14} aria-hidden />
      </IconButton>
    </>
  );
  return (
    <Section title={capitalise(label)} aside={tools}>
      {rows(mix).length === 0 ? (
        <p className="muted">Its members have nothing to do yet.</p>
      ) : (
        <table className="crowd-counts">
          <thead>
            <tr className="muted">
              <th>Event</th>
              <th title="Its share of the weights">Share</th>
              <th title="Its share of the events that have been begun in this run">So far</th>
            </tr>
          </thead>
          <tbody>
            {rows(mix).map(([event, weight]) => (
              <tr key={event}>
                <td>
                  <RowLink row={{ table: "events", id: event }} note="" />
                </td>
                <Share part={weight} whole={sum(Object.values(mix))} />
                <Share part={lookup(counts, event) ?? 0} whole={sum(Object.values(counts))} none="–" />
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Section>
  );
}

function Crowds(): ReactNode {
  const groups = groupsOf(useProject());
  const isFullDetail = useRun((run) => run.isFullDetail);
  const isRepeated = useIsRepeated();
  return (
    <section className="pane" aria-label="Crowds">
      <div className="bar">
        <h2>Crowds</h2>
      </div>
      <div className="scroll page">
        <div className="section">
          <Check
            label="Full detail everywhere"
            hint="Otherwise crowds act only where an observer sees them."
            value={isFullDetail && !isRepeated}
            disabled={isRepeated}
            onChange={setFullDetail}
          />
        </div>
        {Array.from(groups, ([id, members]) => (
          <Group key={id} id={id} members={members} />
        ))}
        {groups.size === 0 && (
          <p className="section muted">This world has no groups yet. Make one in World, under Daily life.</p>
        )}
      </div>
    </section>
  );
}

export const CROWDS: Panels = { right: { name: "crowds", size: "26%", least: 300, content: <Crowds /> } };
