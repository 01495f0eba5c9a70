/** Beside the map: the chosen area, thing or quest, or else the world as a whole. */
import { ArrowLeft, Clapperboard, PencilRuler } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise } from "../../engine/logic/describe";
import { type Id, lookup } from "../../engine/model/ids";
import { inherited } from "../../engine/model/kinds";
import { entityRef, labelOf, type Ref, rowAt } from "../../engine/model/tables";
import { commands } from "../commands/commands";
import { openRows } from "../commands/navigation";
import { useProject } from "../document/derived";
import { IconButton, Section } from "../forms/fields";
import { RowIcon, RowLink } from "../forms/row-link";
import { WhySection } from "../forms/why";
import { CommandButton } from "../ui/command-button";
import { counted } from "../ui/counted";
import { pick, showGenerateView, useView } from "../view/view";
import { SettingsForm } from "./settings-form";
import { type Thread, threadsOf } from "./threads";
import { contentsAt, isEdited } from "./tile";

const MOST_LISTED = 60;

function ThreadList({ title, threads }: { title: string; threads: Thread[] }): ReactNode {
  return (
    <Section title={title}>
      <div className="links">
        {threads.slice(-MOST_LISTED).map(({ id, label, number, color, isOpen }) => (
          <button key={id} className="library-item link" onClick={() => pick([{ table: "arcs", id }])}>
            <b className="thread-number" style={{ background: color }}>
              {number}
            </b>
            <span className="grow clip">{label}</span>
            {isOpen && <small className="muted">leads into the fog</small>}
          </button>
        ))}
        {threads.length > MOST_LISTED && <p className="muted">And {threads.length - MOST_LISTED} earlier ones.</p>}
        {threads.length === 0 && <p className="muted">No quest yet.</p>}
      </div>
    </Section>
  );
}

function Heading({ row, children }: { row: Ref; children?: ReactNode }): ReactNode {
  return (
    <div className="bar page-bar chosen-bar">
      <IconButton label="Back to the whole world" onClick={() => pick([])}>
        <ArrowLeft size={15} aria-hidden />
      </IconButton>
      <RowIcon row={row} size={24} />
      <h2 className="grow clip">{capitalise(labelOf(useProject(), row))}</h2>
      {children}
    </div>
  );
}

function ThingDetails({ row }: { row: Ref }): ReactNode {
  const project = useProject();
  const { id } = row;
  const { kinds } = project;
  const thing = lookup(project.areas, id) ?? project.objects[id];
  const tile = lookup(project.areas, id)?.tile;
  const { areas = [], objects = [] } = tile?.entered ? contentsAt(project, tile.at) : {};
  const kindOf = (kind = ""): string => lookup(kinds, kind)?.label.toLowerCase() ?? "";
  const threads = threadsOf(project).filter((thread) =>
    Object.values(project.arcs[thread.id].quest?.cast ?? {}).includes(id),
  );
  const people = objects.filter(([, { kind }]) => inherited(kinds, kind, "character"));
  const others = objects.filter((each) => !people.includes(each));
  const firsts = others.filter(([, { label }], i) => others.findIndex(([, other]) => other.label === label) === i);
  const link = (each: Id, note: string): ReactNode => (
    <RowLink key={each} row={entityRef(project, each)} note={note} onOpen={() => pick([entityRef(project, each)])} />
  );
  const tally = (label: string): number => others.filter(([, other]) => other.label === label).length;
  const lists: [string, ReactNode[]][] = [
    ["Places", areas.map(([each, { kind }]) => link(each, kindOf(kind)))],
    ["People", people.map(([each, { kind }]) => link(each, kindOf(kind)))],
    ["Things", firsts.map(([each, { label }]) => link(each, tally(label) > 1 ? `× ${tally(label)}` : ""))],
  ];
  return (
    <>
      <Heading row={row}>
        {tile && <CommandButton command={commands.reroll} />}
        {tile && <CommandButton command={commands.lock} pressed={tile.locked ?? false} />}
        <IconButton label="Edit it in the world" onClick={() => openRows([row])}>
          <PencilRuler size={15} aria-hidden />
        </IconButton>
      </Heading>
      <div className="scroll page">
        <p className="section muted">
          {capitalise(kindOf(thing.kind))}
          {tile && (tile.entered ? `, area ${tile.entered} of the route` : ", still undefined")}.
          {tile?.locked
            ? " It is locked, so regenerating leaves it alone."
            : isEdited(thing) && " It was edited by hand, so regenerating leaves it alone."}
        </p>
        {threads.length > 0 && <ThreadList title="Its quests" threads={threads} />}
        <WhySection id={id} />
        {lists.map(
          ([title, links]) =>
            links.length > 0 && (
              <Section key={title} title={title}>
                <div className="links">{links}</div>
              </Section>
            ),
        )}
      </div>
    </>
  );
}

function QuestDetails({ id }: { id: Id }): ReactNode {
  const project = useProject();
  const { quest: { template = "", cast = {} } = {}, beats } = project.arcs[id];
  const waiting = lookup(project.arcs, template)?.template?.sites.filter((site) => !lookup(cast, site.id)) ?? [];
  return (
    <>
      <Heading row={{ table: "arcs", id }} />
      <div className="scroll page">
        <div className="section">
          <p className="muted">
            {counted(beats.flatMap(({ cards }) => cards).length, "event")}. The planner proved that it can be finished
            before it was offered.
            {waiting.length > 0 &&
              ` It goes on in the first area entered that fits its ${waiting.map((site) => site.id).join(" or ")}.`}
          </p>
          <div className="row">
            <button className="button outlined" onClick={() => openRows([{ table: "arcs", id }])}>
              <Clapperboard size={15} aria-hidden /> Open on the board
            </button>
            <button
              className="button outlined"
              onClick={() => showGenerateView("quests", [{ table: "arcs", id: template }])}
            >
              Its template
            </button>
          </div>
        </div>
        <Section title="Cast">
          <div className="links">
            {Object.entries(cast).map(([role, each]) => (
              <RowLink
                key={role}
                row={entityRef(project, each)}
                note={role}
                onOpen={() => pick([entityRef(project, each)])}
              />
            ))}
          </div>
        </Section>
      </div>
    </>
  );
}

function WorldDetails(): ReactNode {
  const project = useProject();
  const entered = Object.values(project.areas).filter(({ tile }) => tile?.entered).length;
  return (
    <>
      <div className="bar page-bar">
        <h2 className="grow clip">The whole world</h2>
        <span className="muted">{counted(entered, "area")} entered</span>
      </div>
      <div className="scroll page">
        <ThreadList title="Plot threads" threads={threadsOf(project)} />
        <SettingsForm />
      </div>
    </>
  );
}

export function Details(): ReactNode {
  const project = useProject();
  const picked = useView((view) => view.picked.generate.at(-1));
  const row = picked && rowAt(project, picked) ? picked : undefined;
  return (
    <section className="pane" aria-label="Details">
      {row?.table === "arcs" ? (
        <QuestDetails id={row.id} />
      ) : row?.table === "areas" || row?.table === "objects" ? (
        <ThingDetails key={row.id} row={row} />
      ) : (
        <WorldDetails />
      )}
    </section>
  );
}
