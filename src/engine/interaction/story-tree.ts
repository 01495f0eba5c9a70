/**
 * A story as an interactive behaviour tree: four parts that run side by side, and meet only on the blackboard. The
 * director ticks this very tree. Each node says which arc, beat or card it stands for, so that an edit to it is one to them.
 */
import type { Tree } from "../behavior/tree";
import { capitalise, describeFormula } from "../logic/describe";
import { conjuncts, type Formula } from "../logic/formula";
import { type Id, lookup } from "../model/ids";
import type { Response } from "../model/play";
import type { Flow } from "../story/flow";
import type { Playbook } from "./playbook";

export interface Part {
  sort:
    | "part"
    | "arc"
    | "branch"
    | "beat"
    | "event"
    | "holds"
    | "fails"
    | "at"
    | "active"
    | "choice"
    | "go"
    | "ending"
    | "input"
    | "judge"
    | "rearm"
    | "rules"
    | "arbitrate"
    | "narrate"
    | "begin"
    | "conflict"
    | "respond"
    | "replan";
  label: string;
  arc?: Id;
  beat?: Id;
  card?: Id;
  interaction?: Id;
  /** A condition, or the beat that a step goes to. Without that, it ends the arc. */
  value?: string;
  /** What a condition of the state monitor tests. */
  formula?: Formula;
}

export type StoryNode = Tree<Part, Part> & { name: string; part: Part } & (
    | { type: "sequence" | "selector" | "parallel"; children: StoryNode[] }
    | { type: "loop"; child: StoryNode }
    | { type: "condition" | "leaf" }
  );

export const leaf = (name: string, part: Part): StoryNode => ({ type: "leaf", name, part, leaf: part });
export const test = (name: string, part: Part): StoryNode => ({ type: "condition", name, part, test: part });
export const list = (type: "sequence" | "selector", name: string, part: Part, children: StoryNode[]): StoryNode => ({
  type,
  name,
  part,
  children,
});
export const together = (name: string, part: Part, children: StoryNode[]): StoryNode => ({
  type: "parallel",
  until: "all",
  name,
  part,
  children,
});
export const loop = (until: "forever" | "failure", name: string, part: Part, child: StoryNode): StoryNode => ({
  type: "loop",
  until,
  name,
  part,
  child,
});

export function describeResponse(
  { flows, endings }: Pick<Playbook, "flows" | "endings">,
  { repair, line, ending }: Response,
): string {
  if (ending !== undefined) return `Ending: ${lookup(endings, ending)?.label ?? ending}`;
  if (line !== undefined) return `It fails: “${line}”`;
  return repair === undefined ? "Plan a repair" : `Play “${flows.get(repair)?.arc.label ?? repair}”`;
}

/** Under each arc is a leaf that plays whatever of it comes next. `beatsOf` puts something in place of that, to show it. */
export function storyTreeOf(playbook: Playbook, beatsOf?: (flow: Flow) => StoryNode | undefined): StoryNode {
  const { world, triggered, flows } = playbook;
  const part = (label: string, arc?: Id): Part => ({ sort: arc === undefined ? "part" : "arc", label, arc });
  const ever = (name: string, about: Part, child: StoryNode): StoryNode => loop("forever", name, about, child);
  const labelOf = (interaction: Id | undefined): string =>
    interaction === undefined
      ? "The player does nothing"
      : (world.interactions.get(interaction)?.operator.event.label ?? interaction);
  const inputs = [
    ...[...world.interactions.keys()].map((id) =>
      leaf(`:input/${id}`, { sort: "input", interaction: id, label: labelOf(id) }),
    ),
    leaf(":input/", { sort: "input", label: "A walk, the game, or time" }),
  ];
  const monitors = triggered.map(({ id, arc, trigger }) => {
    const name = `:state/${id}`;
    const clauses = conjuncts(trigger).map((formula, i) =>
      test(`${name}/${i}`, { sort: "holds", arc: id, formula, label: capitalise(describeFormula(world, formula, [])) }),
    );
    return list("selector", name, part(arc.label, id), [
      list("sequence", `${name}/if`, part("If it is triggered", id), [
        ...clauses,
        leaf(`${name}/begin`, { sort: "begin", arc: id, label: `Begin it, at priority ${arc.priority ?? 0}` }),
      ]),
      leaf(`${name}/rearm`, { sort: "rearm", arc: id, label: "Wait for its trigger" }),
    ]);
  });
  const arcs = [...flows.values()].map((flow) => {
    const { id, arc } = flow;
    const active = test(`${id}//active`, { sort: "active", arc: id, label: "It is active" });
    const beats = beatsOf?.(flow) ?? leaf(`${id}/beats`, { sort: "narrate", arc: id, label: "Its beats" });
    return ever(
      `${id}/`,
      part(arc.label, id),
      list("sequence", `${id}//if`, part("While it is active", id), [active, beats]),
    );
  });
  const responses = [...flows.values()].flatMap(({ id, arc }) =>
    (arc.responses ?? []).map((response, i) => {
      const name = `:conflict/${id}/${i}`;
      const about = { arc: id, interaction: response.interaction, value: String(i) };
      return list(
        "sequence",
        name,
        { ...about, sort: "conflict", label: `${labelOf(response.interaction)}, in “${arc.label}”` },
        [leaf(`${name}/respond`, { ...about, sort: "respond", label: describeResponse(playbook, response) })],
      );
    }),
  );
  return together(":story", part("The story"), [
    together(":input", part("Input monitor"), [
      ever(":input/each", part("Take in each change"), list("selector", ":input/all", part("Whichever it is"), inputs)),
      ever(":input/judging", part("Before each deed"), leaf(":input//judge", { sort: "judge", label: "Judge it" })),
    ]),
    ever(
      ":conflict",
      part("Conflict resolution"),
      list("selector", ":conflict/all", part("The first that applies"), [
        ...responses,
        leaf(":conflict/replan", { sort: "replan", label: "Plan a repair" }),
      ]),
    ),
    ever(
      ":state",
      part("State monitor"),
      list("sequence", ":state/all", part("Each trigger"), [
        ...monitors,
        leaf(":state//rules", { sort: "rules", label: "Note any broken rule" }),
        leaf(":state//arbitrate", { sort: "arbitrate", label: "Have the lower arcs give way" }),
      ]),
    ),
    together(":narrative", part("Narrative"), arcs),
  ]);
}
