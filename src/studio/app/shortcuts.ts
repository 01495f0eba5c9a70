import { useEffect } from "react";
import { type Command, isAvailable, isHere } from "../store/command";
import { commands } from "../store/commands";
import { copiedText, paste } from "../store/reuse";
import { keysOf } from "../ui/keys";

/** These mean nothing to a text field, so they work from inside one. */
const WHILE_TYPING = ["mod+k", "mod+s", "mod+shift+s", "mod+o", "mod+f", "mod+h", "mod+e", "mod+enter"];

const TYPING = "input, textarea, select, [contenteditable]";
/** A field that edits the document as it is typed in has the document's undo. */
const UNDO_KEYS = [...commands.undo.keys, ...commands.redo.keys];
const CLIPBOARD_KEYS = ["mod+c", "mod+v"];

function onKeyDown(event: KeyboardEvent): void {
  const target = event.target instanceof Element ? event.target : document.body;
  const keys = keysOf(event);
  if (target.closest('[role="dialog"], [role="menu"]')) return;
  if (
    target.closest(TYPING) &&
    !WHILE_TYPING.includes(keys) &&
    !(target.closest("[data-undoes]") && UNDO_KEYS.includes(keys))
  )
    return;
  const bound = Object.values<Command>(commands).filter((command) => isHere(command) && command.keys?.includes(keys));
  // The browser's own copying and pasting is left to run, and raises the events that do the work.
  if (bound.length === 0 || CLIPBOARD_KEYS.includes(keys)) return;
  event.preventDefault();
  void bound.find(isAvailable)?.run();
}

function onClipboard(event: ClipboardEvent): void {
  if (document.activeElement?.closest(`${TYPING}, [role="dialog"]`)) return;
  if (event.type === "paste") void paste(event.clipboardData?.getData("text/plain") ?? "");
  else if (isAvailable(commands.copy) && !getSelection()?.toString()) {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", copiedText());
  }
}

export function useShortcuts(): void {
  useEffect(() => {
    // In the capture phase, because the board would otherwise take the arrow keys for itself.
    const listening = new AbortController();
    addEventListener("keydown", onKeyDown, { capture: true, signal: listening.signal });
    for (const type of ["copy", "paste"] as const) addEventListener(type, onClipboard, { signal: listening.signal });
    return () => listening.abort();
  }, []);
}
