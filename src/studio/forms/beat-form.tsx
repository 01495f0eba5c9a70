/** Where the story goes from a beat. The board and the story's tree both edit it. */
import { FlagTriangleRight, Plus, Skull } from "lucide-react";
import type { ReactNode } from "react";
import { endingInWords } from "../../engine/conversation/directions";
import { isEmptyBeat } from "../../engine/model/arcs";
import { adopted } from "../../engine/model/authored-work";
import { addBranch } from "../../engine/model/branch-edits";
import { type Id, lookup, rows } from "../../engine/model/ids";
import type { Arc, Beat } from "../../engine/model/project";
import { steeringOf } from "../../engine/model/steering";
import { withLabel } from "../../engine/model/visits";
import { editBoard, newEnding } from "../commands/board-edits";
import { changeId, setFields } from "../commands/row-edits";
import { currentProject } from "../document/derived";
import { useDocument } from "../document/document";
import { Gesture } from "../document/gesture";
import { randomId } from "../document/random-id";
import { useHeight } from "../ui/split";
import { askForCaret } from "../view/caret";
import { Check, Line, Section, Select, TextField } from "./fields";
import { defined, Note, OnlyIf } from "./terms";
import { WayForm } from "./way-form";

const THEN = [
  ["next", "On to the next beat"],
  ["ways", "By a choice, or the first open way"],
  ["picks", "By the way that fits best (storylets)"],
  ["call", "Play another part, and come back"],
  ["return", "Back to where this was called"],
  ["stop", "This arc is over"],
  ["ending", "The whole story ends"],
] as const;
type Then = (typeof THEN)[number][0];

/** In pixels: the form with three ways, whose words wrap. */
const FORK_HEIGHT = 440;

function thenOf(beat: Beat): Then {
  const steering = steeringOf(beat);
  return steering === "jump" || steering === "fork" ? (beat.picks ? "picks" : "ways") : steering;
}

export function EndingName({ id, label }: { id: Id; label?: string }): ReactNode {
  const ending = useDocument(({ project }) => lookup(project.endings, id));
  const [sort, name] = endingInWords(ending ?? { label: id });
  const Icon = ending?.failure ? Skull : FlagTriangleRight;
  return (
    <>
      <Icon size={15} className={ending?.failure ? "mark-error" : "mark-good"} aria-hidden />
      <span className="clip">
        <span className="ending-sort">{sort}: </span>
        <strong>{label ?? name}</strong>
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

interface Props {
  id: Id;
  arc: Arc;
  beat: Beat;
}

function setOnBeat({ id, arc, beat }: Props, fields: Partial<Beat>): void {
  // An inserted beat that the author steers is theirs, or the next completion could drop it.
  const next = defined({ ...beat, cards: beat.cards.map(adopted), ...fields });
  // A junction stays, even with nothing in it, until it is deleted.
  const kept = isEmptyBeat(next) ? { ...next, label: "" } : next;
  editBoard("Edit beat", (board) => void (board.arc.beats[arc.beats.indexOf(beat)] = kept), id);
}

const targetsIn = ({ beats }: Arc): (readonly [Id, string])[] =>
  beats.map(({ id, label }, row) => [id, label ? `${row + 1}. ${label}` : `Beat ${row + 1}`] as const);

export function WayFields({ index, ...props }: Props & { index: number }): ReactNode {
  const { id, exits = [] } = props.beat;
  return (
    <WayForm
      beat={id}
      exits={exits}
      index={index}
      targets={targetsIn(props.arc)}
      onChange={(next) => setOnBeat(props, { exits: next })}
    />
  );
}

export function BeatForm(props: Props): ReactNode {
  const { id, arc, beat } = props;
  const { exits, ending, label, when } = beat;
  const set = (fields: Partial<Beat>): void => setOnBeat(props, fields);
  const onward = arc.beats.at(arc.beats.indexOf(beat) + 1) ?? arc.beats[0];
  const then = thenOf(beat);
  const hasWays = then === "ways" || then === "picks";
  useHeight(steeringOf(beat) === "fork" ? FORK_HEIGHT : 0);
  function setThen(next: Then): void {
    const ways = hasWays ? exits : [{ id: randomId(), to: onward.id }];
    const called = arc.beats.slice(arc.beats.indexOf(beat) + 1).find((each) => each.label) ?? onward;
    new Gesture().run(() =>
      set({
        exits: next === "ways" || next === "picks" ? ways : next === "stop" ? [] : undefined,
        picks: next === "picks" || undefined,
        calls: next === "call" ? called.id : undefined,
        returns: next === "return" || undefined,
        ending: next === "ending" ? newEnding() : undefined,
      }),
    );
  }
  function rename(name: string): void {
    const isNeeded = name !== "" || isEmptyBeat({ ...beat, label: undefined });
    new Gesture().run(() => {
      set({});
      editBoard(
        "Edit beat",
        (board) => Object.assign(board.arc, withLabel(board.arc, beat.id, isNeeded ? name : undefined)),
        id,
      );
    });
  }
  function branch(): void {
    const to = editBoard("Add a branch", (board) => addBranch(board, beat.id), id);
    const ways = currentProject().arcs[id].beats.find((each) => each.id === beat.id)?.exits;
    askForCaret(`way ${beat.id} ${ways?.findIndex((way) => way.to === to)}`);
  }
  return (
    <Section title="Where the story goes">
      <div className="beat-steering">
        <Line label="Branch">
          <TextField
            label="The branch's name"
            placeholder="A name to jump to"
            value={label}
            caret={`branch ${beat.id}`}
            onChange={rename}
          />
        </Line>
        <Line label="Then">
          <Select label="Then" className="grow" value={then} options={THEN} onChange={setThen} />
        </Line>
      </div>
      {then === "call" && (
        <Line label="Part">
          <Select
            label="The beat that is called"
            className="grow"
            value={beat.calls}
            options={targetsIn(arc)}
            onChange={(calls) => set({ calls })}
          />
        </Line>
      )}
      {ending !== undefined && (
        <>
          <Line label="Ending">
            <EndingPicker value={ending} onChange={(next) => set({ ending: next })} />
          </Line>
          <EndingFields id={ending} />
        </>
      )}
      {hasWays && exits?.map((exit, i) => <WayFields key={exit.id} {...props} index={i} />)}
      {hasWays && exits && (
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
      <div className="row wrap terms">
        {(beat.cards.length > 0 || beat.until !== undefined) && (
          <OnlyIf title="Play it only if" value={when} onChange={(next) => set({ when: next })} />
        )}
        <Note value={beat.note} onChange={(note) => set({ note })} />
      </div>
    </Section>
  );
}
