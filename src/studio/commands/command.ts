import type { LucideIcon } from "lucide-react";
import { applyTyping } from "../view/typing";
import { type Screen, screenOf } from "../view/view";

/** Each command holds its own label, keys and availability, so that buttons, menus, keys and the palette agree. */
export interface Command {
  label: string;
  icon: LucideIcon;
  /** Such as `mod+shift+z`, where `mod` is Ctrl or ⌘. The first is the one shown. */
  keys?: string[];
  /** Where its keys work, if not wherever it is available. */
  hasKeysHere?: () => boolean;
  /** Everywhere, by default. */
  screens?: Screen[];
  /** It runs again while its key is held, and on both clicks of a double click. Never for what makes or deletes. */
  repeats?: boolean;
  /** It deals with what is being typed itself. */
  keepsTyping?: boolean;
  isAvailable?: () => boolean;
  run: () => unknown;
}

export const isHere = ({ screens }: Command): boolean => screens?.includes(screenOf()) ?? true;

export const isAvailable = (command: Command): boolean => isHere(command) && (command.isAvailable?.() ?? true);

/** Runs the first of these that is available, once what is being typed has been applied. */
export function runCommand(...candidates: Command[]): void {
  if (!candidates.every(({ keepsTyping }) => keepsTyping)) applyTyping();
  void candidates.find(isAvailable)?.run();
}

export function onlyIn<T extends Record<string, Command>>(screens: Screen[], commands: T): T {
  for (const command of Object.values(commands)) command.screens = screens;
  return commands;
}
