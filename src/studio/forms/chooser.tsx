import { Command as List } from "cmdk";
import { Popover } from "radix-ui";
import { type PointerEventHandler, type ReactNode, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { isBlank } from "../../engine/model/ids";
import { matches } from "../ui/search-field";
import { indentOf } from "./area-list";

export interface Option {
  label: string;
  /** Made only for the options that are shown. */
  icon?: () => ReactNode;
  group?: string;
  note?: string;
  /** How many of the options above it it lies within. A search breaks that order, so it is then not shown. */
  depth?: number;
  /** Without it, the option is only shown, and its note says why. */
  choose?: () => void;
}

interface Props {
  label: string;
  placeholder?: string;
  /** Asked when the list opens. */
  options: () => Option[];
  /** Options made from what has been typed. */
  invent?: (query: string) => Option[];
  className?: string;
  onPointerDown?: PointerEventHandler;
  children: ReactNode;
}

const MOST_SHOWN = 80;

const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .split(/\s+/)
    .filter((word) => word !== "" && word !== "the");

/** 0 for the very words, 1 for a run of them, 2 for those words in that order, and 3 for any order. */
function closeness(label: string, query: string): number {
  const text = wordsOf(label).join(" ");
  const wanted = wordsOf(query);
  if (text.includes(wanted.join(" "))) return text === wanted.join(" ") ? 0 : 1;
  const reached = wanted.reduce(
    (from, word) => (from < 0 || !text.includes(word, from) ? -1 : text.indexOf(word, from) + word.length),
    0,
  );
  return reached < 0 ? 3 : 2;
}

function Options({
  label,
  placeholder = "Search",
  options,
  invent,
  onChoose,
}: Omit<Props, "children"> & { onChoose: (option: Option) => void }): ReactNode {
  const [query, setQuery] = useState("");
  const [all] = useState(options);
  const found = useMemo(() => {
    const rank = ({ label: text }: Option): number => closeness(text, query);
    const named = all.filter((option) => matches(`${option.label} ${option.note ?? ""}`, query));
    const grouped = (): Option[] => all.filter((option) => matches(`${option.group ?? ""} ${option.label}`, query));
    return (named.length > 0 || invent ? named : grouped()).sort((a, b) => rank(a) - rank(b));
  }, [all, invent, query]);
  const shown = [
    ...found.slice(0, MOST_SHOWN),
    ...(!isBlank(query) && closeness(found[0]?.label ?? "", query) > 0 ? (invent?.(query.trim()) ?? []) : []),
  ];
  return (
    <List label={label} shouldFilter={false}>
      <List.Input placeholder={placeholder} value={query} onValueChange={setQuery} />
      <List.List>
        <List.Empty>
          {query
            ? "Nothing of that name fits here."
            : invent
              ? "Nothing fits yet. Type to make something new."
              : "Nothing fits here yet."}
        </List.Empty>
        {[...new Set(shown.map(({ group }) => group))].map((group) => (
          <List.Group key={group ?? ""} heading={group}>
            {shown.map(
              (option, i) =>
                option.group === group && (
                  <List.Item
                    key={`${i} ${option.label}`}
                    className="menu-item"
                    value={`${i} ${option.label}`}
                    style={indentOf(query === "" ? option.depth : 0)}
                    disabled={!option.choose}
                    onSelect={() => onChoose(option)}
                  >
                    {option.icon?.()}
                    <span className="grow">{option.label}</span>
                    {option.note && <small className="muted">{option.note}</small>}
                  </List.Item>
                ),
            )}
          </List.Group>
        ))}
      </List.List>
      {found.length > MOST_SHOWN && (
        <p className="muted chooser-rest">Type to find the other {found.length - MOST_SHOWN}.</p>
      )}
    </List>
  );
}

/** A button that opens a searchable list. `children` is what the button shows. */
export function Chooser({ className = "button outlined", children, onPointerDown, ...props }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const trigger = useRef<HTMLButtonElement>(null);
  function choose(option: Option): void {
    // The list is gone, and the focus is back, before the next key. What is chosen may then take it elsewhere.
    flushSync(() => setOpen(false));
    trigger.current?.focus();
    option.choose?.();
  }
  /** What was chosen may have taken the focus for itself. */
  function refocus(event: Event): void {
    event.preventDefault();
    if (document.activeElement === document.body) trigger.current?.focus();
  }
  return (
    // Inside a dialog, only a modal list can be scrolled.
    <Popover.Root open={isOpen} onOpenChange={setOpen} modal={isOpen && Boolean(trigger.current?.closest(".modal"))}>
      <Popover.Trigger
        ref={trigger}
        className={className}
        aria-label={props.label}
        title={props.label}
        onPointerDown={onPointerDown}
      >
        {children}
      </Popover.Trigger>
      {isOpen && (
        <Popover.Portal>
          <Popover.Content
            className="popup chooser nokey"
            aria-label={props.label}
            align="start"
            sideOffset={4}
            collisionPadding={8}
            onClick={(click) => click.stopPropagation()}
            onCloseAutoFocus={refocus}
          >
            <Options {...props} onChoose={choose} />
          </Popover.Content>
        </Popover.Portal>
      )}
    </Popover.Root>
  );
}
