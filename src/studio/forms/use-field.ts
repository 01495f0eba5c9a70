/**
 * The one rule for every field that holds a value, such as a name, an id, a number or a condition. The text reaches
 * the document on Enter, on leaving, and before any command; Escape takes it back; and what is not valid says why, and
 * never gets there.
 */
import { type RefObject, useEffect, useId, useLayoutEffect, useRef } from "react";
import { flushSync } from "react-dom";
import { askForCaret, type Caret, useCaret } from "../view/caret";
import { applyTyping, finishTyping, setTyping, useTyping } from "../view/typing";

export interface Field {
  /** What it shows: what is typed, or else its value. */
  text: string;
  isTyped: boolean;
  type: (text: string) => void;
  /** Applies the typing and redraws, so that the next handler sees the result. False if it is not valid. */
  apply: () => boolean;
  takeBack: () => void;
  /** For its element. */
  props: { "data-field": string; "data-typed": boolean; "aria-invalid"?: true; onBlur: () => void };
}

const isTypedIn = (field: string): boolean => useTyping.getState().typing?.field === field;

export function useField(
  value: string,
  onChange: (text: string) => void,
  check?: (text: string) => string | undefined,
): Field {
  const field = useId();
  const typing = useTyping((state) => (state.typing?.field === field ? state.typing : undefined));
  const latest = useRef(onChange);
  useLayoutEffect(() => void (latest.current = onChange));
  useEffect(() => () => void (isTypedIn(field) && finishTyping()), [field]);
  function type(text: string): void {
    if (!isTypedIn(field)) finishTyping();
    setTyping(
      text === value ? undefined : { field, text, fault: check?.(text), apply: (next) => latest.current(next) },
    );
  }
  function onBlur(): void {
    if (!isTypedIn(field)) return;
    // A field stays the active one when it is the window that is left, so what is not valid can wait there.
    if (document.activeElement?.closest(`[data-field="${field}"]`)) applyTyping();
    else finishTyping();
  }
  return {
    text: typing?.text ?? value,
    isTyped: typing !== undefined,
    type,
    apply: () => flushSync(applyTyping),
    takeBack: () => setTyping(undefined),
    props: {
      "data-field": field,
      "data-typed": typing !== undefined,
      "aria-invalid": typing?.fault === undefined ? undefined : true,
      onBlur,
    },
  };
}

/** Takes the caret when it is asked for by that name: over all of a name or a choice, or at the end of longer words. */
export function useCaretRef<T extends HTMLInputElement | HTMLTextAreaElement>(name?: Caret): RefObject<T | null> {
  const element = useRef<T>(null);
  const isWanted = useCaret(({ wanted }) => name !== undefined && wanted === name);
  // Before the next key is handled, or the first letters would be taken for commands.
  useLayoutEffect(() => {
    const field = element.current;
    if (!isWanted || !field) return;
    field.focus();
    const isName = field instanceof HTMLInputElement || name?.startsWith("way ");
    field.setSelectionRange(isName ? 0 : field.value.length, field.value.length);
    askForCaret(undefined);
  }, [isWanted, name]);
  return element;
}
