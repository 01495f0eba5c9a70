/** A list of lines, written from the keyboard: Enter begins the next, with the other speaker. */
import { ArrowDown, ArrowUp, Ellipsis, Plus, Trash, UserPlus } from "lucide-react";
import { Popover } from "radix-ui";
import { type KeyboardEvent, type ReactNode } from "react";
import { addKind, addObject, plainestCharacter } from "../../engine/editing/kinds";
import { capitalise } from "../../engine/logic/describe";
import { type Id, lookup } from "../../engine/model/ids";
import { LIMITS } from "../../engine/model/limits";
import type { Line } from "../../engine/model/writing";
import { readingMs } from "../../engine/writing/dialogue";
import { currentProject, settingOf, stagedProject, useStaged } from "../document/derived";
import { revise } from "../document/edits";
import { Gesture } from "../document/gesture";
import { randomId } from "../document/random-id";
import { Flyout } from "../ui/flyout";
import { isSameName } from "../ui/search-field";
import { askForCaret } from "../view/caret";
import { Chooser, type Option } from "./chooser";
import { Check, IconButton, NumberField, TextArea } from "./fields";
import { RowIcon } from "./row-link";

export interface Speaker {
  who: Id;
  name: string;
}

interface Props {
  lines: Line[];
  /** Those who are in the event. */
  speakers: Speaker[];
  placeholder?: string;
  onChange: (lines: Line[]) => void;
}

function newCharacter(name: string): Id {
  const start = currentProject();
  const kind = plainestCharacter(currentProject());
  const sort =
    kind === undefined
      ? addKind(start, { label: "Person", sort: "character", look: { shape: "person" } })
      : { project: start, id: kind };
  const { project, id } = addObject(sort.project, sort.id, undefined, name);
  revise("New character", () => project);
  return id;
}

function SpeakerPicker({
  who,
  speakers,
  onChange,
}: {
  who?: Id;
  speakers: Speaker[];
  onChange: (who: Id | undefined) => void;
}): ReactNode {
  const own = useStaged(({ objects, areas }) => (lookup(objects, who ?? "") ?? lookup(areas, who ?? ""))?.label);
  const name = capitalise(
    who === undefined ? "narration" : (speakers.find((each) => each.who === who)?.name ?? own ?? who),
  );
  const options = (): Option[] => [
    ...speakers.map((each) => ({ label: capitalise(each.name), group: "In it", choose: () => onChange(each.who) })),
    { label: "Narration", group: "Others", choose: () => onChange(undefined) },
    ...settingOf(stagedProject())
      .entities.filter(
        ({ character, id, label }) => character && !speakers.some((each) => each.who === id || each.name === label),
      )
      .map(({ id, label }) => ({
        label: capitalise(label),
        group: "Others",
        icon: () => <RowIcon row={{ table: "objects", id }} />,
        choose: () => onChange(id),
      })),
  ];
  function invent(typed: string): Option[] {
    const known = settingOf(stagedProject()).entities.find(({ label }) => isSameName(label, typed));
    if (known?.character) {
      const role = speakers.find((each) => each.name === known.label);
      return [{ label: capitalise(known.label), choose: () => onChange(role?.who ?? known.id) }];
    }
    if (known) return [{ label: capitalise(known.label), note: "is not a character, so cannot speak" }];
    return [
      {
        label: `New character “${typed}”`,
        icon: () => <UserPlus size={15} aria-hidden />,
        choose: () => new Gesture().run(() => onChange(newCharacter(typed))),
      },
    ];
  }
  return (
    <Chooser
      label={`Speaker: ${name}`}
      placeholder="Who says it?"
      className="field picker speaker"
      options={options}
      invent={invent}
    >
      <span className="clip">{name}</span>
    </Chooser>
  );
}

