import {
  ArrowDown,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  Ban,
  CirclePlay,
  Columns3,
  Copy,
  CornerDownRight,
  Eraser,
  Eye,
  FileCode,
  FileText,
  Film,
  Flag,
  FlagTriangleRight,
  Footprints,
  GitFork,
  Images,
  type LucideIcon,
  Pause,
  Pencil,
  PencilRuler,
  Pin,
  Play,
  Printer,
  Repeat,
  SkipBack,
  SlidersHorizontal,
  Sparkles,
  Spline,
  Split,
  SquareDashedMousePointer,
  StepBack,
  StepForward,
  Trash,
  UserX,
  X,
  Zap,
} from "lucide-react";
import { authoredPart, branches, cardsOf, findCard, hasPlannerWork } from "../../engine/model/arcs";
import { withActsOf, withWrittenCardsAdopted } from "../../engine/model/authored-work";
import { lineScript } from "../../engine/story/routes";
import { writeOutline } from "../../formats/outline/write-outline";
import { transact } from "../document/edits";
import { completeStory, forbidSelection, usePlanning } from "../jobs/planning";
import { latestReview, type Review, reviewed, useReview } from "../jobs/reviews";
import { currentStory, selectedBeat } from "../jobs/story";
import { pause, usePlayback } from "../run/playback";
import { play, rewind, stepBeat, tellsBoard } from "../run/preview";
import { download } from "../storage/pickers";
import { canDraw } from "../ui/webgl";
import { toast } from "../view/notices";
import { openDialog, pick, select, selectedCards, useView } from "../view/view";
import { addPiece } from "./adding";
import { deleteSelection, duplicateSelection, keepSelection, nudgeSelection } from "./board-edits";
import { type Command, onlyIn } from "./command";
import { editEventOf } from "./navigation";

const hasArc = (): boolean => currentStory().id !== "";
const canPlan = (): boolean => currentStory().arc.beats.length > 0;
const hasStage = (): boolean => useView.getState().storyView !== "text" || useView.getState().showsStage;
const isPlayable = (): boolean => hasStage() && tellsBoard() && useReview.getState().isPlayable;
const isPlaying = (): boolean => usePlayback.getState().phase === "playing";
const isSelected = (...types: string[]): boolean => types.includes(useView.getState().selection.type);

const hasAddedSelection = (): boolean =>
  cardsOf(currentStory().arc).some(({ id, origin }) => origin && selectedCards().includes(id));

/** For a dialog that needs a story without some fault. Asked for before the review is in, it waits for that. */
function dialogUnless(
  dialog: "print" | "video" | "pddl",
  objection: (review: Review) => string | false,
): Pick<Command, "isAvailable" | "run"> {
  return {
    isAvailable() {
      const review = latestReview();
      return canPlan() && !(review && objection(review));
    },
    async run() {
      const why = objection(await reviewed());
      if (why) toast(why);
      else if (useView.getState().workspace === "story") openDialog(dialog);
    },
  };
}

function whyNoFilm({ isPlayable }: Review): string | false {
  if (!canDraw()) return "This browser cannot draw in 3D.";
  return !isPlayable && "The story has gaps. Complete it first.";
}

function exportOutline(): void {
  const { world, id, arc } = currentStory();
  if (branches(arc)) openDialog("outline");
  else download(`${id}.outline`, new Blob([writeOutline(world, arc, lineScript(world, id, arc))]));
}

function clearPlannerWork(): void {
  const { id, arc } = currentStory();
  const own = withWrittenCardsAdopted(arc);
  transact("Remove additions", (project) => void (project.arcs[id] = withActsOf(own, authoredPart(own))));
}

const nudge = (direction: "up" | "down" | "left" | "right", label: string, icon: LucideIcon): Command => ({
  label,
  icon,
  keys: [`alt+arrow${direction}`],
  repeats: true,
  isAvailable: () => isSelected("cards", "beat"),
  run: () => nudgeSelection(direction),
});

