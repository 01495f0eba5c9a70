/** What a line, a way or a card is played under, and what follows from it. Each part is left out until it is asked for. */
import { Equal, Filter, Hash, type LucideIcon, Plus, StickyNote } from "lucide-react";
import { type ReactNode, useState } from "react";
import { variablesSetBy } from "../../engine/conversation/variables";
import type { Id } from "../../engine/model/ids";
import { stagedProject, useSetting } from "../document/derived";
import { revise } from "../document/edits";
import { Gesture } from "../document/gesture";
import { arcContext } from "./arc-context";
import { Conditions, SingleCondition } from "./conditions";
import { IconButton, Line, TextArea, TextField } from "./fields";

interface OnRequestProps {
  title: string;
  isSet: boolean;
  /** Stands for it until it is asked for, in place of its title. */
  icon?: LucideIcon;
  children: ReactNode;
}

function OnRequest({ title, isSet, icon: Icon, children }: OnRequestProps): ReactNode {
  const [isAsked, setAsked] = useState(false);
  return isSet || isAsked ? (
    <div className="term" onFocus={() => setAsked(true)}>
      {children}
    </div>
  ) : Icon ? (
    <IconButton label={`${title}…`} onClick={() => setAsked(true)}>
      <Icon size={14} aria-hidden />
    </IconButton>
  ) : (
    <button className="button add" onClick={() => setAsked(true)}>
      <Plus size={14} aria-hidden /> {title}…
    </button>
  );
}

interface Props<T> {
  value: T | undefined;
  onChange: (value: T | undefined) => void;
  /** While it is not set, it takes only the room of an icon. */
  isCompact?: boolean;
}

interface ConditionProps<T> extends Props<T> {
  title: string;
  /** The event whose roles and amounts it may name. */
  event?: Id;
}

export function OnlyIf({ title, event, value, onChange, isCompact }: ConditionProps<string>): ReactNode {
  useSetting();
  return (
    <OnRequest title={title} isSet={Boolean(value)} icon={isCompact ? Filter : undefined}>
      <SingleCondition
        title={title}
        adding="Add a statement"
        context={arcContext({ event })}
        text={value}
        onChange={(next) => onChange(next || undefined)}
      />
    </OnRequest>
  );
}

export function Sets({ title, event, value, onChange, isCompact }: ConditionProps<string[]>): ReactNode {
  useSetting();
  const context = { ...arcContext({ event }), isEffect: true };
  /** A variable that is new is made in the same step. */
  function change(next: string[]): void {
    const made = variablesSetBy(
      stagedProject(),
      next.filter((effect) => !value?.includes(effect)),
    );
    new Gesture().run(() => {
      onChange(next.length > 0 ? next : undefined);
      revise("New variable", (project) => ({ ...project, facts: { ...project.facts, ...made } }));
    });
  }
  return (
    <OnRequest title={title} isSet={Boolean(value?.length)} icon={isCompact ? Equal : undefined}>
      <Conditions title={title} adding="Add an effect" context={context} texts={value} onChange={change} />
    </OnRequest>
  );
}

export function Tags({ value = [], onChange, isCompact }: Props<string[]>): ReactNode {
  function change(text: string): void {
    const tags = text.split(/(?:^|\s)#/).flatMap((tag) => tag.trim() || []);
    onChange(tags.length > 0 ? tags : undefined);
  }
  return (
    <OnRequest title="Tags" isSet={value.length > 0} icon={isCompact ? Hash : undefined}>
      <Line label="Tags">
        <TextField
          label="Tags for the game"
          placeholder="#angry #close up"
          value={value.map((tag) => `#${tag}`).join(" ")}
          onChange={change}
        />
      </Line>
    </OnRequest>
  );
}

export function Note({ value, onChange, isCompact }: Props<string>): ReactNode {
  return (
    <OnRequest title="Note" isSet={Boolean(value)} icon={isCompact ? StickyNote : undefined}>
      <Line label="Note">
        <TextArea
          label="A note, for authors alone"
          className="grow"
          value={value}
          onChange={(next) => onChange(next || undefined)}
        />
      </Line>
    </OnRequest>
  );
}

/** Without the fields that are undefined. */
export function defined<T extends object>(fields: T): T {
  const copy = { ...fields };
  for (const [name, value] of Object.entries(copy)) if (value === undefined) Reflect.deleteProperty(copy, name);
  return copy;
}
