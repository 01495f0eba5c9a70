/** What the nodes of a story's tree are called, for whoever looks at it. */
import { capitalise, describeFormula } from "../logic/describe";
import { type Id, lookup } from "../model/ids";
import type { Response } from "../model/play";
import type { Playbook } from "./playbook";
import type { Part, StoryNode } from "./story-tree";

const BY_NAME: Record<string, string> = {
  ":story": "The story",
  ":input": "Input monitor",
  ":input/each": "Take in each change",
  ":input/all": "Whichever it is",
  ":input/judging": "Before each deed",
  ":conflict": "Conflict resolution",
  ":conflict/all": "The first that applies",
  ":state": "State monitor",
  ":state/all": "Each trigger",
  ":narrative": "Narrative",
};

const BY_SORT: Partial<Record<Part["sort"], string>> = {
  judge: "Judge it",
  replan: "Plan a repair",
  rearm: "Wait for its trigger",
  rules: "Note any broken rule",
  arbitrate: "Have the lower arcs give way",
  active: "It is active",
  narrate: "Its beats",
};

export function describeResponse(
  { flows, endings }: Pick<Playbook, "flows" | "endings">,
  { repair, line, ending }: Response,
): string {
  if (ending !== undefined) return `Ending: ${lookup(endings, ending)?.label ?? ending}`;
  if (line !== undefined) return `It fails: “${line}”`;
  return repair === undefined ? "Plan a repair" : `Play “${flows.get(repair)?.arc.label ?? repair}”`;
}

export function labelOf(playbook: Playbook, { name, type, part }: StoryNode): string {
  const { world, flows, reactions } = playbook;
  const { sort, label, interaction, formula, value } = part;
  const {
    label: title = "",
    priority = 0,
    responses = [],
  } = (flows.get(part.arc ?? "") ?? (part.arc === reactions?.id ? reactions : undefined))?.arc ?? {};
  const deedOf = (id: Id): string => world.interactions.get(id)?.operator.event.label ?? id;
  if (label !== undefined) return label;
  if (formula) return capitalise(describeFormula(world, formula, []));
  switch (sort) {
    case "part":
      return BY_NAME[name];
    case "arc":
      if (type !== "sequence") return title;
      return name.startsWith(":state") ? "If it is triggered" : "While it is active";
    case "input":
      return interaction === undefined ? "A walk, the game, or time" : deedOf(interaction);
    case "begin":
      return `Begin it, at priority ${priority}`;
    case "conflict":
      return `${interaction === undefined ? "The player does nothing" : deedOf(interaction)}, in “${title}”`;
    case "respond":
      return describeResponse(playbook, responses[Number(value)]);
    default:
      return BY_SORT[sort] ?? "";
  }
}
