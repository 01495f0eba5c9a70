/** The sorts of step that a tree can have: how each is shown, and what a new one starts as. */
import {
  Armchair,
  ArrowDownToLine,
  CircleHelp,
  CupSoda,
  Eye,
  EyeOff,
  Footprints,
  GitFork,
  Goal,
  Hand,
  HandGrab,
  HandHeart,
  ListOrdered,
  type LucideIcon,
  MessageCircle,
  Paintbrush,
  PenLine,
  PersonStanding,
  Repeat,
  RotateCw,
  Rows3,
  ScanEye,
  Timer,
} from "lucide-react";
import { builtInKind } from "../../engine/editing/kinds";
import { capitalise, describeEffects, describeFormula, listOf } from "../../engine/logic/describe";
import { readCondition, readEffects, scopeOf } from "../../engine/logic/resolve";
import { type Id, lookup, type Table } from "../../engine/model/ids";
import { unlessFaulty } from "../../engine/model/problem";
import type { Behavior, Project, Role } from "../../engine/model/project";
import { sequenceOf } from "../../engine/model/trees";
import { currentProject } from "../document/derived";
import { randomId } from "../document/random-id";
import { type Context, isA, nameIn, namesFitting } from "./fitting";

type Type = Behavior["type"];

export const STEPS: Record<
  Type,
  { name: string; icon: LucideIcon; group: "Control" | "Logic" | "Staging"; note?: string }
> = {
  "go-to": { name: "Go to", icon: Footprints, group: "Staging" },
  face: { name: "Face", icon: RotateCw, group: "Staging" },
  "look-at": { name: "Look at", icon: ScanEye, group: "Staging" },
  gesture: { name: "Gesture", icon: PersonStanding, group: "Staging" },
  say: { name: "Say", icon: MessageCircle, group: "Staging" },
  "pick-up": { name: "Pick up", icon: HandGrab, group: "Staging" },
  "hand-over": { name: "Hand over", icon: HandHeart, group: "Staging" },
  "put-down": { name: "Put down", icon: ArrowDownToLine, group: "Staging" },
  hold: { name: "Hold a prop", icon: CupSoda, group: "Staging", note: "only for show" },
  sit: { name: "Sit", icon: Armchair, group: "Staging" },
  show: { name: "Show", icon: Eye, group: "Staging" },
  hide: { name: "Hide", icon: EyeOff, group: "Staging" },
  tint: { name: "Tint", icon: Paintbrush, group: "Staging" },
  wait: { name: "Wait", icon: Timer, group: "Staging" },
  condition: { name: "Condition", icon: CircleHelp, group: "Logic", note: "fails unless it holds" },
  set: { name: "Set state", icon: PenLine, group: "Logic", note: "changes facts" },
  call: { name: "Use an affordance", icon: Hand, group: "Logic" },
  achieve: { name: "Achieve", icon: Goal, group: "Logic", note: "an intention, in daily life" },
  sequence: { name: "Sequence", icon: ListOrdered, group: "Control", note: "one after another" },
  selector: { name: "Selector", icon: GitFork, group: "Control", note: "the first that succeeds" },
  parallel: { name: "Parallel", icon: Rows3, group: "Control", note: "at the same time" },
  loop: { name: "Loop", icon: Repeat, group: "Control", note: "again and again" },
};

export const isType = (name: string): name is Type => Object.hasOwn(STEPS, name);

/** Maps an affordance's roles to the roles at hand: by name if that fits, and otherwise by kind. */
export function castFor(context: Context, roles: Role[]): Table<Id> {
  const cast: Table<Id> = {};
  const isFree = ({ id }: Role): boolean => !Object.values(cast).includes(id);
  for (const role of roles)
    if (namesFitting(context, role.kind).some(({ id }) => id === role.id)) cast[role.id] = role.id;
  // The user is served first, so that it gets the role that acts.
  for (const role of [...roles.slice(1, 2), ...roles]) {
    const name = lookup(cast, role.id) ?? namesFitting(context, role.kind).find(isFree)?.id;
    if (name !== undefined) cast[role.id] = name;
  }
  return cast;
}

