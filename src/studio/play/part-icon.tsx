import {
  ArrowRight,
  Clapperboard,
  Columns2,
  CornerDownRight,
  Diamond,
  FlagTriangleRight,
  GitFork,
  Hand,
  type LucideIcon,
  Repeat,
  Reply,
  Split,
  Wrench,
  Zap,
} from "lucide-react";
import { createElement, type ReactNode } from "react";
import type { Part, StoryNode } from "../../engine/interaction/story-tree";

const BY_TYPE: Record<StoryNode["type"], [LucideIcon, string]> = {
  sequence: [ArrowRight, "In turn"],
  selector: [GitFork, "The first that works"],
  parallel: [Columns2, "At once"],
  loop: [Repeat, "Again and again"],
  condition: [Diamond, "Condition"],
  leaf: [Clapperboard, "Event"],
};

const BY_SORT: Partial<Record<Part["sort"], [LucideIcon, string]>> = {
  choice: [Split, "Choice"],
  go: [CornerDownRight, "Jump"],
  ending: [FlagTriangleRight, "Ending"],
  input: [Hand, "Interaction"],
  begin: [Zap, "Trigger"],
  respond: [Reply, "Response"],
  replan: [Wrench, "The planner"],
};

type Sorted = Pick<StoryNode, "type"> & { part: Pick<Part, "sort"> };

const lookOf = ({ type, part }: Sorted): [LucideIcon, string] => BY_SORT[part.sort] ?? BY_TYPE[type];

export const nounOf = (node: Sorted): string => lookOf(node)[1];

export const PartIcon = ({ node, size }: { node: Sorted; size: number }): ReactNode =>
  createElement(lookOf(node)[0], { size, "aria-hidden": true });
