/** Sees every key and click before the rest of the studio does, and stops those that the author did not mean. */
import { flushSync } from "react-dom";
import { useDocument } from "../document/document";
import { isComposing } from "../ui/keys";
import { askForCaret, useCaret } from "../view/caret";
import { applyTyping, finishTyping, useTyping } from "../view/typing";
import { watchFocus } from "./focus";

const EARLY = { capture: true };
const CONTROL = 'button, a, label, input, select, textarea, [role="option"], [role^="menuitem"], .scrim';

const closest = ({ target }: Event, selector: string): Element | null =>
  target instanceof Element ? target.closest(selector) : null;

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** No handler sees the keys with which an input method's word is chosen, confirmed or cancelled. */
function guardComposition(): void {
  function onKey(event: KeyboardEvent): void {
    // The code editor follows compositions itself.
    if (!isComposing(event) || closest(event, ".cm-content")) return;
    if (event.key === "Enter" && !event.isComposing) event.preventDefault();
    event.stopImmediatePropagation();
  }
  addEventListener("keydown", onKey, EARLY);
}

/** A held key stays with what it was pressed on, and a held Enter presses nothing twice. */
function guardHeldKeys(): void {
  let pressedOn: EventTarget | null = null;
  function onKey(event: KeyboardEvent): void {
    if (!event.repeat) pressedOn = event.target;
    else if (event.key === "Enter" && !closest(event, "textarea, .cm-content, [data-repeats]")) swallow(event);
    else if (event.target !== pressedOn && !event.ctrlKey && !event.metaKey && !/^(Arrow|Tab|Page)/.test(event.key))
      swallow(event);
  }
  addEventListener("keydown", onKey, EARLY);
}

/** What is typed for a field whose workspace is still loading waits for it. */
function holdEarlyKeys(): void {
  let held: string[] = [];
  function giveUp(): void {
    held = [];
    askForCaret(undefined);
  }
  function onKey(event: KeyboardEvent): void {
    const { key } = event;
    if (useCaret.getState().wanted === undefined) return;
    if (key === "Escape" || !document.querySelector("[data-loading]")) return giveUp();
    if ((event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph")) return;
    if (key === "Backspace") held.pop();
    else if (key === "Enter" || [...key].length === 1) held.push(key);
    swallow(event);
  }
  function deliver(): void {
    for (const key of held.splice(0)) {
      const field = document.activeElement;
      if (!field?.matches("[data-field]")) return;
      if (key === "Enter") field.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      else document.execCommand("insertText", false, key);
    }
  }
  addEventListener("keydown", onKey, EARLY);
  addEventListener("pointerdown", giveUp, EARLY);
  useCaret.subscribe(({ wanted }) => wanted === undefined && held.length > 0 && queueMicrotask(deliver));
}

/** The second click counts only on what the first was on, and never presses a button that has just made an edit. */
function guardDoubleClicks(): void {
  let first: { control: Element | null; project: unknown } | undefined;
  let isStray = false;
  function onPress(event: MouseEvent): void {
    const control = closest(event, CONTROL);
    const { project } = useDocument.getState();
    if (event.detail < 2 || !first) first = { control, project };
    const isEditingAgain = project !== first.project && control?.matches("button:not([data-repeats])") === true;
    isStray = control !== first.control || isEditingAgain;
    if (isStray) swallow(event);
  }
  addEventListener("mousedown", onPress, EARLY);
  for (const type of ["click", "dblclick"] as const)
    addEventListener(type, (event) => isStray && event.detail > 1 && swallow(event), EARLY);
}

/** The ways of leaving a field that its own blur comes too late for, or does not come for at all. */
function guardTyping(): void {
  function onPress(event: PointerEvent): void {
    const { typing } = useTyping.getState();
    if (typing && !closest(event, `[data-field="${typing.field}"]`)) flushSync(finishTyping);
  }
  addEventListener("pointerdown", onPress, EARLY);
  addEventListener("visibilitychange", () => document.hidden && applyTyping(), EARLY);
  for (const type of ["beforeunload", "pagehide"] as const) addEventListener(type, () => void applyTyping(), EARLY);
}

/** Before autosave starts, so that a page that is being closed has its last edit by the time that is asked. */
export function guardInput(): void {
  guardComposition();
  guardHeldKeys();
  holdEarlyKeys();
  guardDoubleClicks();
  guardTyping();
  watchFocus();
}
