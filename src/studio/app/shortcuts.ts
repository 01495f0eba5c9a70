import { useEffect } from "react";
import { copiedText, paste } from "../commands/clipboard";
import { type Command, isAvailable, isHere, runCommand } from "../commands/command";
import { commands } from "../commands/commands";
import { keysOf } from "../ui/keys";
import { FIELD, lastTouched } from "./focus";
import { DELETING, mayRun, type Place } from "./shortcut-rules";

const CLIPBOARD_KEYS = ["mod+c", "mod+v"];

/** Set by a deletion, until the next press of any other key or of the mouse. */
let hasJustDeleted = false;

function placeOf(target: Element): Place {
  // The focus is nowhere for a moment while a dialog opens.
  if (target.closest('[role="dialog"], [role="menu"]') ?? document.querySelector(".modal")) return "dialog";
  if (target.closest(FIELD)) return target.closest("[data-undoes]") ? "field" : "text";
  if (lastTouched()?.closest(".card-editor, .dialogue")) return "writing";
  return lastTouched()?.closest(`${FIELD}, .page, .sheet, .outline .section[role="group"]`) ? "form" : "workspace";
}

function onKeyDown(event: KeyboardEvent): void {
  const keys = keysOf(event);
  const isDeleting = DELETING.includes(keys);
  // Whatever is chosen after a deletion was not chosen by the author.
  hasJustDeleted &&= isDeleting;
  if (hasJustDeleted || !mayRun(keys, placeOf(event.target instanceof Element ? event.target : document.body))) return;
  const bound = Object.values<Command>(commands).filter(
    (command) => isHere(command) && command.keys?.includes(keys) && (command.hasKeysHere?.() ?? true),
  );
  // The browser's own copying and pasting is left to run, and raises the events that do the work.
  if (bound.length === 0 || CLIPBOARD_KEYS.includes(keys)) return;
  event.preventDefault();
  // The code editor has a meaning of its own for some of these.
  if (event.target instanceof Element && event.target.closest(".cm-content")) event.stopPropagation();
  hasJustDeleted = isDeleting;
  // One that has these keys only where the focus is goes before one that has them everywhere.
  bound.sort((a, b) => Number(b.hasKeysHere !== undefined) - Number(a.hasKeysHere !== undefined));
  runCommand(...bound.filter(({ repeats }) => repeats || !event.repeat));
}

function onClipboard(event: ClipboardEvent): void {
  if (document.activeElement?.closest(`${FIELD}, [role="dialog"]`)) return;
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
    const early = { capture: true, signal: listening.signal };
    addEventListener("keydown", onKeyDown, early);
    addEventListener("pointerdown", () => (hasJustDeleted = false), early);
    for (const type of ["copy", "paste"] as const) addEventListener(type, onClipboard, { signal: listening.signal });
    return () => listening.abort();
  }, []);
}