/** `doer` is the role that is likeliest to act. */
export function newStep(type: Type, context: Context, doer: Id | undefined): Behavior {
  const { setting, names } = context;
  const who = doer ?? setting.entities.find(({ character }) => character)?.id ?? "someone";
  const others = names.filter(({ id }) => id !== who);
  const itemKind = builtInKind(currentProject(), "carrying", 1);
  const item = (others.find(({ kind }) => isA(setting, kind, itemKind)) ?? others.at(-1))?.id ?? who;
  const to = others.at(0)?.id ?? who;
  switch (type) {
    case "sequence":
    case "selector":
      return { type, children: [] };
    case "parallel":
      return { type, until: "all", children: [] };
    case "loop":
      return { type, until: 2, child: sequenceOf([]) };
    case "condition":
      return { type, test: "true" };
    case "set":
      return { type, effect: "true" };
    case "wait":
      return { type, seconds: 1 };
    case "call":
      return { type, affordance: "affordance", cast: {} };
    case "go-to":
    case "face":
    case "sit":
      return { type, who, to };
    case "look-at":
      return { type, who, to, seconds: 1.5 };
    case "achieve":
      return { type, intention: Object.keys(currentProject().intentions).at(0) ?? "intention" };
    case "put-down":
    case "pick-up":
      return { type, who, item };
    case "hand-over":
      return {
        type,
        who,
        item,
        to: others.find(({ kind }) => setting.domainById.get(kind ?? "")?.character)?.id ?? to,
      };
    case "show":
    case "hide":
      return { type, who };
    case "hold":
      return { type, who, shape: "can" };
    case "tint":
      return { type, who: to, color: "#7fe3b0" };
    case "gesture":
      return { type, who, gesture: "reach", seconds: 1.2 };
    case "say":
      return { type, id: randomId(), who, text: "…", seconds: 2 };
  }
}

export function logicInWords({ setting, names, amounts }: Context, text: string, isEffect: boolean): string {
  const spoken = names.map(({ id }) => `the ${id}`);
  const words = unlessFaulty(() => {
    const scope = { ...scopeOf(setting, names), amounts };
    return isEffect
      ? listOf(describeEffects(setting, readEffects(text, scope), spoken))
      : describeFormula(setting, readCondition(text, scope), spoken);
  });
  return text === "true" ? "nothing yet" : (words ?? text);
}

function inWords(context: Context, node: Behavior, project: Project): string {
  const name = (id: Id): string => nameIn(context, id);
  switch (node.type) {
    case "sequence":
    case "selector":
      return node.type === "sequence" ? "in turn" : "first success";
    case "parallel":
      return node.until === "all" ? "until all end" : "until one ends";
    case "loop":
      return typeof node.until === "number"
        ? `${node.until} times`
        : node.until === "forever"
          ? "forever"
          : `until ${node.until}`;
    case "condition":
      return logicInWords(context, node.test, false);
    case "set":
      return logicInWords(context, node.effect, true);
    case "wait":
      return `${node.seconds} s`;
    case "call":
      return listOf(
        (lookup(project.affordances, node.affordance)?.roles ?? []).map(({ id }) =>
          name(lookup(node.cast, id) ?? "nobody"),
        ),
      );
    case "achieve":
      return node.with?.length ? `with ${listOf(node.with.map(name))}` : "in any way";
    case "gesture":
      return `${name(node.who)}: ${node.gesture.replace("-", " ")}`;
    case "hold":
      return `${name(node.who)}: ${node.shape ?? "nothing"}`;
    case "say":
      return `${name(node.who)}: “${node.text}”`;
    default:
      return [
        node.who,
        ...("item" in node ? [node.item] : []),
        ...("to" in node && node.to !== undefined ? [node.to] : []),
      ]
        .map(name)
        .join(" → ");
  }
}

export function describeStep(
  context: Context,
  node: Behavior,
  project = currentProject(),
): { title: string; text: string } {
  const title =
    node.type === "call"
      ? (lookup(project.affordances, node.affordance)?.label ?? node.affordance)
      : node.type === "achieve"
        ? (lookup(project.intentions, node.intention)?.label ?? node.intention)
        : node.type === "go-to" && node.gait !== undefined
          ? `${capitalise(node.gait)} to`
          : STEPS[node.type].name;
  return { title, text: capitalise(inWords(context, node, project)) };
}
