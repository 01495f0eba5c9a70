import type { LucideIcon } from "lucide-react";
import { useView, type Workspace } from "./view";

/** Each command holds its own label, keys and availability, so that buttons, menus, keys and the palette agree. */
export interface Command {
  label: string;
  icon: LucideIcon;
  /** Such as `mod+shift+z`, where `mod` is Ctrl or ⌘. The first is the one shown. */
  keys?: string[];
  /** Everywhere, by default. */
  workspaces?: Workspace[];
  isAvailable?: () => boolean;
  run: () => unknown;
}

export const isHere = ({ workspaces }: Command): boolean => workspaces?.includes(useView.getState().workspace) ?? true;

export const isAvailable = (command: Command): boolean => isHere(command) && (command.isAvailable?.() ?? true);

export function onlyIn<T extends Record<string, Command>>(workspaces: Workspace[], commands: T): T {
  for (const command of Object.values(commands)) command.workspaces = workspaces;
  return commands;
}
