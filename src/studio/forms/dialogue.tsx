/** A list of lines, written from the keyboard: Enter begins the next, with the other speaker. */
import { Plus, UserPlus } from "lucide-react";
import { type ClipboardEvent, Fragment, type KeyboardEvent, type ReactNode, useState } from "react";
import { hasSpeakers, kindOfSpeakers } from "../../engine/conversation/new-names";
import { addObject } from "../../engine/editing/kinds";
import { capitalise } from "../../engine/logic/describe";
import { type Id, lookup } from "../../engine/model/ids";
import type { Line } from "../../engine/model/writing";
import { pasteLines, type Speaker } from "../commands/paste-lines";
import { currentProject, settingOf, stagedProject, useStaged } from "../document/derived";
import { revise } from "../document/edits";
import { Gesture } from "../document/gesture";
import { randomId } from "../document/random-id";
import { isSameName } from "../ui/search-field";
import { askForCaret } from "../view/caret";
import { BraceFault } from "./brace-fault";
import { Chooser, type Option } from "./chooser";
import { TextArea } from "./fields";
import { LineOptions, LineOptionsButton } from "./line-options";
import { RowIcon } from "./row-link";

interface Props {
  lines: Line[];
  /** Those who are in the event. */
  speakers: Speaker[];
  /** The event whose roles the lines' conditions may name. */
  event?: Id;
  /** Given for a card's lines, which alone can set anything. It words a line's condition and effects. */
  termsOf?: (line: Line) => string;
  placeholder?: string;
  onChange: (lines: Line[]) => void;
}

function newCharacter(name: string): Id {
  const kind = kindOfSpeakers(currentProject());
  const { project, id } = addObject(kind.project, kind.id, undefined, name);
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

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

export function Dialogue({
  lines,
  speakers,
  event,
  termsOf,
  placeholder = "What they say",
  onChange,
}: Props): ReactNode {
  const [opened, open] = useState<Id>();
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
  /** One row within a line's words is only more words. */
  function onPaste(paste: ClipboardEvent, i: number): void {
    const text = paste.clipboardData.getData("text/plain");
    const isEmpty = lines[i].text === "";
    if (!hasSpeakers(text) || !(isEmpty || text.trim().includes("\n"))) return;
    paste.preventDefault();
    pasteLines(text, speakers, (pasted) => {
      onChange(lines.toSpliced(i + Number(!isEmpty), Number(isEmpty), ...pasted));
      askForCaret(`line ${pasted[pasted.length - 1].id}`);
    });
  }
  return (
    <div className="section dialogue" role="group" aria-label="Dialogue">
      {lines.map((line, i) => (
        <Fragment key={line.id}>
          <div className="row dialogue-line">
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
              onPaste={(paste) => onPaste(paste, i)}
            />
            <LineOptionsButton
              isOpen={opened === line.id}
              onClick={() => open(opened === line.id ? undefined : line.id)}
            />
          </div>
          <BraceFault texts={[line.text]} event={event} isUsual={!termsOf} />
          {opened === line.id ? (
            <LineOptions
              line={line}
              event={event}
              isFirst={i === 0}
              canSet={termsOf !== undefined}
              onChange={(next) => put(i, next)}
              onMove={(by) => move(i, by)}
              onRemove={() => remove(i)}
            />
          ) : (
            termsOf?.(line) && <p className="muted line-terms">{capitalise(termsOf(line))}</p>
          )}
        </Fragment>
      ))}
      <button className="button add" onClick={() => add(lines.length)}>
        <Plus size={14} aria-hidden /> Add a line
      </button>
    </div>
  );
}
