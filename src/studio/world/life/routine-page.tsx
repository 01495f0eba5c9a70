/** A kind's part in daily life: for characters their desires, and for areas their genius and where things are put. */
import { Plus, Trash, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { desiresOf } from "../../../engine/model/desires";
import { type Id, lookup } from "../../../engine/model/ids";
import { inherited } from "../../../engine/model/kinds";
import type { Placing } from "../../../engine/model/life";
import { capitalise } from "../../../engine/writing/letter-case";
import { runCommand } from "../../commands/command";
import { commands } from "../../commands/commands";
import { setFields } from "../../commands/row-edits";
import { useProject } from "../../document/derived";
import { Chooser } from "../../forms/chooser";
import { colorOf } from "../../forms/colors";
import { DayStrip } from "../../forms/day-strip";
import { Check, IconButton, Section } from "../../forms/fields";
import { IntentionChooser } from "../../forms/intention-picker";
import { kindOptions, KindPicker } from "../../forms/kind-picker";
import { LevelLine, ViewLevelLine } from "../../forms/level-picker";
import { PageProblems } from "../../forms/page";
import { RowIcon, RowLink } from "../../forms/row-link";
import { CommandButton } from "../../ui/command-button";
import { pick } from "../../view/view";
import { DesireForm, hoursText } from "./desire-form";

function Placings({ id }: { id: Id }): ReactNode {
  const { kinds } = useProject();
  const { placing = [] } = kinds[id];
  const save = (next: Placing[]): void => setFields({ table: "kinds", id }, { placing: next });
  const put = (i: number, { kind, at, native }: Placing): void =>
    save(placing.with(i, { kind, ...(at && { at }), ...(native && { native }) }));
  return (
    <Section title="When it opens">
      <p className="muted">Where to put whatever has no place that anyone remembers.</p>
      {placing.map((rule, i) => (
        <div key={i} className="section placing">
          <div className="row">
            <KindPicker
              label="What is placed"
              value={rule.kind}
              onChange={(kind) => kind && put(i, { ...rule, kind })}
            />
            <span className="muted">at</span>
            <KindPicker label="Placed at" none="Anywhere" value={rule.at} onChange={(at) => put(i, { ...rule, at })} />
            <IconButton label="Remove the placing rule" onClick={() => save(placing.toSpliced(i, 1))}>
              <X size={14} aria-hidden />
            </IconButton>
          </div>
          {!inherited(kinds, rule.kind, "character") && (
            <Check
              label="Native"
              hint="While they do not exist, only their number is kept."
              value={rule.native}
              onChange={(native) => put(i, { ...rule, native })}
            />
          )}
        </div>
      ))}
      <Chooser
        label="Add a placing rule"
        className="button add"
        options={() => kindOptions((kind) => kind && save([...placing, { kind }]))}
      >
        <Plus size={14} aria-hidden /> Add a placing rule
      </Chooser>
    </Section>
  );
}

export function RoutinePage({ id }: { id: Id }): ReactNode {
  const project = useProject();
  const row = { table: "kinds", id } as const;
  const [open, setOpen] = useState<{ id: Id; rank: number }>();
  const { kinds, intentions } = project;
  const { desires = [] } = kinds[id];
  const isGenius = !inherited(kinds, id, "character");
  const all = desiresOf(kinds, id);
  const sources = [...new Set(all.map(({ kind }) => kind))].filter((kind) => kind !== id);
  const stretches = all
    .toSorted((a, b) => (a.desire.priority ?? 0) - (b.desire.priority ?? 0))
    .flatMap(({ desire: { hours, intention } }) =>
      hours
        ? {
            from: hours[0],
            to: hours[1],
            color: colorOf(project, intention),
            title: `${lookup(intentions, intention)?.label}, ${hoursText(hours)}`,
          }
        : [],
    );
  function add(intention: Id | undefined): void {
    if (intention === undefined) return;
    setFields(row, { desires: [...desires, { intention }] });
    setOpen({ id, rank: desires.length });
  }
  return (
    <>
      <div className="bar page-bar">
        <RowIcon row={row} size={24} />
        <h2 className="grow clip">{capitalise(kinds[id].label)}</h2>
        <CommandButton command={commands.copy} />
        <CommandButton command={commands.duplicateRows} />
        <IconButton label="Delete the routine" onClick={() => runCommand(commands.deleteRows)}>
          <Trash size={16} aria-hidden />
        </IconButton>
      </div>
      <div className="scroll page">
        <div className="section">
          <LevelLine row={row} />
          {!isGenius && <ViewLevelLine row={row} usual="None of its own" />}
        </div>
        <Section title={isGenius ? "Its genius" : "Desires"}>
          {isGenius && (
            <p className="muted">What an area of this kind has its visitors want, alongside their own desires.</p>
          )}
          {stretches.length > 0 && <DayStrip label="The day, as its desires have it" stretches={stretches} />}
          <ul className="links">
            {desires.map((desire, rank) => {
              const isOpen = open?.id === id && open.rank === rank;
              return (
                <DesireForm
                  key={rank}
                  kind={id}
                  isGenius={isGenius}
                  desire={desire}
                  isOpen={isOpen}
                  onToggle={() => setOpen(isOpen ? undefined : { id, rank })}
                  onChange={(next) => setFields(row, { desires: desires.toSpliced(rank, 1, ...(next ? [next] : [])) })}
                />
              );
            })}
          </ul>
          <IntentionChooser label="Add a desire" className="button add" onChange={add}>
            <Plus size={14} aria-hidden /> Add a desire
          </IntentionChooser>
          <div className="links">
            {sources.map((kind) => (
              <RowLink
                key={kind}
                row={{ table: "kinds", id: kind }}
                note="also has its desires"
                onOpen={() => pick([{ table: "kinds", id: kind }])}
              />
            ))}
          </div>
        </Section>
        {isGenius && <Placings id={id} />}
      </div>
      <PageProblems row={row} />
    </>
  );
}