function LineOptions({
  line,
  onChange,
  onMove,
  onRemove,
}: {
  line: Line;
  onChange: (line: Line) => void;
  onMove: (by: number) => void;
  onRemove: () => void;
}): ReactNode {
  const { seconds, ...untimed } = line;
  return (
    <Popover.Root>
      <Popover.Trigger
        className="button icon small"
        aria-label="The line's time, order and id"
        title="Time, order and id"
      >
        <Ellipsis size={14} aria-hidden />
      </Popover.Trigger>
      <Flyout label="The line's options" className="section line-options nokey">
        <div className="row">
          <Check
            label="Its own time"
            value={seconds !== undefined}
            onChange={(isOwn) => onChange(isOwn ? { ...line, seconds: readingMs(line.text) / 1000 } : untimed)}
          />
          {seconds === undefined ? (
            <span className="muted">{readingMs(line.text) / 1000} s to read</span>
          ) : (
            <NumberField
              label="Seconds"
              unit="s"
              value={seconds}
              least={0}
              most={LIMITS.seconds}
              step={0.5}
              onChange={(next) => onChange({ ...line, seconds: next })}
            />
          )}
        </div>
        <div className="row">
          <code className="grow muted">{line.id}</code>
          <IconButton repeats label="Say it earlier" onClick={() => onMove(-1)}>
            <ArrowUp size={14} aria-hidden />
          </IconButton>
          <IconButton repeats label="Say it later" onClick={() => onMove(1)}>
            <ArrowDown size={14} aria-hidden />
          </IconButton>
          <IconButton label="Remove the line" onClick={onRemove}>
            <Trash size={14} aria-hidden />
          </IconButton>
        </div>
      </Flyout>
    </Popover.Root>
  );
}

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

export function Dialogue({ lines, speakers, placeholder = "What they say", onChange }: Props): ReactNode {
  const put = (i: number, { who, ...line }: Line): void =>
    onChange(lines.with(i, who === undefined ? line : { ...line, who }));
  function add(at: number): void {
    const last = lines[at - 1]?.who;
    const others = [...lines.slice(0, at).toReversed(), ...speakers].flatMap(({ who }) =>
      who === last ? [] : (who ?? []),
    );
    const id = randomId();
    const who = others.at(0) ?? last;
    onChange(lines.toSpliced(at, 0, { id, ...(who !== undefined && { who }), text: "" }));
    askForCaret(`line ${id}`);
  }
  function move(i: number, by: number): void {
    if (lines[i + by]) onChange(lines.with(i, lines[i + by]).with(i + by, lines[i]));
  }
  function remove(i: number): void {
    onChange(lines.toSpliced(i, 1));
    const neighbour = lines[i - 1] ?? lines.at(i + 1);
    if (neighbour) askForCaret(`line ${neighbour.id}`);
  }
  function onKey(press: KeyboardEvent<HTMLTextAreaElement>, i: number): void {
    if (press.altKey && STEPS[press.key]) {
      move(i, STEPS[press.key]);
      askForCaret(`line ${lines[i].id}`);
    } else if (press.key === "Backspace" && press.currentTarget.value === "" && !press.repeat) remove(i);
    else return;
    press.preventDefault();
  }
  return (
    <div className="section dialogue" role="group" aria-label="Dialogue">
      {lines.map((line, i) => (
        <div key={line.id} className="row dialogue-line">
          <SpeakerPicker
            who={line.who}
            speakers={speakers}
            onChange={(who) => [put(i, { ...line, who }), askForCaret(`line ${line.id}`)]}
          />
          <TextArea
            caret={`line ${line.id}`}
            label={`Line ${i + 1}`}
            className="grow"
            placeholder={placeholder}
            value={line.text}
            onChange={(text) => put(i, { ...line, text })}
            onEnter={() => add(i + 1)}
            onKeyDown={(press) => onKey(press, i)}
          />
          <LineOptions
            line={line}
            onChange={(next) => put(i, next)}
            onMove={(by) => move(i, by)}
            onRemove={() => remove(i)}
          />
        </div>
      ))}
      <button className="button add" onClick={() => add(lines.length)}>
        <Plus size={14} aria-hidden /> Add a line
      </button>
    </div>
  );
}
