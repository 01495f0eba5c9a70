/** Where the story goes from a beat. The board and the story's tree both edit it. */
import { ArrowUp, FlagTriangleRight, Plus, Skull, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { isEmptyBeat } from "../../engine/model/arcs";
import { adopted } from "../../engine/model/authored-work";
import { addBranch } from "../../engine/model/branch-edits";
import { type Id, lookup, rows } from "../../engine/model/ids";
import type { Exit } from "../../engine/model/play";
import type { Arc, Beat } from "../../engine/model/project";
import { editBoard, newEnding } from "../commands/board-edits";
import { changeId, setFields } from "../commands/row-edits";
import { currentProject, useSetting } from "../document/derived";
import { useDocument } from "../document/document";
import { Gesture } from "../document/gesture";
import { randomId } from "../document/random-id";
import { askForCaret } from "../view/caret";
import { SingleCondition } from "./conditions";
import { Check, IconButton, Line, Section, Select, TextField } from "./fields";

export function beatName({ beats }: Arc, id: Id): string {
  const row = beats.findIndex((beat) => beat.id === id);
  return row < 0 ? `“${id}”, which is gone` : beats[row].label || `Beat ${row + 1}`;
}

export function EndingName({ id, label }: { id: Id; label?: string }): ReactNode {
  const ending = useDocument(({ project }) => lookup(project.endings, id));
  const Icon = ending?.failure ? Skull : FlagTriangleRight;
  return (
    <>
      <Icon size={15} className={ending?.failure ? "mark-error" : "mark-good"} aria-hidden />
      <span className="clip">
        {ending?.failure ? "Failure" : "Ending"}: <strong>{label ?? ending?.label ?? id}</strong>
      </span>
    </>
  );
}

export function EndingPicker({ value, onChange }: { value: Id | undefined; onChange: (id: Id) => void }): ReactNode {
  const endings = useDocument(({ project }) => project.endings);
  return (
    <Select
      label="Ending"
      className="grow"
      value={value}
      options={[...rows(endings).map(([id, { label }]) => [id, label] as const), [null, "A new ending"]]}
      onChange={(id) => new Gesture().run(() => onChange(id ?? newEnding()))}
    />
  );
}

export function EndingFields({ id }: { id: Id }): ReactNode {
  const row = { table: "endings", id } as const;
  const ending = useDocument(({ project }) => lookup(project.endings, id));
  function name(label: string): void {
    setFields(row, { label });
    if (/^ending(-\d+)?$/.test(id)) changeId(row, label);
  }
  return (
    ending && (
      <>
        <Line label="Name">
          <TextField
            label="The ending's name"
            value={ending.label}
            isName
            caret={`ending ${id}`}
            onChange={(label) => new Gesture().run(() => name(label))}
          />
        </Line>
        <Line label="Last words">
          <TextField
            label="What the player is told"
            value={ending.text}
            onChange={(text) => setFields(row, { text: text || undefined })}
          />
        </Line>
        <Check
          label="The player has failed"
          value={ending.failure}
          onChange={(failure) => setFields(row, { failure })}
        />
      </>
    )
  );
}

/** A condition that is left out until it is asked for. */
function OnlyIf({
  text,
  title,
  onChange,
}: {
  text?: string;
  title: string;
  onChange: (text: string | undefined) => void;
}): ReactNode {
  const [isAsked, setAsked] = useState(false);
  const setting = useSetting();
  return text || isAsked ? (
    <SingleCondition
      title={title}
      adding="Add a statement"
      context={{ setting, names: [] }}
      text={text}
      onChange={(next) => onChange(next || undefined)}
    />
  ) : (
    <button className="button add" onClick={() => setAsked(true)}>
      <Plus size={14} aria-hidden /> {title}…
    </button>
  );
}

function defined<T extends object>(fields: T): T {
  const copy = { ...fields };
  for (const [name, value] of Object.entries(copy)) if (value === undefined) Reflect.deleteProperty(copy, name);
  return copy;
}

export function BeatForm({ id, arc, beat }: { id: Id; arc: Arc; beat: Beat }): ReactNode {
  const { exits, ending, label, when } = beat;
  function set(fields: Partial<Beat>): void {
    // An inserted beat that the author steers is theirs, or the next completion could drop it.
    const next = defined({ ...beat, cards: beat.cards.map(adopted), ...fields });
    // A junction stays, even with nothing in it, until it is deleted.
    const kept = isEmptyBeat(next) ? { ...next, label: "" } : next;
    editBoard("Edit beat", (board) => void (board.arc.beats[arc.beats.indexOf(beat)] = kept), id);
  }
  const setExit = (i: number, fields: Partial<Exit>): void =>
    set({ exits: exits?.with(i, defined({ ...exits[i], ...fields })) });
  const targets = arc.beats.map(
    (each, row) => [each.id, each.label ? `${row + 1}. ${each.label}` : `Beat ${row + 1}`] as const,
  );
  const onward = arc.beats.at(arc.beats.indexOf(beat) + 1) ?? arc.beats[0];
  const then = ending !== undefined ? "ending" : !exits ? "next" : exits.length > 0 ? "ways" : "stop";
  function setThen(next: typeof then): void {
    new Gesture().run(() =>
      set({
        exits: next === "ways" ? [{ id: randomId(), to: onward.id }] : next === "stop" ? [] : undefined,
        ending: next === "ending" ? newEnding() : undefined,
      }),
    );
  }
  function branch(): void {
    const to = editBoard("Add a branch", (board) => addBranch(board, beat.id), id);
    const ways = currentProject().arcs[id].beats.find((each) => each.id === beat.id)?.exits;
    askForCaret(`way ${beat.id} ${ways?.findIndex((way) => way.to === to)}`);
  }
  return (
    <Section title="Where the story goes">
      {(label !== undefined || beat.cards.length === 0) && then === "next" && (
        <Line label="Branch">
          <TextField label="The branch's name" value={label} onChange={(next) => set({ label: next })} />
        </Line>
      )}
      <Line label="Then">
        <Select
          label="Then"
          className="grow"
          value={then}
          options={[
            ["next", "On to the next beat"],
            ["ways", "By a choice, or the first open way"],
            ["stop", "This arc is over"],
            ["ending", "The whole story ends"],
          ]}
          onChange={setThen}
        />
      </Line>
      {ending !== undefined && (
        <>
          <Line label="Ending">
            <EndingPicker value={ending} onChange={(next) => set({ ending: next })} />
          </Line>
          <EndingFields id={ending} />
        </>
      )}
      {then === "ways" &&
        exits?.map((exit, i) => (
          <div key={exit.id} className="section boxed" role="group" aria-label={`Way ${i + 1}`}>
            <div className="row">
              <TextField
                label="The player's choice"
                placeholder="No choice: taken by itself"
                caret={`way ${beat.id} ${i}`}
                value={exit.choice}
                onChange={(choice) => setExit(i, { choice: choice || undefined })}
              />
              <Select
                label="Leads to"
                className="leads-to"
                value={exit.to}
                options={targets}
                onChange={(to) => setExit(i, { to })}
              />
              {i > 0 && (
                <IconButton
                  label="Try it earlier"
                  onClick={() => set({ exits: exits.with(i - 1, exit).with(i, exits[i - 1]) })}
                >
                  <ArrowUp size={14} aria-hidden />
                </IconButton>
              )}
              <IconButton label="Remove the way" onClick={() => set({ exits: exits.toSpliced(i, 1) })}>
                <X size={14} aria-hidden />
              </IconButton>
            </div>
            <OnlyIf title="Open only if" text={exit.when} onChange={(next) => setExit(i, { when: next })} />
          </div>
        ))}
      {then === "ways" && exits && (
        <div className="row">
          <button className="button add" onClick={branch}>
            <Plus size={14} aria-hidden /> Add a branch
          </button>
          <button
            className="button add"
            onClick={() => [
              set({ exits: [...exits, { id: randomId(), to: onward.id }] }),
              askForCaret(`way ${beat.id} ${exits.length}`),
            ]}
          >
            <Plus size={14} aria-hidden /> Add a way to a beat
          </button>
        </div>
      )}
      {beat.cards.length > 0 && <OnlyIf title="Play it only if" text={when} onChange={(next) => set({ when: next })} />}
    </Section>
  );
}
