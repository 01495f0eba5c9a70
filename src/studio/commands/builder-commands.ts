import {
  ArrowDown,
  ArrowUp,
  ClipboardCopy,
  ClipboardPaste,
  Copy,
  DoorOpen,
  Grid2x2,
  type LucideIcon,
  Magnet,
  MousePointer2,
  RotateCcw,
  RotateCw,
  Square,
  SquareDashedMousePointer,
  Trash,
  Trees,
  UnfoldHorizontal,
  X,
} from "lucide-react";
import { turnThings } from "../../engine/editing/arrange";
import { refsIn } from "../../engine/model/tables";
import { currentProject } from "../document/derived";
import { revise } from "../document/edits";
import { Gesture } from "../document/gesture";
import { toast } from "../view/notices";
import { pick, SECTIONS, type Tool, useView, WITH_SCENE } from "../view/view";
import { copiedText, paste } from "./clipboard";
import { type Command, onlyIn } from "./command";
import { askToDelete, duplicatePicked, pickedThatExist, setFields } from "./row-edits";
import { chooseStep, chosenStep, deleteStep, duplicateStep, nudgeStep } from "./tree-edits";

const hasPicked = (): boolean => pickedThatExist().length > 0;
const canCopy = (): boolean => pickedThatExist().some(({ table }) => table !== "passages");
const hasStep = (): boolean => chosenStep() !== undefined;

const tool = (name: Tool, label: string, icon: LucideIcon, key: string): Command => ({
  label,
  icon,
  keys: [key],
  run: () => useView.setState({ tool: name }),
});

const turn = (degrees: number, label: string, icon: LucideIcon, key: string): Command => ({
  label,
  icon,
  keys: [key],
  repeats: true,
  isAvailable: () => pickedThatExist().some(({ table }) => table === "objects" || table === "areas"),
  run() {
    const refs = pickedThatExist();
    revise("Turn", (project) =>
      turnThings(project, refs, refs.some(({ table }) => table === "areas") ? degrees * 2 : degrees),
    );
  },
});

/** Among the routines, a kind stands for its routine. The kind stays, with all its objects. */
function deletePicked(): void {
  const refs = pickedThatExist();
  const { workspace, section } = useView.getState();
  const routines = workspace === "world" && section === "routines" ? refs.filter(({ table }) => table === "kinds") : [];
  if (routines.length === 0) return askToDelete(refs);
  new Gesture().run(() =>
    routines.forEach(({ id }) => setFields({ table: "kinds", id }, { desires: undefined, placing: undefined })),
  );
  pick([]);
}

function escape(): void {
  if (useView.getState().tool !== "select") useView.setState({ tool: "select" });
  else pick([]);
}

async function withClipboard(work: (clipboard: Clipboard) => Promise<unknown>, keys: string): Promise<void> {
  try {
    await work(navigator.clipboard);
  } catch {
    toast(`The browser keeps the clipboard from menus. Press ${keys}.`);
  }
}

/** Where two share a key, the first that is available runs. */
export const builderCommands = {
  ...onlyIn(["events"], {
    deleteStep: {
      label: "Delete the step",
      icon: Trash,
      keys: ["delete", "backspace"],
      isAvailable: hasStep,
      run: deleteStep,
    },
    duplicateStep: {
      label: "Duplicate the step",
      icon: Copy,
      keys: ["mod+d"],
      isAvailable: hasStep,
      run: duplicateStep,
    },
    stepEarlier: {
      label: "Move the step earlier",
      icon: ArrowUp,
      keys: ["alt+arrowup"],
      repeats: true,
      isAvailable: hasStep,
      run: () => nudgeStep(-1),
    },
    stepLater: {
      label: "Move the step later",
      icon: ArrowDown,
      keys: ["alt+arrowdown"],
      repeats: true,
      isAvailable: hasStep,
      run: () => nudgeStep(1),
    },
    leaveStep: {
      label: "Select no step",
      icon: X,
      keys: ["escape"],
      isAvailable: hasStep,
      run: () => chooseStep(undefined),
    },
  }),
  ...onlyIn([...SECTIONS, "generate"], {
    duplicateRows: { label: "Duplicate", icon: Copy, keys: ["mod+d"], isAvailable: canCopy, run: duplicatePicked },
    deleteRows: {
      label: "Delete",
      icon: Trash,
      keys: ["delete", "backspace"],
      isAvailable: hasPicked,
      run: deletePicked,
    },
    copy: {
      label: "Copy, with what it depends on",
      icon: ClipboardCopy,
      keys: ["mod+c"],
      isAvailable: canCopy,
      run: () => withClipboard((clipboard) => clipboard.writeText(copiedText()), "the keys for Copy"),
    },
    paste: {
      label: "Paste",
      icon: ClipboardPaste,
      keys: ["mod+v"],
      run: () => withClipboard(async (clipboard) => paste(await clipboard.readText()), "the keys for Paste"),
    },
  }),
  ...onlyIn(WITH_SCENE, {
    selectTool: tool("select", "Select", MousePointer2, "v"),
    roomTool: tool("room", "Room", Square, "r"),
    outdoorsTool: tool("outdoors", "Outdoors", Trees, "o"),
    doorTool: tool("door", "Door", DoorOpen, "d"),
    passageTool: tool("passage", "Passage", UnfoldHorizontal, "p"),
    topDown: {
      label: "View from above",
      icon: Grid2x2,
      keys: ["t"],
      run: () => useView.setState(({ isTopDown }) => ({ isTopDown: !isTopDown })),
    },
    snap: {
      label: "Snap to the grid",
      icon: Magnet,
      keys: ["g"],
      run: () => useView.setState(({ snaps }) => ({ snaps: !snaps })),
    },
    turnLeft: turn(45, "Turn anticlockwise", RotateCcw, "q"),
    turnRight: turn(-45, "Turn clockwise", RotateCw, "e"),
    pickAll: {
      label: "Select everything in the scene",
      icon: SquareDashedMousePointer,
      keys: ["mod+a"],
      run: () => pick(refsIn(currentProject(), ["areas", "objects"])),
    },
    pickNothing: { label: "Select nothing", icon: X, keys: ["escape"], run: escape },
  }),
};
