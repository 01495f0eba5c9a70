import {
  ArrowLeft,
  ArrowRight,
  Box,
  Boxes,
  CalendarClock,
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
  Shapes,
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
import { useTrail } from "../view/trail";
import { isTyping, useTyping } from "../view/typing";
import {
  openDialog,
  type Section,
  showLens,
  showScreen,
  showWorkspace,
  useView,
  type Workspace,
  WORKSPACES,
} from "../view/view";
import { arcCommands } from "./arc-commands";
import { arrangingCommands } from "./arranging";
import { builderCommands } from "./builder-commands";
import type { Command } from "./command";
import { folderCommands } from "./folder-commands";
import { generateCommands } from "./generate-commands";
import { storyCommands } from "./story-commands";
import { writingCommands } from "./writing";

const goTo = (workspace: Workspace, label: string, icon: LucideIcon): Command => ({
  label,
  icon,
  keys: [`${WORKSPACES.indexOf(workspace) + 1}`],
  run: () => showWorkspace(workspace),
});

const toSection = (section: Section, label: string, icon: LucideIcon): Command => ({
  label,
  icon,
  run: () => showScreen(section),
});

export const commands = {
  ...storyCommands,
  ...arcCommands,
  ...arrangingCommands,
  ...folderCommands,
  ...builderCommands,
  ...generateCommands,
  ...writingCommands,
  story: goTo("story", "Story", Clapperboard),
  world: goTo("world", "World", Boxes),
  sceneSection: toSection("scene", "Scene", Box),
  kindsSection: toSection("kinds", "Kinds", Shapes),
  factsSection: toSection("facts", "Facts", ListChecks),
  eventsSection: toSection("events", "Events", Workflow),
  routinesSection: toSection("routines", "Routines", CalendarClock),
  crowdsSection: toSection("crowds", "Crowds", Users),
  playMode: goTo("play", "Play", Gamepad2),
  levels: { label: "Levels of detail", icon: Layers, run: () => showLens("levels") },
  generate: goTo("generate", "Generate", Mountain),
  back: {
    label: "Back",
    icon: ArrowLeft,
    keys: ["mod+["],
    repeats: true,
    isAvailable: () => useTrail.getState().hasEarlier,
    run: () => history.back(),
  },
  forward: {
    label: "Forward",
    icon: ArrowRight,
    keys: ["mod+]"],
    repeats: true,
    isAvailable: () => useTrail.getState().hasLater,
    run: () => history.forward(),
  },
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
  const stops = [useDocument, useView, usePlanning, usePlayback, useReview, useTyping, usePlaytests, useTrail].map(
    (store) => store.subscribe(listener),
  );
  return () => stops.forEach((stop) => stop());
}

/** The command that shows a workspace or a section. */
export function commandFor(place: Workspace | Section): Command {
  if (place === "play") return commands.playMode;
  return place === "story" || place === "world" || place === "generate" ? commands[place] : commands[`${place}Section`];
}
