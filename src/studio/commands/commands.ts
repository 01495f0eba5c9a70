import {
  Boxes,
  CircleAlert,
  Clapperboard,
  Download,
  FolderOpen,
  Gamepad2,
  GraduationCap,
  History,
  House,
  Layers,
  ListChecks,
  type LucideIcon,
  Mountain,
  PackageOpen,
  PackagePlus,
  Pencil,
  Redo2,
  Save,
  SaveAll,
  Search,
  SunMoon,
  Undo2,
  Users,
  Workflow,
} from "lucide-react";
import { useDocument } from "../document/document";
import { travel } from "../document/edits";
import { usePlaytests } from "../jobs/analyst";
import { usePlanning } from "../jobs/planning";
import { useReview } from "../jobs/reviews";
import { usePlayback } from "../run/playback";
import { downloadProject, saveAs, saveFile } from "../storage/disk";
import { chooseFile, closeProject, startGuide } from "../storage/projects";
import { toggleTheme } from "../view/theme";
import { isTyping, useTyping } from "../view/typing";
import { openDialog, showLens, showWorkspace, showWorldView, useView, type Workspace, WORKSPACES } from "../view/view";
import { arrangingCommands } from "./arranging";
import { builderCommands } from "./builder-commands";
import type { Command } from "./command";
import { generateCommands } from "./generate-commands";
import { storyCommands } from "./story-commands";
import { writingCommands } from "./writing";

const goTo = (workspace: Workspace, label: string, icon: LucideIcon): Command => ({
  label,
  icon,
  keys: [`${WORKSPACES.indexOf(workspace) + 1}`],
  run: () => showWorkspace(workspace),
});

export const commands = {
  ...storyCommands,
  ...arrangingCommands,
  ...builderCommands,
  ...generateCommands,
  ...writingCommands,
  story: goTo("story", "Story", Clapperboard),
  world: goTo("world", "World", Boxes),
  facts: goTo("facts", "Facts", ListChecks),
  events: goTo("events", "Events", Workflow),
  playMode: goTo("play", "Play", Gamepad2),
  dailyLife: { label: "Edit crowds, routines and goals", icon: Users, run: () => showWorldView("life") },
  levels: { label: "Levels of detail", icon: Layers, run: () => showLens("levels") },
  generate: goTo("generate", "Generate", Mountain),
  problems: {
    label: "Problems",
    icon: CircleAlert,
    keys: ["mod+m"],
    run: () => useView.setState(({ showsProblems }) => ({ showsProblems: !showsProblems })),
  },
  packs: { label: "Add a pack…", icon: PackagePlus, run: () => openDialog("packs") },
  exportPack: { label: "Export a pack…", icon: PackageOpen, run: () => openDialog("export-pack") },
  undo: {
    label: "Undo",
    icon: Undo2,
    keys: ["mod+z"],
    repeats: true,
    keepsTyping: true,
    isAvailable: () => isTyping() || useDocument.getState().past.length > 0,
    run: () => travel("past"),
  },
  redo: {
    label: "Redo",
    icon: Redo2,
    keys: ["mod+shift+z", "mod+y"],
    repeats: true,
    isAvailable: () => useDocument.getState().future.length > 0,
    run: () => travel("future"),
  },
  renameProject: { label: "Rename project…", icon: Pencil, run: () => openDialog("rename-project") },
  open: { label: "Open a project or PDDL…", icon: FolderOpen, keys: ["mod+o"], run: chooseFile },
  save: { label: "Save to a file", icon: Save, keys: ["mod+s"], run: saveFile },
  saveAs: { label: "Save as…", icon: SaveAll, keys: ["mod+shift+s"], run: saveAs },
  download: { label: "Download a copy", icon: Download, run: downloadProject },
  versions: { label: "Versions…", icon: History, run: () => openDialog("versions") },
  guide: { label: "Make a first story, with a guide", icon: GraduationCap, run: startGuide },
  home: { label: "All projects", icon: House, run: closeProject },
  theme: { label: "Switch between light and dark", icon: SunMoon, run: toggleTheme },
  palette: { label: "Find a command…", icon: Search, keys: ["mod+k"], run: () => openDialog("commands") },
} satisfies Record<string, Command>;

/** Calls `listener` when any command's availability may have changed. */
export function watchAvailability(listener: () => void): () => void {
  const stops = [useDocument, useView, usePlanning, usePlayback, useReview, useTyping, usePlaytests].map((store) =>
    store.subscribe(listener),
  );
  return () => stops.forEach((stop) => stop());
}

export const commandFor = (workspace: Workspace): Command => commands[workspace === "play" ? "playMode" : workspace];
