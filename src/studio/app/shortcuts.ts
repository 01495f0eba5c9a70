import { useEffect } from "react";
import { type Command, commands, isAvailable } from "../store/commands";
import { keysOf } from "../ui/keys";

/** These mean nothing to a text field, so they work from inside one. */
const WHILE_TYPING = ["mod+k", "mod+s", "mod+o", "mod+enter"];

function onKeyDown(event: KeyboardEvent): void {
  const target = event.target instanceof Element ? event.target : document.body;
  const keys = keysOf(event);
  if (target.closest('[role="dialog"], [role="menu"]')) return;
  if (target.closest("input, textarea, select, [contenteditable]") && !WHILE_TYPING.includes(keys)) return;
  const bound = Object.values<Command>(commands).filter((command) => command.keys?.includes(keys));
  if (bound.length === 0) return;
  event.preventDefault();
  void bound.find(isAvailable)?.run();
}

export function useShortcuts(): void {
  useEffect(() => {
    // In the capture phase, because the board would otherwise take the arrow keys for itself.
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  }, []);
}