export const storyCommands = onlyIn(["story"], {
  complete: {
    label: "Complete",
    icon: Sparkles,
    keys: ["mod+enter"],
    isAvailable: () => canPlan() && !usePlanning.getState().progress,
    run: completeStory,
  },
  clear: {
    label: "Remove what Complete added",
    icon: Eraser,
    isAvailable: () => hasPlannerWork(currentStory().arc),
    run: clearPlannerWork,
  },
  play: {
    label: "Play",
    icon: Play,
    keys: ["p"],
    isAvailable: () => canPlan() && hasStage() && !isPlaying(),
    run: () => play(),
  },
  pause: { label: "Pause", icon: Pause, keys: ["p"], isAvailable: isPlaying, run: pause },
  rewind: {
    label: "Back to the start",
    icon: SkipBack,
    keys: ["shift+p"],
    isAvailable: () => usePlayback.getState().phase !== "stopped",
    run: rewind,
  },
  playFromCard: {
    label: "Play from this card",
    icon: CirclePlay,
    keys: ["alt+p"],
    isAvailable: () => hasStage() && selectedCards().length === 1,
    run: () => play(selectedCards()[0]),
  },
  previousBeat: {
    label: "Previous beat",
    icon: StepBack,
    keys: [","],
    repeats: true,
    isAvailable: isPlayable,
    run: () => stepBeat(-1),
  },
  nextBeat: {
    label: "Next beat",
    icon: StepForward,
    keys: ["."],
    repeats: true,
    isAvailable: isPlayable,
    run: () => stepBeat(1),
  },
  loop: { label: "Loop", icon: Repeat, run: () => usePlayback.setState(({ loops }) => ({ loops: !loops })) },
  stills: {
    label: "Pictures on cards",
    icon: Images,
    run: () => useView.setState(({ showsStills }) => ({ showsStills: !showsStills })),
  },
  print: { label: "Print the storyboard…", icon: Printer, ...dialogUnless("print", whyNoFilm) },
  video: { label: "Render a video…", icon: Film, ...dialogUnless("video", whyNoFilm) },
  duplicate: {
    label: "Duplicate",
    icon: Copy,
    keys: ["mod+d"],
    isAvailable: () => isSelected("cards"),
    run: duplicateSelection,
  },
  delete: {
    label: "Delete",
    icon: Trash,
    keys: ["delete", "backspace"],
    isAvailable: () => isSelected("cards", "beat", "line", "way", "note", "frame"),
    run: deleteSelection,
  },
  editEvent: {
    label: "Edit this event",
    icon: PencilRuler,
    keys: ["e"],
    isAvailable: () =>
      selectedCards().length === 1 && findCard(currentStory().arc, selectedCards()[0])?.card.event !== undefined,
    run: () => editEventOf(selectedCards()[0]),
  },
  keep: {
    label: "Keep as my own",
    icon: Pin,
    isAvailable: hasAddedSelection,
    run: keepSelection,
  },
  forbid: {
    label: "Forbid with this cast, and complete again",
    icon: UserX,
    isAvailable: hasAddedSelection,
    run: () => forbidSelection(true),
  },
  forbidAll: {
    label: "Forbid with any cast, and complete again",
    icon: Ban,
    isAvailable: hasAddedSelection,
    run: () => forbidSelection(false),
  },
  alternatives: {
    label: "Other completions…",
    icon: Columns3,
    isAvailable: canPlan,
    run: () => openDialog("alternatives"),
  },
  trace: {
    label: "Step through the planner's work…",
    icon: Footprints,
    isAvailable: canPlan,
    run: () => openDialog("trace"),
  },
  knowledge: { label: "Who knows what…", icon: Eye, isAvailable: canPlan, run: () => openDialog("knowledge") },
  steering: { label: "Steering…", icon: SlidersHorizontal, run: () => openDialog("steering") },
  addCondition: {
    label: "Add a condition to reach…",
    icon: Flag,
    run: () => openDialog("reach"),
  },
  addChoice: {
    label: "Add a choice for the player",
    icon: Split,
    run: () => addPiece("choice"),
  },
  addFork: {
    label: "Add a fork by condition",
    icon: GitFork,
    run: () => addPiece("fork"),
  },
  addLoop: { label: "Add a loop", icon: Repeat, run: () => addPiece("loop") },
  addJump: {
    label: "Add a jump, or the arc's end",
    icon: CornerDownRight,
    run: () => addPiece("jump"),
  },
  addEnding: { label: "Add an ending", icon: FlagTriangleRight, run: () => addPiece("ending") },
  arcSettings: {
    label: "Trigger and priority…",
    icon: Zap,
    isAvailable: hasArc,
    run: () => pick([{ table: "arcs", id: currentStory().id }], "play"),
  },
  editCondition: {
    label: "Edit the condition…",
    icon: Pencil,
    isAvailable: () => selectedBeat()?.until !== undefined,
    run: () => openDialog("condition"),
  },
  exportPddl: {
    label: "Export as PDDL…",
    icon: FileCode,
    ...dialogUnless("pddl", ({ isFaulty }) => isFaulty && "The story has errors. Mend them first."),
  },
  exportOutline: { label: "Export as an outline", icon: FileText, isAvailable: canPlan, run: exportOutline },
  selectAll: {
    label: "Select all cards",
    icon: SquareDashedMousePointer,
    keys: ["mod+a"],
    run: () => select({ type: "cards", ids: cardsOf(currentStory().arc).map(({ id }) => id) }),
  },
  deselect: {
    label: "Select nothing",
    icon: X,
    keys: ["escape"],
    isAvailable: () => !isSelected("none"),
    run: () => select(),
  },
  earlier: nudge("up", "Move earlier", ArrowUp),
  later: nudge("down", "Move later", ArrowDown),
  left: nudge("left", "Move left", ArrowLeft),
  right: nudge("right", "Move right", ArrowRight),
  links: {
    label: "Causal links",
    icon: Spline,
    keys: ["l"],
    run: () => useView.setState(({ showsLinks }) => ({ showsLinks: !showsLinks })),
  },
});
